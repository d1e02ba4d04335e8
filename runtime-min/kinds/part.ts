import type { Model, Runner, TextTest } from "../model.js";
import type { Kind } from "../types.js";

/** What a container needs of a member or an item. Unlike types, parts all have one shape, and so are quick to read. */
export interface Part {
  readonly kind: Kind | "checked";
  readonly holds: TextTest | undefined;
  readonly known: Model["known"];
  readonly min: number;
  readonly max: number;
  readonly run: Runner;
}

export const partOf = ({ kind, checks, known, flags: { min = -Infinity, max = Infinity }, run }: Model): Part => ({
  kind: checks.length > (checks[0]?.holds ? 1 : 0) ? "checked" : kind,
  holds: checks[0]?.holds,
  known,
  min,
  max,
  run,
});

/** Most values are valid scalars. This passes them without a call, and leaves any other to `run`. */
export const isPlainlyValid = ({ kind, holds, known, min, max }: Part, value: unknown): boolean | undefined =>
  kind === "str"
    ? typeof value === "string" && value.length >= min && value.length <= max && (!holds || holds.test(value))
    : kind === "enum"
      ? !holds && known?.has(value)
      : kind === "bool"
        ? typeof value === "boolean"
        : (kind === "num" ? Number.isFinite(value) : kind === "int" && Number.isInteger(value)) &&
          (value as number) >= min &&
          (value as number) <= max;
