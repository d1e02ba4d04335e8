import { childrenOf, contains, isRecursive, perType, targetOf } from "../../runtime-min/model/graph.js";
import type { Model } from "../../runtime-min/model/node.js";
import { isNesting, stepOf } from "../../runtime-min/model/traits.js";
import { type TrialPlan, trialsOf } from "../../runtime-min/unions/union-plan.js";
import type { Analysis } from "../analysis.js";

const recurses = perType(isRecursive);

const levelsOf: (type: Model) => number = perType(
  (type) => Number(isNesting(type)) + childrenOf(type).reduce((most, child) => Math.max(most, levelsOf(child)), 0),
);

const isUniqueList = (type: Model): boolean => !!stepOf(type, "uniqueItems");

/** Whether a value of a type can be nested deeper than a limit. */
export const mayPassDepth = (root: Model, maxDepth: number): boolean =>
  recurses(root) ||
  levelsOf(root) > maxDepth ||
  // Comparing items goes into their unchecked parts too.
  contains(root, (type) => isUniqueList(type) && contains(type, ({ kind }) => kind === "json"));

const descendAlike = (first: Model, second: Model): boolean => {
  if (!recurses(first) || !recurses(second)) return false;
  if (first.kind !== "obj" || second.kind !== "obj") return true;
  const others = new Map(Object.entries(second.shape ?? {}));
  return Object.entries(first.shape ?? {}).some(([key, member]) => {
    const other = others.get(key);
    return other && recurses(member) && recurses(other);
  });
};

const triesTwice = (plan: TrialPlan): boolean => {
  const types = plan.members.map(({ type }) => (recurses(type) ? targetOf(type) : type));
  return types.some((type, index) => types.slice(0, index).some((earlier) => descendAlike(earlier, type)));
};

const retriesClaimant = ({ members }: TrialPlan): boolean =>
  members.some(({ type, mayClaim }) => mayClaim && recurses(type));

/** Whether a part of a value could be visited again at each level above it, and why. */
export const mayRevisit = (root: Model, planOf: Analysis["planOf"]): ReturnType<Analysis["mayRevisit"]> => {
  const hasTrial = (test: (plan: TrialPlan) => boolean) =>
    contains(root, (type) => type.members && trialsOf(planOf(type)).some(test));
  if (!recurses(root)) return undefined;
  const walksTwice = contains(
    root,
    (type) => (isUniqueList(type) || (type.indexes?.length ?? 0) > 1) && recurses(type),
  );
  return walksTwice || hasTrial(triesTwice) ? "always" : hasTrial(retriesClaimant) ? "to settle claims" : undefined;
};
