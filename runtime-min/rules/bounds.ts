import { gotLength, gotNumber } from "../errors/complaints.js";
import type { Behavior, Rule } from "../model/runnable.js";
import type { JsonSchema } from "../public/types.js";
import { isOpenApi, tighten } from "../schema/keywords.js";

type Sign = NonNullable<Rule["sign"]>;

const COMPARISONS: Readonly<Record<Sign, (size: number, limit: number) => boolean>> = {
  ">=": (size, limit) => size >= limit,
  "<=": (size, limit) => size <= limit,
  ">": (size, limit) => size > limit,
  "<": (size, limit) => size < limit,
};

/** A bound on a count in words: `at least 3 characters`. */
export const counted = (sign: Sign, count: number, unit: string, plural = `${unit}s`): string =>
  `at ${sign === ">=" ? "least" : "most"} ${count} ${count === 1 ? unit : plural}`;

/** A bound as a builder's `min` or `max` needs it, which is without the tag and its message. */
const bound = (name: string, sign: Sign): Rule<number | { length: number }, number> => ({
  name,
  sign,
  test: (value, limit) => COMPARISONS[sign](typeof value === "number" ? value : value.length, limit),
  publish: (schema, limit) => tighten(schema, name, limit),
});

/** The bounds behind a builder's `min` and `max`. */
export const boundsNamed = (min: string, max: string): Behavior["bounds"] => ({
  min: bound(min, ">="),
  max: bound(max, "<="),
});

const lengthBound = (name: string, on: "strings" | "arrays", sign: Sign): Rule => ({
  ...bound(name, sign),
  on,
  takes: "count",
  expects: (limit) => counted(sign, limit, on === "strings" ? "character" : "item"),
  detail: gotLength,
});

/** OpenAPI 3.0 has one limit a side, and a flag that makes it exclusive. */
const publishFlagged = (schema: JsonSchema, name: string, limit: number): void => {
  const [inclusive, flag] = /min/i.test(name) ? ["minimum", "exclusiveMinimum"] : ["maximum", "exclusiveMaximum"];
  const previous = schema[inclusive];
  tighten(schema, inclusive, limit);
  if (schema[inclusive] !== previous) delete schema[flag];
  if (schema[inclusive] === limit && name === flag) schema[flag] = true;
};

const numberBound = (name: string, sign: Sign, symbol: string = sign): Rule => ({
  ...bound(name, sign),
  on: "numbers",
  takes: "number",
  expects: (limit) => `a number ${symbol} ${limit}`,
  detail: gotNumber,
  publish: (schema, limit, publication) => (isOpenApi(publication) ? publishFlagged : tighten)(schema, name, limit),
});

/** `@minLength n` */
export const minLengthRule = /* @__PURE__ */ lengthBound("minLength", "strings", ">=");
/** `@maxLength n` */
export const maxLengthRule = /* @__PURE__ */ lengthBound("maxLength", "strings", "<=");
/** `@minItems n` */
export const minItemsRule = /* @__PURE__ */ lengthBound("minItems", "arrays", ">=");
/** `@maxItems n` */
export const maxItemsRule = /* @__PURE__ */ lengthBound("maxItems", "arrays", "<=");
/** `@minimum n` */
export const minimumRule = /* @__PURE__ */ numberBound("minimum", ">=", "≥");
/** `@maximum n` */
export const maximumRule = /* @__PURE__ */ numberBound("maximum", "<=", "≤");
/** `@exclusiveMinimum n` */
export const exclusiveMinimumRule = /* @__PURE__ */ numberBound("exclusiveMinimum", ">");
/** `@exclusiveMaximum n` */
export const exclusiveMaximumRule = /* @__PURE__ */ numberBound("exclusiveMaximum", "<");
