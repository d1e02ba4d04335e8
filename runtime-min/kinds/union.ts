import { complain, enter } from "../interpret.js";
import { badValue, mismatch, refusal } from "../messages.js";
import type { Model, Projection, Run } from "../model.js";
import { isOpenApi, orNull } from "../schema/project.js";
import { createType } from "../type.js";
import type { JsonSchema } from "../types.js";
import { claims, isForeignTo } from "../unions/claims.js";
import { isNull } from "../unions/members.js";
import { keepDeclared } from "../unions/merge.js";
import {
  type Candidate,
  type KindPlan,
  planUnion,
  type TaggedPlan,
  type TrialPlan,
  type UnionPlan,
} from "../unions/plan.js";
import { type Fields, hasOwn, isObject, isWithin } from "../values.js";
import { undefinedProblem } from "./explicit.js";
import { acceptsNull } from "./lazy.js";

/** What `attempt` gives for a value that does not match. */
export const FAILED = {};

/** The result of `type` for `value`, or `FAILED`. It stops at the first error, and reports none. */
export const attempt = (type: Model, value: unknown, run: Run, depth: number): unknown => {
  if (value != null && !type.accepts(value)) return FAILED;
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
const attemptAsJson = (type: Model, value: unknown, run: Run, depth: number): unknown => {
  const { strict, asJson, target } = run;
  const output = attempt(type, value, Object.assign(run, { strict: false, asJson: true, target: undefined }), depth);
  Object.assign(run, { strict, asJson, target });
  return output;
};

const runTagged = (plan: TaggedPlan, value: unknown, run: Run, depth: number): unknown => {
  if (!isObject(value)) return complain(run, mismatch(value, "object"));
  enter(run, depth);
  const tag = plan.isInherited && !hasOwn(value, plan.key) ? undefined : value[plan.key];
  const isForeign = tag === undefined && plan.loose && isForeignTo(plan.loose, value);
  const branch = !isForeign && plan.branches.get(tag);
  return branch ? runPlan(branch, value, run, depth) : complain(run, refusal(tag, plan.message), plan.key);
};

const runTrial = (plan: TrialPlan, value: unknown, run: Run, depth: number): unknown => {
  const { members, culprits, message } = plan;
  // A member that refuses unknown keys has declared them all, so the first match decides.
  const strips = run.unknownKeys !== "reject";
  const failed: number[] = [];
  let output: unknown = FAILED;
  let isForeign = false;
  for (let index = 0; index < members.length; index++) {
    const { type, addsKeys, loose, mayClaim } = members[index] as Candidate;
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
    if (!claims(plan.outlines(), members.length, failed, index, value)) continue;
    const { type, mayPassAsJson } = members[index] as Candidate;
    const next = output !== FAILED && mayPassAsJson ? attemptAsJson(type, value, run, depth) : FAILED;
    if (next === FAILED) return run.trying ? complain(run, "") : type.run(value, run, depth);
    output = keepDeclared(output, next, value, run);
    failed.splice(failed.indexOf(index), 1);
  }
  if (output !== FAILED) return output;
  const culprit = culprits.find(({ type, kind }) => (kind ? isWithin(value, kind) : type.known?.has(value)));
  return culprit ? culprit.type.run(value, run, depth) : complain(run, message);
};

const planForKind = ({ arrays, objects, classes, scalars }: KindPlan, value: unknown): UnionPlan =>
  (Array.isArray(value) ? arrays : isObject(value) && !classes.some((name) => isWithin(value, name)) && objects) ||
  scalars;

const runPlan = (plan: UnionPlan, value: unknown, run: Run, depth: number): unknown => {
  if (plan.form === "single") return plan.type.run(value, run, depth);
  if (plan.form === "kinds") return runPlan(planForKind(plan, value), value, run, depth);
  return plan.form === "tagged" ? runTagged(plan, value, run, depth) : runTrial(plan, value, run, depth);
};

const unionSchema = (members: readonly Model[], projection: Projection): JsonSchema => {
  const schemas = members.map((member) => member.publish(projection));
  const anyOf = schemas.flatMap((schema) =>
    schema.anyOf && Object.keys(schema).length === 1 ? schema.anyOf : [schema],
  );
  const other = schemas[members.findIndex((member) => !isNull(member))];
  const isPair = members.length === 2 && members.some(isNull);
  return isOpenApi(projection) && isPair && other?.type ? orNull(other, projection) : { anyOf };
};

const planOnUndefined = (plan: UnionPlan): string | false =>
  plan.form === "single"
    ? undefinedProblem(plan.type)
    : plan.form === "tagged"
      ? badValue("object", undefined)
      : (plan.form === "kinds" ? plan.scalars : plan).message;

export const unionType = (members: readonly Model[]): Model => {
  // Planned on first use: a member may refer to a type that does not exist yet.
  let plan: UnionPlan | undefined;
  return createType({
    kind: "union",
    members,
    expected: "union",
    accepts: (value) => (value === null ? members.some(acceptsNull) : value !== undefined),
    onUndefined: () => planOnUndefined(planUnion(members)),
    build: (value, run, depth) => {
      if (value === null) return null;
      plan ??= planUnion(members);
      return runPlan(plan, value, run, depth);
    },
    schema: (projection) => unionSchema(members, projection),
    orNull,
  });
};
