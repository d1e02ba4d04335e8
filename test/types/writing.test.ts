import { expect, test } from "vitest";
import { formatErrors } from "../../runtime-min/index.js";
import { subject } from "../support/compile.js";
import { judge, outcome } from "../support/judge.js";

const NOON = "2020-01-01T12:00:00.000Z";

test.each([
  ['{ auth: Omit<{ password: string }, "password"> }', { auth: { password: "a" } }, '{"auth":{}}'],
  ["{ a: string; x: 1 } | { a: Date; b: number }", { a: NOON, x: 1, b: 2 }, `{"a":"${NOON}","x":1,"b":2}`],
  ["{ a: Date; b: number } | { a: string; x: 1 }", { a: NOON, x: 1, b: 2 }, `{"a":"${NOON}","b":2,"x":1}`],
  ["{ a: 1 } | { b: 2; /** @default 3 */ c: number }", { a: 1, b: 2 }, '{"a":1,"b":2}'],
])("what validate keeps of %s, stringify writes, and that reads back", (type, input, text) => {
  const operations = subject(type);
  const result = judge(operations, input);
  expect(operations.stringify(result.value)).toBe(text);
  expect(operations.is(result.value)).toBe(true);
  expect(operations.validateJson(text)).toEqual(result);
});

test.each([
  ["string | undefined", undefined, "JSON cannot carry undefined"],
  ["{ a: (string | undefined)[] }", { a: ["a", undefined] }, "a[1]: JSON cannot carry undefined"],
  ["[1, 2?]", [1, undefined], "[1]: JSON cannot carry undefined"],
  ["{ a: unknown }", { a: undefined }, "a: JSON cannot carry undefined"],
  ["unknown[]", [undefined], "[0]: JSON cannot carry undefined"],
  ["{ a: unknown }", { a: () => 1 }, "a: JSON cannot carry function"],
  ["{ a: {} }", { a: Number.NaN }, "a: JSON cannot carry NaN"],
  ["{ a: object }", { a: new Map() }, "a: JSON cannot carry Map"],
  ["Record<string, unknown>", { a: 1n }, "a: JSON cannot carry bigint"],
  ["{ at: Date }", { at: new Date("+010000-01-01") }, "at: JSON cannot carry a Date outside the years 0 to 9999"],
  ["Date[]", [new Date("-000001-01-01")], "[0]: JSON cannot carry a Date outside the years 0 to 9999"],
])("stringify<%s> throws for a value that would not read back", (type, value, message) => {
  const operations = subject(type);
  expect(judge(operations, value).ok).toBe(true);
  expect(formatErrors(outcome(() => operations.stringify(value)))).toBe(message);
});
