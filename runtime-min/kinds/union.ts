import { mismatch, refusal, wrongKind } from "../errors/complaints.js";
import { undefinedProblem } from "../interpret/explicit.js";
import { complain, enter, isResult } from "../interpret/runner.js";
import { perType } from "../model/graph.js";
import type { Behavior, Publication, Run, Type } from "../model/runnable.js";
import { acceptsNull, isNull } from "../model/traits.js";
import type { JsonSchema } from "../public/types.js";
import { isOpenApi, orNull } from "../schema/keywords.js";
import { claims, isForeignTo, type Outlines } from "../unions/claims.js";
import { keepDeclared } from "../unions/merge.js";
import { createOutliner } from "../unions/outlines.js";
import {
  type Candidate,
  type KindPlan,
  planUnion,
  type TaggedPlan,
  type TrialPlan,
  type UnionPlan,
} from "../unions/union-plan.js";
import { type Fields, hasOwn, isObject, isWithin } from "../values.js";

/** What `attempt` gives for a value that does not match. */
export const FAILED = {};

/** The result of `type` for `value`, or `FAILED`. It stops at the first error, and reports none. */
export const attempt = (type: Type, value: unknown, run: Run, depth: number): unknown => {
  // Anything that may change the value must come before the test of its kind.
  if (value != null && !type.steps.length && !type.coerce && !type.accepts(value)) return FAILED;
  const { errors, maxErrors, trying } = run;
  run.errors = [];
  run.maxErrors = 0;
  run.trying = true;
  const output = type.run(value, run, depth);
  const failed = run.errors.length > 0;
  run.errors = errors;
  run.maxErrors = maxErrors;
  run.trying = trying;
  return failed ? FAILED : output;
};

/** Tries a member on the value as JSON would carry it. */
const attemptAsJson = (type: Type, value: unknown, run: Run, depth: number): unknown => {
  run.tables ??= new Map();
  return attempt(
    type,
    value,
    { ...run, isResult: isResult(run), strict: false, asJson: true, target: undefined },
    depth,
  );
};

const runTagged = (plan: TaggedPlan<Type>, value: unknown, run: Run, depth: number): unknown => {
  if (!isObject(value)) return complain(run, mismatch(value, "object"));
  enter(run, depth);
  const tag = plan.isInherited && !hasOwn(value, plan.key) ? undefined : value[plan.key];
  const isForeign = tag === undefined && plan.loose && isForeignTo(plan.loose, value);
  const branch = !isForeign && plan.branches.get(tag);
  return branch ? runPlan(branch, value, run, depth) : complain(run, refusal(tag, plan.complaint), plan.key);
};

const outlinesOf = /* @__PURE__ */ perType(({ members }: TrialPlan<Type>): [Outlines, number[]] => {
  const { outlines, add } = createOutliner();
  return [outlines, add(members.map(({ type }) => type))];
});

const runTrial = (plan: TrialPlan<Type>, value: unknown, run: Run, depth: number): unknown => {
  const { members, reporters, complaint } = plan;
  // A member that refuses unknown keys has declared them all, so the first match decides.
  const strips = run.unknownKeys !== "reject";
  const failed: number[] = [];
  let output: unknown = FAILED;
  let isForeign = false;
  for (let index = 0; index < members.length; index++) {
    const { type, addsKeys, loose, mayClaim } = members[index] as Candidate<Type>;
    if (output !== FAILED && !(strips && addsKeys)) continue;
    if (strips && loose && isForeignTo(loose, value as Fields)) {
      isForeign = true;
      continue;
    }
    const next = attempt(type, value, run, depth);
    if (next !== FAILED) output = output === FAILED ? next : keepDeclared(output, next, value, run);
    else if (strips && mayClaim) failed.push(index);
  }

  for (const index of output !== FAILED || isForeign ? [...failed] : []) {
    if (!claims(...outlinesOf(plan), failed, index, value)) continue;
    const { type, mayPassAsJson } = members[index] as Candidate<Type>;
    const next = output !== FAILED && mayPassAsJson ? attemptAsJson(type, value, run, depth) : FAILED;
    if (next === FAILED) return run.trying ? complain(run, complaint) : type.run(value, run, depth);
    output = keepDeclared(output, next, value, run);
    failed.splice(failed.indexOf(index), 1);
  }
  if (output !== FAILED) return output;
  const reporter = reporters.find(({ type, kind }) => (kind ? isWithin(value, kind) : type.known?.has(value)));
  return reporter ? reporter.type.run(value, run, depth) : complain(run, complaint);
};

const planForKind = ({ arrays, objects, classes, scalars }: KindPlan<Type>, value: unknown): UnionPlan<Type> =>
  (Array.isArray(value) ? arrays : isObject(value) && !classes.some((name) => isWithin(value, name)) && objects) ||
  scalars;

const runPlan = (plan: UnionPlan<Type>, value: unknown, run: Run, depth: number): unknown => {
  if (plan.form === "single") return plan.type.run(value, run, depth);
  if (plan.form === "kinds") return runPlan(planForKind(plan, value), value, run, depth);
  return plan.form === "tagged" ? runTagged(plan, value, run, depth) : runTrial(plan, value, run, depth);
};

const unionSchema = (members: readonly Type[], publication: Publication): JsonSchema => {
  const schemas = members.map((member) => member.publish(publication));
  const anyOf = schemas.flatMap((schema) =>
    schema.anyOf && Object.keys(schema).length === 1 ? schema.anyOf : [schema],
  );
  const other = schemas[members.findIndex((member) => !isNull(member))];
  const isPair = members.length === 2 && members.some(isNull);
  return isOpenApi(publication) && isPair && other?.type ? orNull(other, publication) : { anyOf };
};

/** Any of several types. */
export const unionBehavior: Behavior<"union"> = {
  prepare: ({ members }) => {
    // Planned on first use, as a member may refer to a type that does not exist yet.
    let plan: UnionPlan<Type> | undefined;
    return {
      accepts: (value) => (value === null ? members.some(acceptsNull) : value !== undefined),
      build: (value, run, depth) => {
        if (value === null) return null;
        plan ??= planUnion(members);
        return runPlan(plan, value, run, depth);
      },
    };
  },
  schema: ({ members }, publication) => unionSchema(members, publication),
  orNull,
  onUndefined: ({ members }) => {
    const plan = planUnion(members);
    if (plan.form === "single") return undefinedProblem(plan.type);
    return plan.form === "tagged"
      ? wrongKind("object", undefined)
      : (plan.form === "kinds" ? plan.scalars : plan).complaint;
  },
};
