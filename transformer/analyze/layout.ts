import { childrenOf, contains, hasCalls, isRecursive, targetOf } from "../../runtime-min/model/graph.js";
import type { Model } from "../../runtime-min/model/node.js";
import { membersOfPlan } from "../../runtime-min/unions/union-plan.js";
import type { Analysis } from "../analysis.js";

// Weights count the types whose checks stand in one function. Engines optimise a huge function late or never.
const REPEATABLE_WEIGHT = 3;
const SMALL_WEIGHT = 12;
const INLINED_WEIGHT = 40;
/** A thousand frames with this many values, and the few variables that each needs, fit on the stack. */
const WIDEST_FRAME = 32;
const FUNCTION_WEIGHT = 200;

/** Decides which types get functions of their own. Where code `isShared`, a named type may have further uses elsewhere. */
export const layOut = (
  roots: readonly Model[],
  { coreOf, planOf }: Pick<Analysis, "coreOf" | "planOf">,
  isShared: boolean,
): Pick<Analysis, "standsAlone" | "isOutlined" | "isLoopHead" | "isSmall" | "isWide"> => {
  // A transform gets no function, as it may rightly give `undefined`, which stands for a failure there.
  const laidOut = (type: Model): Model[] => (type.kind === "transform" ? nextOf(type) : [type]);
  const nextOf = (type: Model): Model[] =>
    (type.members ? membersOfPlan(planOf(type)) : childrenOf(type)).map(targetOf).flatMap(laidOut);
  const uses = new Map<number, number>();
  const open = new Set<number>();
  const loopHeads = new Set<number>();
  const childrenFirst: Model[] = [];

  const count = (type: Model): void => {
    const core = coreOf(type);
    if (open.has(core)) loopHeads.add(core);
    uses.set(core, (uses.get(core) ?? 0) + 1);
    if (uses.get(core) !== 1) return;
    open.add(core);
    for (const next of nextOf(type)) count(next);
    open.delete(core);
    childrenFirst.push(type);
  };
  for (const root of new Map(
    roots
      .map(targetOf)
      .flatMap(laidOut)
      .map((type) => [coreOf(type), type]),
  ).values())
    count(root);

  const outlined = new Set(loopHeads);
  const alone = new Set<number>();
  const rootCores = new Set(roots.map(coreOf));
  const weights = new Map<number, number>();
  const weightOf = (core: number): number => (outlined.has(core) ? 1 : (weights.get(core) ?? 1));
  for (const type of childrenFirst) {
    const core = coreOf(type);
    const children = nextOf(type).map(coreOf);
    const total = () => children.reduce((sum, child) => sum + weightOf(child), 1);
    const isWide = () => total() > WIDEST_FRAME && isRecursive(type);
    if (total() > FUNCTION_WEIGHT || isWide())
      for (const child of children) if (weightOf(child) > 1) outlined.add(child);
    weights.set(core, total());
    const isNamedPart = isShared && type.definition && !rootCores.has(core) && total() > REPEATABLE_WEIGHT;
    if (isNamedPart && !isRecursive(type) && !hasCalls(type)) alone.add(core);
    if (alone.has(core) || isWide() || weightOf(core) > (uses.get(core) === 1 ? INLINED_WEIGHT : REPEATABLE_WEIGHT))
      outlined.add(core);
  }
  return {
    isOutlined: (type) => outlined.has(coreOf(type)),
    standsAlone: (type) => alone.has(coreOf(type)),
    isLoopHead: (type) => loopHeads.has(coreOf(type)),
    isWide: (type) => (weights.get(coreOf(type)) ?? 0) > WIDEST_FRAME && isRecursive(type),
    isSmall: (type) => (weights.get(coreOf(type)) ?? Infinity) <= SMALL_WEIGHT,
  };
};

/** Code takes some 200 bytes a member, in each mode. Past so many, it would be too large to load, or to be optimised. */
const MOST_COMPILED_MEMBERS = 2500;

/** Whether a type has too many different members to be compiled. */
export const isHuge = (root: Model, { coreOf }: Pick<Analysis, "coreOf">): boolean => {
  const counted = new Set<number>();
  let members = 0;
  return contains(root, (type) => {
    if (!type.shape || counted.has(coreOf(type))) return false;
    counted.add(coreOf(type));
    members += Object.keys(type.shape).length;
    return members > MOST_COMPILED_MEMBERS;
  });
};
