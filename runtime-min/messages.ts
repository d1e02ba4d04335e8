import { kindOf } from "./values.js";

/** A string as messages show it, cut at 64 characters. */
export const shown = (text: string): string => JSON.stringify(text.length > 64 ? `${text.slice(0, 64)}…` : text);

/** For a value that is not among a list of alternatives. */
export const refusal = (value: unknown, message: string, present?: boolean): string =>
  value === undefined && !present ? "required" : value === null ? "not nullable" : message;

/** For a value of the wrong kind. */
export const mismatch = (value: unknown, expected: string, present?: boolean): string =>
  refusal(value, `expected ${expected}, got ${kindOf(value)}`, present);

export const oneOf = (alternatives: readonly unknown[]): string =>
  `expected one of: ${alternatives.map(String).join(", ")}`;

export const badText = (expected: string, text: string): string => `expected ${expected}, got ${shown(text)}`;

export const badNumber = (expected: string, value: number): string => `expected ${expected}, got ${value}`;

export const outOfRange = (bound: "min" | "max", limit: number): string =>
  `${bound === "min" ? "below" : "above"} ${bound} ${limit}`;

export const duplicateAt = (index: number): string => `expected unique items, found a duplicate at index ${index}`;

export const tooDeep = (maxDepth: number): string => `nested deeper than ${maxDepth} levels`;

export const UNKNOWN_KEY = "unknown key";
