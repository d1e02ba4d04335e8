import { childrenOf, targetOf } from "../../runtime-min/graph.js";
import { isNesting, type Model } from "../../runtime-min/model.js";
import { branchPlans, type TrialPlan, type UnionPlan } from "../../runtime-min/unions/plan.js";
import type { Walk } from "./walk.js";

// Some types cannot be judged or written in passing. Their values are copied first.

/** A kind whose result is the value itself. */
export const isLeaf = (type: Model): boolean => !isNesting(type) && !["union", "lazy", "date"].includes(type.kind);

const isPrimitive = (type: Model): boolean =>
  type.flags.default === undefined &&
  (type.members ? type.members.every(isPrimitive) : isLeaf(type) && type.kind !== "json");

/** Whether a type has a check that looks at the result, where that can differ from the input. */
export const comparesCopies = (type: Model): boolean =>
  type.checks.some(({ last }) => last) && (type.kind === "obj" || !childrenOf(type).every(isPrimitive));

/** Whether the member at `index` can add keys to the result of an earlier one. */
export const mayMerge = ({ scope, rules }: Walk, { members }: TrialPlan, index: number): boolean => {
  const member = members[index];
  return (
    !rules.rejectsUnknown &&
    !!member?.addsKeys &&
    members.slice(0, index).some(({ type }) => scope.analysis.mayOverlap(type, member.type))
  );
};

const merges = (walk: Walk, plan: UnionPlan): boolean =>
  plan.form === "tagged"
    ? branchPlans(plan).some((branch) => merges(walk, branch))
    : plan.form === "trial" && plan.members.some((_, index) => mayMerge(walk, plan, index));

const isUnchecked = (reference: Model): boolean => {
  const { kind, members } = targetOf(reference);
  return kind === "json" || !!members?.some((member) => targetOf(member).kind === "json");
};

/** Whether `JSON.stringify` writes a copy of the value, as only it knows what unchecked parts become. */
export const isWrittenNatively = (walk: Walk, type: Model): boolean =>
  isUnchecked(type) ||
  childrenOf(type).some(isUnchecked) ||
  type.kind === "record" ||
  type.kind === "tuple" ||
  type.checks.some(({ last }) => last) ||
  (type.kind === "union" && merges(walk, walk.scope.analysis.planOf(type)));
