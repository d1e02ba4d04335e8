import { NOT_VALID, THREW, thrownText } from "../errors/complaints.js";
import { type Path, report } from "../errors/faults.js";
import { keyStep, pathKeys } from "../errors/paths.js";
import { ask, Thrown } from "../interpret/user-functions.js";
import type { Callee, Key, Step } from "../model/node.js";
import type { Fault, Rule, Run } from "../model/runnable.js";
import type { Finding } from "../public/types.js";
import { type Fields, readField } from "../values.js";

/** Whether a refinement has nothing against a value. */
export const approves = (answer: unknown): boolean => answer === true || (Array.isArray(answer) && answer.length === 0);

/** Reports what a refinement has against the value at `path`. */
export const reportAnswer = (errors: Fault<Path>[], path: Path, answer: unknown): undefined => {
  if (answer instanceof Thrown) return report(errors, path, THREW, thrownText(answer.reason));
  for (const finding of [answer].flat() as (Partial<Finding> | undefined)[]) {
    const { path: within = [], message } = typeof finding === "object" ? { ...finding } : { message: finding };
    const keys: Key[] = typeof within === "string" ? pathKeys(within) : [...within];
    const whole = typeof path === "string" ? path + keys.map((key) => keyStep(key)).join("") : [...path, ...keys];
    report(
      errors,
      whole,
      message && typeof message === "string" ? { ...NOT_VALID, message, isWorded: true } : NOT_VALID,
    );
  }
};

const refine = ({ call, message, key }: Step, value: unknown, run: Run, depth: number, owner?: unknown): true => {
  const answer = run.skipsRefinements || ask(run, call as Callee, value, depth, owner);
  const isOwn = message === undefined || answer instanceof Thrown;
  if (!approves(answer)) reportAnswer(run.errors, key ? [key] : [], isOwn ? answer : message);
  return true;
};

/** `@refine fn`: a function of the user's judges a result that has passed all else. */
export const refineRule: Rule = {
  name: "refine",
  phase: "after all else",
  prepare: (step) => (value, run, depth) => refine(step, value, run, depth, step),
};

/** Some members of a result, as an object of their own. Nothing if one that is required is absent. */
export const pickMembers = (
  result: Fields,
  needs: readonly string[],
  requires: readonly string[] = [],
): Fields | undefined => {
  const entries = needs.map((key) => [key, readField(result, key)] as const).filter(([, value]) => value !== undefined);
  return requires.every((key) => readField(result, key) !== undefined) ? Object.fromEntries(entries) : undefined;
};

/** `@refine fn` on an object: the function judges some members as soon as those have passed. */
export const refineMembersRule: Rule = {
  name: "refineMembers",
  code: "refine",
  phase: "with members",
  prepare: (step) => (result, run, depth, within) => {
    const { needs = [], requires } = step;
    const isReady = run.errors.length <= run.maxErrors && !within.some(({ path }) => needs.includes(path[0] as string));
    const members = isReady && pickMembers(result, needs, requires);
    return !members || refine(step, members, run, depth);
  },
};
