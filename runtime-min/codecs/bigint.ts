import type { Codec } from "./codec.js";
import { explainText } from "./codec.js";

/** Reading digits takes more than linear time, so there is a limit to them. */
const MOST_DIGITS = 4096;

/** A bigint as it is. */
export const bigintOfValue = (value: unknown): bigint | undefined => (typeof value === "bigint" ? value : undefined);

/** The bigint that a bigint, a text of digits or a safe integer names. */
export const bigintOfInput = (value: unknown): bigint | undefined =>
  (typeof value === "string" ? value.length <= MOST_DIGITS && /^-?\d+$/.test(value) : Number.isSafeInteger(value))
    ? BigInt(value as string)
    : bigintOfValue(value);

/** The digits of a bigint. */
export const bigintText = (value: bigint): string => `${value}`;

/** A bigint that would not be read back is not written. */
export const whyBigintUnwritable: NonNullable<Codec<bigint>["whyUnwritable"]> = (value) =>
  bigintText(value).length > MOST_DIGITS
    ? { code: "json", message: `JSON cannot carry a bigint of over ${MOST_DIGITS} digits` }
    : undefined;

/** What is wrong with a value that names no bigint. */
export const explainBigint: Codec["explain"] = (value, strict) => explainText(value, strict, "bigint", "bigint");

/** A `bigint`, which JSON carries as digits in a string. */
export const bigintCodec: Codec<bigint> = {
  kind: "bigint",
  name: "bigint",
  wire: ["string", "number"],
  ofValue: bigintOfValue,
  ofInput: bigintOfInput,
  toText: bigintText,
  whyUnwritable: whyBigintUnwritable,
  explain: explainBigint,
  schema: ({ output }) => {
    const digits = { type: "string", pattern: "^-?\\d+$", maxLength: MOST_DIGITS } as const;
    const safe = { type: "integer", minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER } as const;
    return output ? digits : { anyOf: [digits, safe] };
  },
  blank: 0,
};
