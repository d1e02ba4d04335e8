import { brokenRule, mismatch, showsDetail } from "../errors/complaints.js";
import { failed, limited, report, stoppedWithin, TOO_DEEP } from "../errors/faults.js";
import { demand } from "../errors/thrown.js";
import { hideSecrets } from "../errors/wording.js";
import type { Key } from "../model/node.js";
import type { Complaint, Fault, Manner, Outcome, Rule, Run, Runner, Type } from "../model/runnable.js";
import { absenceOf, acceptsNull, kindName } from "../model/traits.js";
import type { Options } from "../public/types.js";
import { dateAsText } from "../values.js";

/** Reports a fault of the value at hand, or of one of its keys. */
export const complain = (run: Run, complaint: Complaint, ...path: Key[]): undefined =>
  report(run.errors, path, complaint);

/** Moves the faults from index `from` on under a key. Says whether there are now too many to go on. */
export const blame = ({ errors, maxErrors }: Run, from: number, key: Key): boolean => {
  while (from < errors.length) (errors[from++] as Fault).path.unshift(key);
  return from > maxErrors;
};

/** Whether a value is taken as a result already. */
export const isResult = (manner: Manner): boolean => !!(manner.strict || manner.isResult);

/** Stops the validation if a container lies past the depth limit. */
export const enter = ({ maxDepth }: Run, depth: number): void => {
  if (depth >= maxDepth) throw TOO_DEEP;
};

/** The steps that every kind shares: missing values, null, changes to a text, the kind itself, and rules. */
export const createRunner = (type: Type): Runner => {
  const { accepts, refuse, build, checks, flags, output } = type;
  const [leniently, strictly] = [absenceOf(type), absenceOf(type, true)];
  const changes = checks.flatMap(({ rule }) => rule.change ?? []);

  const runChecks = (phase: Rule["phase"], value: unknown, run: Run, depth: number, within: Fault[] = []): void => {
    for (const { rule, step, test } of checks) {
      const verdict = rule.phase !== phase || test(value, run, depth, within);
      if (verdict === true) continue;
      const complaint = brokenRule(rule, step);
      const isDetailed = showsDetail(step);
      if (isDetailed && verdict) complaint.message += verdict;
      report(run.errors, [], complaint, isDetailed ? rule.detail?.(value) : undefined);
    }
  };

  const constrained: Runner = (input, run, depth) => {
    const { errors } = run;
    const before = errors.length;
    runChecks(undefined, input, run, depth);
    const beforeContents = errors.length;
    const value = build ? build(input, run, depth) : input;
    // A survey's results have parts missing.
    if (value == null || run.below || !hasLaterChecks) return value;
    runChecks("with members", value, run, depth, errors.slice(beforeContents));
    if (errors.length === beforeContents) runChecks("after contents", value, run, depth);
    if (errors.length === before) runChecks("after all else", value, run, depth);
    return value;
  };
  const hasLaterChecks = checks.some(({ rule }) => rule.phase);
  const inner = checks.length ? constrained : build;

  return (value, run, depth, _, key) => {
    if (key !== undefined) run.keys[depth - 1] = key;
    if (value == null) {
      if (value === undefined || (run.target === "openai" && !acceptsNull(type))) {
        const absence = run.strict ? strictly : leniently;
        if (absence === "skip") return;
        if (absence !== "refuse") value = structuredClone(flags.default ?? null);
        // A default is a result, and so is not transformed.
        if (output && absence === "default" && !(value === null && flags.nullable))
          return output.run(value, run, depth);
      }
      if (value === null && flags.nullable) return null;
    }
    if (run.asJson && type.kind === "str") value = dateAsText(value);
    if (changes.length > 0 && typeof value === "string" && !isResult(run))
      for (const change of changes) value = change(value as string);
    if (!accepts(value)) return complain(run, refuse?.(value) ?? mismatch(value, kindName(type)));
    return inner ? inner(value, run, depth) : value;
  };
};

/** Validates `input` against a run-time type. */
export const runType = (type: Type, input: unknown, options?: Options, manner?: Manner): Outcome => {
  const {
    maxErrors = 1000,
    maxDepth = 1000,
    unknownKeys,
    target,
  } = type.settings ? { ...type.settings, ...options } : (options ?? {});
  demand(
    !options?.coerce || options.coerce === type.coerce,
    "for a run-time type, write coerced(type, mode) in place of the option coerce",
  );
  let errors: Fault[] = [];
  // Null stands for an absent value only where absent values are filled in.
  const run = {
    errors,
    maxErrors,
    maxDepth,
    unknownKeys,
    target: manner?.strict ? undefined : target,
    keys: [],
    ...manner,
    answers: manner?.answers ?? {},
  };
  try {
    const value = type.run(input, run, 0);
    if (!errors.length) return { ok: true, value, errors: errors as [] };
    errors = hideSecrets(limited(errors, maxErrors, []));
  } catch (reason) {
    errors = stoppedWithin(reason, [], maxDepth);
  }
  return failed(errors);
};

/** As `runType`, through the generated validator if there is one for the call. */
export const checkType = (type: Type, input: unknown, options?: Options, manner?: Manner): Outcome =>
  type.compiled && !options && !manner?.strict
    ? type.compiled.check(input, manner?.answers)
    : runType(type, input, options, manner);

/** Whether a value is of a type as it stands. */
export const matches = (type: Type, input: unknown, options?: Options): boolean =>
  type.compiled && !options
    ? type.compiled.is(input)
    : runType(type, input, { ...options, maxErrors: 0 }, { strict: true }).ok;

/** The manner in which none of the user's functions is called. */
export const WITHOUT_CALLS: Manner = { isResult: true, skipsRefinements: true };

/** Whether a type takes a value as a result, whatever the user's functions would say. */
export const takes = (type: Type, input: unknown): boolean => runType(type, input, {}, WITHOUT_CALLS).ok;
