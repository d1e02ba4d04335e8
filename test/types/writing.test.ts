import { expect, test } from "vitest";
import { formatErrors } from "../../runtime-min/index.js";
import { randomNumber, randomText } from "../properties/json-texts.js";
import { subject } from "../support/compile.js";
import { judge, outcome } from "../support/judge.js";
import { createRandom } from "../support/random.js";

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

test("a list of objects is written as JSON.stringify writes it, across any number of buffers", () => {
  const { stringify } = subject(
    '{ a?: string; b?: null | number; on: boolean; at?: Date; kind: "x" | "y"; rows: number[][] }[]',
  );
  const random = createRandom(1);
  const row = () => ({
    ...(random.chance(0.7) && { a: random.chance(0.97) ? random.text("ab", 120) : randomText(random) }),
    ...(random.chance(0.7) && {
      b: random.pick([null, random.below(1e9) / 100, random.below(99) / 10, Number(randomNumber(random)) % 1e300 || 0]),
    }),
    on: random.chance(0.5),
    ...(random.chance(0.2) && { at: new Date(random.below(1e9)) }),
    kind: "x",
    rows: random.times(0, 2, () => random.times(0, 3, () => random.below(1e3))),
  });
  for (let round = 0; round < 200; round++) {
    const value = random.times(0, round % 64 === 0 ? 3000 : 9, row);
    expect(stringify(value)).toBe(JSON.stringify(value));
  }
});

test("a getter may write JSON while its own object is being written", () => {
  const { stringify } = subject("{ name: string }[]");
  const name = "a".repeat(90);
  const outer = [
    { name },
    { name },
    {
      get name() {
        return stringify([{ name: "inner" }]);
      },
    },
  ];
  expect(stringify(outer)).toBe(JSON.stringify(outer));
});
