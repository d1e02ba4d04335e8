import { childrenOf, contains, isRecursive, perType, targetOf } from "../../runtime-min/graph.js";
import { isNesting, type Model } from "../../runtime-min/model.js";
import { branchPlans, type UnionPlan } from "../../runtime-min/unions/plan.js";
import type { Analysis } from "../analysis.js";

const ARRAYS = 1;
const OBJECTS = 2;

const containersOf = (reference: Model, seen = new Set<Model>()): number => {
  const type = targetOf(reference);
  if (seen.has(type)) return 0;
  seen.add(type);
  if (type.members) return type.members.reduce((kinds, member) => kinds | containersOf(member, seen), 0);
  if (type.kind === "json") return ARRAYS | OBJECTS;
  return type.shape ? OBJECTS : isNesting(type) ? ARRAYS : 0;
};

export const mayOverlap = (first: Model, second: Model): boolean => (containersOf(first) & containersOf(second)) !== 0;

const recurses = perType(isRecursive);

const levelsOf: (type: Model) => number = perType(
  (type) => Number(isNesting(type)) + childrenOf(type).reduce((most, child) => Math.max(most, levelsOf(child)), 0),
);

const isUniqueList = ({ checks }: Model): boolean => checks.some(({ keyword }) => keyword === "uniqueItems");

export const mayPassDepth = (root: Model, maxDepth: number): boolean =>
  recurses(root) ||
  levelsOf(root) > maxDepth ||
  // Comparing items goes into their unchecked parts too.
  contains(root, (type) => isUniqueList(type) && contains(type, ({ kind }) => kind === "json"));

const descendAlike = (first: Model, second: Model): boolean => {
  if (!recurses(first) || !recurses(second) || !mayOverlap(first, second)) return false;
  if (first.kind !== "obj" || second.kind !== "obj") return true;
  const others = new Map(Object.entries(second.shape ?? {}));
  return Object.entries(first.shape ?? {}).some(([key, member]) => {
    const other = others.get(key);
    return other && recurses(member) && recurses(other);
  });
};

const triesTwice = (plan: UnionPlan): boolean => {
  if (plan.form !== "trial") return plan.form === "tagged" && branchPlans(plan).some(triesTwice);
  const types = plan.members.map(({ type }) => (recurses(type) ? targetOf(type) : type));
  return types.some((type, index) => types.slice(0, index).some((earlier) => descendAlike(earlier, type)));
};

export const mayRevisit = (root: Model, planOf: Analysis["planOf"]): boolean =>
  recurses(root) &&
  contains(root, (type) =>
    type.members ? triesTwice(planOf(type)) : (isUniqueList(type) || (type.indexes?.length ?? 0) > 1) && recurses(type),
  );
