import type { Check, Runner, Test, Type } from "../model/runnable.js";

/** What a container needs of a member or an item. Unlike types, parts all have one shape, and so are quick to read. */
export interface Part {
  readonly kind: Type["kind"] | "other";
  /** The one rule that it has beside its bounds. */
  readonly test: ((value: unknown) => ReturnType<Test>) | undefined;
  readonly known: Type["known"];
  readonly min: number;
  readonly max: number;
  readonly run: Runner;
}

/** The part for a type. */
export const partOf = ({ kind, checks, known, coerce, run }: Type): Part => {
  const bounds = [">=", "<="].map((sign) => !known && checks.find(({ rule }) => rule.sign === sign)) as Check[];
  const [first, second] = checks.filter((check) => !bounds.includes(check));
  const [min = -Infinity, max = Infinity] = bounds.map((check) => check?.step?.value as number | undefined);
  return {
    kind: coerce || second || first?.rule.phase ? "other" : kind,
    test: first?.test as Part["test"],
    known,
    min,
    max,
    run,
  };
};

/** Most values are valid scalars. This passes them without a call, and leaves any other to `run`. */
export const isPlainlyValid = ({ kind, test, known, min, max }: Part, value: unknown): unknown =>
  (kind === "str"
    ? typeof value === "string" && value.length >= min && value.length <= max
    : kind === "enum"
      ? known?.has(value)
      : kind === "bool"
        ? typeof value === "boolean"
        : (kind === "num" ? Number.isFinite(value) : kind === "int" && Number.isInteger(value)) &&
          (value as number) >= min &&
          (value as number) <= max) &&
  (!test || test(value));
