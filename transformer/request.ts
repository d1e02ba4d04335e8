import type { Model } from "../runtime-min/model.js";
import type { Options } from "../runtime-min/types.js";

/** The calls that take a `<T>`. */
export const OPERATIONS = [
  "validate",
  "parse",
  "is",
  "validateJson",
  "stringify",
  "coerceForm",
  "buildDefault",
  "toJsonSchema",
  "derive",
] as const;

export type Operation = (typeof OPERATIONS)[number];

/** Code that a file needs. `precompile` gives a builder chain its validators. */
export interface Request {
  readonly operation: Operation | "precompile";
  readonly type: Model;
  readonly options: Options;
  /** What generated names are based on. */
  readonly name: string;
}
