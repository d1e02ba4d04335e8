import type { Model } from "../runtime-min/model/node.js";
import type { UnionPlan } from "../runtime-min/unions/union-plan.js";

/** What is known of the types of one file, taken together. */
export interface Analysis {
  /** Equal for types that validate alike. */
  readonly fingerprintOf: (type: Model) => number;
  /** Equal for types that validate a present value alike, whatever they do with a missing one. */
  readonly coreOf: (type: Model) => number;
  readonly planOf: (union: Model) => UnionPlan;
  /** Whether a type gets a function of its own: it is shared, recursive or big. */
  readonly isOutlined: (type: Model) => boolean;
  /** Whether a type's function is worth sharing with those of other types, and needs nothing of theirs. */
  readonly standsAlone: (type: Model) => boolean;
  /** Every cycle passes through such a type. */
  readonly isLoopHead: (type: Model) => boolean;
  /** Whether its function is short enough for an engine to inline. */
  readonly isSmall: (type: Model) => boolean;
  /** Whether it is recursive, and its function would hold many values at once. */
  readonly isWide: (type: Model) => boolean;
  /** Whether a function of the user's could be asked twice about one value, if its answers were not kept. */
  readonly mayAskTwice: (root: Model) => boolean;
  /** Whether a type is too large to be compiled, and is interpreted. */
  readonly isHuge: (root: Model) => boolean;
  readonly mayPassDepth: (root: Model, maxDepth: number) => boolean;
  /** Whether a part of a value could be visited again at each level above it. */
  readonly mayRevisit: (root: Model) => "always" | "to settle claims" | undefined;
}

/** Studies the types of one scope. */
export type Analyzer = (roots: readonly Model[], isShared: boolean) => Analysis;
