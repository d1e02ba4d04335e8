import { keyStep, report } from "../errors.js";
import { mismatch, refusal, tooDeep } from "../messages.js";
import type { Model, Projection, Run } from "../model.js";
import { isOpenApi, orNull } from "../schema/project.js";
import { createType } from "../type.js";
import type { JsonSchema } from "../types.js";
import { keepDeclared } from "../unions/merge.js";
import { isNull, planUnion, type TaggedPlan, type TrialPlan, type UnionPlan } from "../unions/plan.js";
import { hasOwn, isInheritedName, isObject } from "../values.js";
import { acceptsNull } from "./lazy.js";

/** What `attempt` gives for a value that does not match. */
export const FAILED = {};

/** The result of `type` for `value`, or `FAILED`. It stops at the first error, and reports none. */
export const attempt = (type: Model, value: unknown, run: Run): unknown => {
  if (value != null && !type.accepts(value)) return FAILED;
  const { errors, maxErrors, trying } = run;
  run.errors = [];
  run.maxErrors = 0;
  run.trying = true;
  const output = type.run(value, run);
  const failed = run.errors.length > 0;
  run.errors = errors;
  run.maxErrors = maxErrors;
  run.trying = trying;
  return failed ? FAILED : output;
};

const runTagged = (plan: TaggedPlan, value: unknown, run: Run): unknown => {
  if (!isObject(value)) return report(run.errors, "", mismatch(value, "object", true));
  if (run.depth >= run.maxDepth) throw tooDeep(run.maxDepth);
  const tag = isInheritedName(plan.key) && !hasOwn(value, plan.key) ? undefined : value[plan.key];
  const branch = plan.branches.get(tag);
  return branch ? runPlan(branch, value, run) : report(run.errors, keyStep(plan.key), refusal(tag, plan.message));
};

const runTrial = ({ members, message }: TrialPlan, value: unknown, run: Run): unknown => {
  if (value === undefined) return report(run.errors, "", message);
  let output: unknown = FAILED;
  for (const { type, addsKeys } of members) {
    if (output !== FAILED && !addsKeys) continue;
    const next = attempt(type, value, run);
    if (next === FAILED) continue;
    output = output === FAILED ? next : keepDeclared(output, next, value, run.memo);
    // A member that refuses unknown keys has declared them all.
    if (typeof value !== "object" || run.unknownKeys === "reject") break;
  }
  return output === FAILED ? report(run.errors, "", message) : output;
};

const runPlan = (plan: UnionPlan, value: unknown, run: Run): unknown =>
  plan.form === "single"
    ? plan.type.run(value, run, value === undefined)
    : plan.form === "tagged"
      ? runTagged(plan, value, run)
      : runTrial(plan, value, run);

const unionSchema = (members: readonly Model[], projection: Projection): JsonSchema => {
  const schemas = members.map((member) => member.publish(projection));
  const anyOf = schemas.flatMap((schema) =>
    schema.anyOf && Object.keys(schema).length === 1 ? schema.anyOf : [schema],
  );
  const other = schemas[members.findIndex((member) => !isNull(member))];
  const isPair = members.length === 2 && members.some(isNull);
  return isOpenApi(projection) && isPair && other?.type ? orNull(other, projection) : { anyOf };
};

export const unionType = (members: readonly Model[]): Model => {
  // Planned on first use: a member may refer to a type that does not exist yet.
  let plan: UnionPlan | undefined;
  return createType({
    kind: "union",
    members,
    expected: "union",
    accepts: (value, present) => (value === null ? members.some(acceptsNull) : value !== undefined || present === true),
    build: (value, run) => {
      if (value === null) return null;
      plan ??= planUnion(members);
      return runPlan(plan, value, run);
    },
    schema: (projection) => unionSchema(members, projection),
  });
};
