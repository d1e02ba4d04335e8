import { childrenOf, targetOf } from "../../runtime-min/graph.js";
import { isNesting, type Model } from "../../runtime-min/model.js";
import { type TrialPlan, trialsOf, type UnionPlan } from "../../runtime-min/unions/plan.js";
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
export const mayMerge = ({ rules }: Walk, { members }: TrialPlan, index: number): boolean =>
  !rules.rejectsUnknown && index > 0 && !!members[index]?.addsKeys;

const merges = ({ rules }: Walk, plan: UnionPlan): boolean =>
  !rules.rejectsUnknown && trialsOf(plan).some(({ members }) => members.some(({ addsKeys }) => addsKeys));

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
