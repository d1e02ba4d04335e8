import { complain, enter } from "../interpret.js";
import { badValue, mismatch, refusal } from "../messages.js";
import type { Model, Projection, Run } from "../model.js";
import { isOpenApi, orNull } from "../schema/project.js";
import { createType } from "../type.js";
import type { JsonSchema } from "../types.js";
import { keepDeclared } from "../unions/merge.js";
import { isNull, planUnion, type TaggedPlan, type TrialPlan, type UnionPlan } from "../unions/plan.js";
import { hasOwn, isObject } from "../values.js";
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

const runTagged = (plan: TaggedPlan, value: unknown, run: Run, depth: number): unknown => {
  if (!isObject(value)) return complain(run, mismatch(value, "object"));
  enter(run, depth);
  const tag = plan.isInherited && !hasOwn(value, plan.key) ? undefined : value[plan.key];
  const branch = plan.branches.get(tag);
  return branch ? runPlan(branch, value, run, depth) : complain(run, refusal(tag, plan.message), plan.key);
};

const runTrial = ({ members, message }: TrialPlan, value: unknown, run: Run, depth: number): unknown => {
  let output: unknown = FAILED;
  for (const { type, addsKeys } of members) {
    if (output !== FAILED && !addsKeys) continue;
    const next = attempt(type, value, run, depth);
    if (next === FAILED) continue;
    output = output === FAILED ? next : keepDeclared(output, next, value, run);
    // A member that refuses unknown keys has declared them all.
    if (typeof value !== "object" || run.unknownKeys === "reject") break;
  }
  return output === FAILED ? complain(run, message) : output;
};

const runPlan = (plan: UnionPlan, value: unknown, run: Run, depth: number): unknown =>
  plan.form === "single"
    ? plan.type.run(value, run, depth)
    : plan.form === "tagged"
      ? runTagged(plan, value, run, depth)
      : runTrial(plan, value, run, depth);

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
      : plan.message;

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
