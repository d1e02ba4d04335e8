import type ts from "typescript";
import type { Model } from "../runtime-min/model/node.js";
import type { Options } from "../runtime-min/public/types.js";
import type { Operation } from "./operations.js";
import type { Problem, Replacement } from "./plan.js";

/** Code that a file needs. `precompile` gives a builder chain its validators. */
export interface Request {
  readonly operation: Exclude<Operation, "tools"> | "precompile";
  readonly type: Model;
  readonly options: Options;
  /** The program may read JSON by a run-time type, so each of those gets a reader. */
  readonly readsJson?: boolean;
  /** The same for writing JSON. */
  readonly writesJson?: boolean;
  /** For `derive`: its result is used for nothing but these methods. */
  readonly methods?: readonly Request["operation"][];
  /** Other files use the type too. */
  readonly isCommon?: boolean;
  /** What generated names are based on. */
  readonly name: string;
}

/** What must be written for a call: generated code or a copied helper, unless problems stand in the way. */
export type Need = Request | { readonly helper: string } | { readonly problems: readonly Problem[] };

/** A place to change, once each of its needs has been given its text. */
export interface Task {
  readonly node: ts.Expression;
  readonly needs: readonly Need[];
  readonly replace: (texts: readonly string[]) => Replacement;
}
