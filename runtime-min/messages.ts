import { kindOf } from "./values.js";

/** A string as messages show it, cut at 64 characters. */
export const shown = (text: string): string => JSON.stringify(text.length > 64 ? `${text.slice(0, 64)}…` : text);

/** For a value that is not among a list of alternatives. */
export const refusal = (value: unknown, message: string): string =>
  value === undefined ? "required" : value === null ? "not nullable" : message;

/** For a value of the wrong kind. */
export const mismatch = (value: unknown, expected: string): string =>
  refusal(value, `expected ${expected}, got ${kindOf(value)}`);

export const oneOf = (alternatives: readonly unknown[]): string =>
  `expected one of: ${alternatives.map(String).join(", ")}`;

export const badText = (expected: string, text: string): string => `expected ${expected}, got ${shown(text)}`;

export const badNumber = (expected: string, value: number): string => `expected ${expected}, got ${value}`;

export const belowMin = (limit: number): string => `below min ${limit}`;

export const aboveMax = (limit: number): string => `above max ${limit}`;

export const duplicateAt = (index: number): string => `expected unique items, found a duplicate at index ${index}`;

export const tooDeep = (maxDepth: number): string => `nested deeper than ${maxDepth} levels`;

export const UNKNOWN_KEY = "unknown key";

export const TOO_MANY = "too many errors";

/** Why checking stopped at once. The depth limit throws its message as a string. */
export const whyAborted = (reason: unknown): string =>
  typeof reason === "string" ? reason : `could not be checked: ${reason instanceof Error ? reason : typeof reason}`;
