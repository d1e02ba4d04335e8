import { demand } from "../errors.js";
import { complain } from "../interpret.js";
import { badText, badValue } from "../messages.js";
import type { Check, TextTest } from "../model.js";
import { addKeyword, isOpenApi } from "../schema/project.js";
import type { JsonSchema } from "../types.js";
import { isMultipleOf } from "./decimal.js";
import { unicodePattern } from "./unicode-pattern.js";

// Each factory is named as its tag. `expected` is the part of its message that the emitter shares.

/** A check whose message reads `expected …, got …`. */
export interface Constraint extends Check {
  readonly keyword: string;
  readonly expected: string;
}

const counted = (side: string, count: number, unit: string): string =>
  `at ${side} ${count} ${unit}${count === 1 ? "" : "s"}`;

export const itemCount = (side: "least" | "most", count: number): string => counted(side, count, "item");

/** Of two limits under one keyword, the tighter says both. */
const tighten = (schema: JsonSchema, keyword: string, limit: number): void => {
  const pick = /min/i.test(keyword) ? Math.max : Math.min;
  schema[keyword] = pick(limit, (schema[keyword] as number | undefined) ?? limit);
};

const sizeLimit = (keyword: string, limit: number, unit: string): Constraint => {
  const isLeast = keyword.startsWith("min");
  const expected = counted(isLeast ? "least" : "most", limit, unit);
  return {
    keyword,
    argument: limit,
    expected,
    first: ({ length }, run) =>
      (isLeast ? length >= limit : length <= limit) || complain(run, badValue(expected, length)),
    publish: (schema) => tighten(schema, keyword, limit),
  };
};

export const minLength = (limit: number): Constraint => sizeLimit("minLength", limit, "character");
export const maxLength = (limit: number): Constraint => sizeLimit("maxLength", limit, "character");
export const minItems = (limit: number): Constraint => sizeLimit("minItems", limit, "item");
export const maxItems = (limit: number): Constraint => sizeLimit("maxItems", limit, "item");

/** OpenAPI 3.0 has one limit a side, and a flag that makes it exclusive. */
const publishFlagged = (schema: JsonSchema, keyword: string, limit: number): void => {
  const [inclusive, flag] = /min/i.test(keyword) ? ["minimum", "exclusiveMinimum"] : ["maximum", "exclusiveMaximum"];
  const previous = schema[inclusive];
  tighten(schema, inclusive, limit);
  if (schema[inclusive] !== previous) delete schema[flag];
  if (schema[inclusive] === limit && keyword === flag) schema[flag] = true;
};

const numberLimit = (keyword: string, limit: number, sign: string, holds: (value: number) => boolean): Constraint => {
  const expected = `a number ${sign} ${limit}`;
  return {
    keyword,
    argument: limit,
    expected,
    first: (value, run) => holds(value) || complain(run, badValue(expected, value)),
    publish: (schema, projection) => (isOpenApi(projection) ? publishFlagged : tighten)(schema, keyword, limit),
  };
};

export const minimum = (limit: number): Constraint => numberLimit("minimum", limit, "≥", (value) => value >= limit);
export const maximum = (limit: number): Constraint => numberLimit("maximum", limit, "≤", (value) => value <= limit);
export const exclusiveMinimum = (limit: number): Constraint =>
  numberLimit("exclusiveMinimum", limit, ">", (value) => value > limit);
export const exclusiveMaximum = (limit: number): Constraint =>
  numberLimit("exclusiveMaximum", limit, "<", (value) => value < limit);

export const multipleOf = (step: number): Constraint => {
  const expected = `a multiple of ${step}`;
  return {
    keyword: "multipleOf",
    argument: step,
    expected,
    first: (value, run) => isMultipleOf(value, step) || complain(run, badValue(expected, value)),
    publish: (schema) => addKeyword(schema, "multipleOf", step),
  };
};

export const integer = (): Constraint => ({
  keyword: "integer",
  expected: "an integer",
  first: (value, run) => Number.isInteger(value) || complain(run, badValue("an integer", value)),
  publish: (schema) => {
    schema.type = "integer";
  },
});

const textRule = (keyword: string, argument: string, expected: string, holds: TextTest): Constraint => ({
  keyword,
  argument,
  expected,
  holds,
  first: (text, run) => holds.test(text) || complain(run, badText(expected, text)),
  publish: (schema) => addKeyword(schema, keyword, argument),
});

export const pattern = (source: string | RegExp): Constraint => {
  const { source: text = source as string, flags = "" } = source as RegExp;
  demand(/^u?$/.test(flags), "pattern() takes no flags");
  const respelled = unicodePattern(text);
  return {
    ...textRule("pattern", text, `a string matching ${text}`, new RegExp(respelled, "u")),
    publish: (schema) => addKeyword(schema, "pattern", respelled),
  };
};

/** The caller brings the test, so that a bundle holds only the formats that it uses. */
export const format = (name: string, test: (text: string) => boolean): Constraint =>
  textRule("format", name, `a valid ${name}`, { test });
