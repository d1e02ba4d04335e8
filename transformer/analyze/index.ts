import { perType } from "../../runtime-min/model/graph.js";
import type { Model } from "../../runtime-min/model/node.js";
import { planUnion, type UnionPlan } from "../../runtime-min/unions/union-plan.js";
import type { Analyzer } from "../analysis.js";
import { mayAskTwice } from "./calls.js";
import { createFingerprints } from "./fingerprint.js";
import { isHuge, layOut } from "./layout.js";
import { mayPassDepth, mayRevisit } from "./recursion.js";

/** Gives a function that studies the types of one scope. The scopes of one file share their fingerprints. */
export const createAnalyzer = (): Analyzer => {
  const fingerprints = createFingerprints();
  const plans = new Map<number, UnionPlan>();
  const planOf = (union: Model): UnionPlan => {
    const core = fingerprints.coreOf(union);
    if (!plans.has(core)) plans.set(core, planUnion(union.members ?? []));
    return plans.get(core) as UnionPlan;
  };
  const common = {
    ...fingerprints,
    planOf,
    mayAskTwice: perType((root: Model) => mayAskTwice(root, planOf)),
    mayPassDepth,
    mayRevisit: perType((root: Model) => mayRevisit(root, planOf)),
    isHuge: perType((root: Model) => isHuge(root, fingerprints)),
  };
  return (roots, isShared) => ({
    ...common,
    ...layOut(
      roots.filter((root) => !common.isHuge(root)),
      common,
      isShared,
    ),
  });
};
