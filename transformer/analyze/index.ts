import { perType } from "../../runtime-min/model/graph.js";
import type { Model } from "../../runtime-min/model/node.js";
import { planUnion, type UnionPlan } from "../../runtime-min/unions/union-plan.js";
import type { Analysis } from "../analysis.js";
import { mayAskTwice } from "./calls.js";
import { createFingerprints } from "./fingerprint.js";
import { layOut } from "./layout.js";
import { mayPassDepth, mayRevisit } from "./recursion.js";

/** Studies the types that one file validates. */
export const analyze = (roots: readonly Model[]): Analysis => {
  const fingerprints = createFingerprints();
  const plans = new Map<number, UnionPlan>();
  const planOf = (union: Model): UnionPlan => {
    const core = fingerprints.coreOf(union);
    if (!plans.has(core)) plans.set(core, planUnion(union.members ?? []));
    return plans.get(core) as UnionPlan;
  };
  return {
    ...fingerprints,
    ...layOut(roots, { ...fingerprints, planOf }),
    planOf,
    mayAskTwice: perType((root: Model) => mayAskTwice(root, planOf)),
    mayPassDepth,
    mayRevisit: perType((root) => mayRevisit(root, planOf)),
  };
};
