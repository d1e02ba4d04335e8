import { holdsCredentials } from "./secrets.js";
import { kindOf } from "./values.js";

/** For a value that is not among a list of alternatives. */
export const refusal = (value: unknown, message: string): string =>
  value === undefined ? "required" : value === null ? "not nullable" : message;

/** For a value of the wrong kind. */
export const mismatch = (value: unknown, expected: string): string =>
  refusal(value, `expected ${expected}, got ${kindOf(value)}`);

/** A text is quoted where it would be invisible, or would look like another of the values. */
export const literalLabels = (values: readonly unknown[]): string[] => {
  const others = new Set(values.flatMap((value) => (typeof value === "string" ? [] : `${value}`)));
  return values.map((value) => (others.has(value as string) || !`${value}`.trim() ? `"${value}"` : `${value}`));
};

export const oneOf = (alternatives: readonly unknown[]): string =>
  `expected one of: ${literalLabels(alternatives).join(", ")}`;

export const badValue = (expected: string, value: unknown): string => `expected ${expected}, got ${value}`;

/** A text as JSON writes it, cut at 64 characters. Most needs no escapes, and so no call of the slow writer. */
const shown = (text: string): string =>
  /^[ !#-[\]-~]{0,64}$/.test(text) ? `"${text}"` : JSON.stringify(text.length > 64 ? `${text.slice(0, 64)}…` : text);

export const badText = (expected: string, text: string): string =>
  holdsCredentials(text) ? `expected ${expected}` : badValue(expected, shown(text));

export const belowMin = (limit: number): string => `below min ${limit}`;

export const aboveMax = (limit: number): string => `above max ${limit}`;

export const duplicateAt = (index: number): string => `expected unique items, found a duplicate at index ${index}`;

export const tooDeep = (maxDepth: number): string => `nested deeper than ${maxDepth} levels`;

export const unwritable = (value: unknown): string => `JSON cannot carry ${kindOf(value)}`;

export const BAD_YEAR = "JSON cannot carry a Date outside the years 0 to 9999";

export const UNKNOWN_KEY = "unknown key";

export const TOO_MANY = "too many errors";

/** Why checking stopped at once. The depth limit throws its message as a string. */
export const whyAborted = (reason: unknown): string =>
  typeof reason === "string" ? reason : `could not be checked: ${reason instanceof Error ? reason : typeof reason}`;
