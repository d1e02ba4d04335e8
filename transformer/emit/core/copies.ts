import { childrenOf, targetOf } from "../../../runtime-min/model/graph.js";
import type { Model, Step } from "../../../runtime-min/model/node.js";
import { isNesting } from "../../../runtime-min/model/traits.js";
import { type TrialPlan, trialsOf, type UnionPlan } from "../../../runtime-min/unions/union-plan.js";
import { codecOf, ruleOf } from "../../toolkit.js";
import type { Walk } from "./walk.js";

// Some values cannot be judged or written as they are walked. These functions say which must be copied first.

/** A kind that has no parts, and that JSON carries as it is. */
const isScalar = (type: Model): boolean => !isNesting(type) && !codecOf(type) && childrenOf(type).length === 0;

/** Whether a type's result is the value itself, and one expression can test it. */
export const isLeaf = (type: Model): boolean => isScalar(type) && !type.steps.some((step) => ruleOf(step).phase);

/** Whether a type transforms or changes its value. */
export const rewrites = ({ decode, steps }: Model): boolean => !!decode || steps.some((step) => ruleOf(step).change);

const isPrimitive = (type: Model): boolean =>
  type.flags.default === undefined &&
  (type.members ? type.members.every(isPrimitive) : isScalar(type) && type.kind !== "json");

const checksResult = ({ steps }: Model): boolean => steps.some((step) => ruleOf(step).phase === "after contents");

/** The refinements of a type that a walk runs. */
export const refinementsOf = ({ mode }: Walk, { steps }: Model): Step[] =>
  mode.skipsRefinements ? [] : steps.filter(({ call }) => call);

/** Whether a type has a rule that looks at the result, where that can differ from the input. A refinement never gets the input. */
export const comparesCopies = (walk: Walk, type: Model): boolean =>
  refinementsOf(walk, type).length > 0
    ? !isScalar(type)
    : checksResult(type) && (!!type.shape || !childrenOf(type).every(isPrimitive));

/** Whether the member at `index` can add keys to the result of an earlier one. */
export const mayMerge = ({ settings }: Walk, { members }: TrialPlan, index: number): boolean =>
  !settings.rejectsUnknown && index > 0 && !!members[index]?.addsKeys;

const merges = ({ settings }: Walk, plan: UnionPlan): boolean =>
  !settings.rejectsUnknown && trialsOf(plan).some(({ members }) => members.some(({ addsKeys }) => addsKeys));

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
  type.kind === "transform" ||
  checksResult(type) ||
  (type.kind === "union" && merges(walk, walk.scope.analysis.planOf(type)));
