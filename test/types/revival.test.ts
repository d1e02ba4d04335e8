import { describe, expect, test } from "vitest";
import { formatErrors } from "../../runtime-min/index.js";
import { IMPORT, run, subject } from "../support/compile.js";
import { errorsOf, judge, outcome, testCases } from "../support/judge.js";

const ALL = { options: 'revive: "all"', compilerOptions: { lib: ["lib.es2022.d.ts", "lib.dom.d.ts"] } };

describe('revive: "all"', () => {
  test.each([
    ["bigint", "-12345678901234567890", -12345678901234567890n, 1.5, "expected bigint, got number"],
    ["URL", "https://a.example/?q=1", new URL("https://a.example/?q=1"), "a", 'expected a valid URL, got "a"'],
    ["Uint8Array", "AQL/", new Uint8Array([1, 2, 255]), "AQ", 'expected a valid base64, got "AQ"'],
    ["Set<Date>", ["2027-01-01T00:00:00.000Z"], new Set([new Date("2027-01-01")]), {}, "expected Set, got object"],
    ["ReadonlySet<number>", [1, 2], new Set([1, 2]), [1, 1], "expected unique items, found a duplicate at index 1"],
    [
      "Map<string, bigint[]>",
      [["a", ["1"]]],
      new Map([["a", [1n]]]),
      [
        ["a", []],
        ["a", []],
      ],
      "expected unique keys",
    ],
    ["bigint | Set<1> | { b: 1 }", [1], new Set([1]), true, "expected one of: bigint, Set, { b }"],
  ])("%s is taken as itself or from its JSON form", (type, wire, value, bad, message) => {
    const operations = subject(`{ a: ${type} }`, ALL);
    for (const a of [wire, value]) expect(judge(operations, { a }).value).toEqual({ a: value });
    expect([operations.is({ a: value }), operations.is({ a: wire })]).toEqual([true, false]);
    expect(operations.stringify({ a: value })).toBe(JSON.stringify({ a: wire }));
    expect(formatErrors(judge(operations, { a: bad }).errors)).toBe(`a: ${message}`);
    expect(errorsOf(`{ a: ${type} }`, { ...ALL, options: "" })[0].message).toContain('revive: "all"');
  });

  test("tags hold for a collection and its items, through a mapping too", () => {
    const operations = subject(
      "/** @format email */ type Mail = string; type T = Readonly<{ /** @minItems 2 */ a: Set<Mail>; /** @maxLength 1 */ b?: Set<string> }>",
      ALL,
    );
    expect(formatErrors(judge(operations, { a: ["x"], b: ["xy"] }).errors).split("\n")).toEqual([
      "a: expected at least 2 items, got 1",
      'a[0]: expected a valid email, got "x"',
      "b[0]: expected at most 1 character, got 2",
    ]);
  });

  test("a file is taken as it is", () => {
    const { validate, stringify } = subject("{ /** @maxSize 3 @accept image/*, .pdf */ a: File[]; b?: Blob }", ALL);
    const [image, text] = [new File(["abc"], "a", { type: "image/png" }), new File(["abcd"], "a.txt")];
    expect(validate({ a: [image], b: text }).value.a[0]).toBe(image);
    expect(formatErrors(validate({ a: [text, new Blob([])] }).errors).split("\n")).toEqual([
      "a[0]: expected at most 3 bytes, got 4",
      'a[0]: expected a file of type image/*, .pdf, got ""',
      "a[1]: expected File, got Blob",
    ]);
    expect(outcome(() => stringify({ a: [image] }))[0].message).toBe("JSON cannot carry File");
  });

  test("buildDefault starts each from nothing", () => {
    const { value } = run(
      `${IMPORT} export const value = seal.buildDefault<{ a: bigint; b: Set<1>; c: Map<1, 1>; d: Uint8Array }>();`,
      {
        plugin: { revive: "all" },
      },
    );
    expect(value).toEqual({ a: 0n, b: new Set(), c: new Map(), d: new Uint8Array() });
  });
});

describe("Default<T, V>", () => {
  testCases([
    {
      type: '{ /** @minimum 1 */ a: Default<number, 1>; b: Default<boolean, false>; c: Default<string[], []>; d: Default<"x" | "y" | null, null>; e: Default<{ f: Default<string, "g"> }, {}> }',
      gives: [[{}, { a: 1, b: false, c: [], d: null, e: { f: "g" } }]],
      refuses: [[{ a: 0 }, "a: expected a number ≥ 1, got 0"]],
    },
    {
      type: `/** @minimum 1 */ type Seats = number; interface Plan { a: Default<Seats, 2>; b?: Default<boolean, true>; c: 1 }
        type Box<V> = { v: Default<V[], []> }; type T = { picked: Omit<Plan, "c">; patch: Partial<Plan>; box: Box<Seats> }`,
      gives: [
        [
          { picked: {}, patch: {}, box: {} },
          { picked: { a: 2, b: true }, patch: {}, box: { v: [] } },
        ],
      ],
      refuses: [
        [
          { picked: {}, patch: { a: 0 }, box: { v: [0] } },
          "patch.a: expected a number ≥ 1, got 0",
          "box.v[0]: expected a number ≥ 1, got 0",
        ],
      ],
    },
    { type: '{ a: Default<Date, "2027-01-01T00:00:00Z"> }', gives: [[{}, { a: new Date("2027-01-01") }]] },
  ]);

  test("a default that is not one value is a compile error", () => {
    expect(errorsOf("{ a: Default<number, number> }")[0].message).toContain("is not one value");
  });
});

describe("coerce", () => {
  const type = "{ n: number; on: boolean; ids: number[]; at?: Date; note: string | null; rows?: { qty: number }[] }";

  test('"form" reads the value as coerceForm does', () => {
    const operations = subject(type, { options: 'coerce: "form"' });
    const value = { n: 1, on: false, ids: [], note: null, rows: [{ qty: 2 }] };
    expect(judge(operations, { n: "1", at: "", rows: [{ qty: "2" }, { qty: "" }] }).value).toEqual(value);
    expect(operations.type["~standard"].validate(new URLSearchParams("n=1&rows[3].qty=2"))).toEqual({ value });
    expect(operations.is({ ...value, n: "1" })).toBe(false);
  });

  test("white space around a number, a boolean or a date is no fault", () => {
    const operations = subject("{ n: number; on: boolean; at: Date }", { options: 'coerce: "text"' });
    const value = { n: 1, on: true, at: new Date("2027-01-05") };
    expect(judge(operations, { n: " 1 ", on: "true ", at: " 2027-01-05 " }).value).toEqual(value);
  });

  test('"text" invents nothing', () => {
    const operations = subject(type, { options: 'coerce: "text"' });
    expect(formatErrors(judge(operations, { n: "x", note: "a" }).errors)).toBe(
      "n: expected number, got string\non: required\nids: required",
    );
    expect(judge(operations, { n: "1", on: "no", ids: "2", note: "a" }).value).toEqual({
      n: 1,
      on: false,
      ids: [2],
      note: "a",
    });
  });
});

testCases([
  {
    type: "{ /**\n * @pattern [a-z]\n * @pattern \\d\n */ a: string }",
    accepts: [{ a: "a1" }],
    refuses: [[{ a: "a" }], [{ a: "1" }]],
  },
  ...[
    ["url", "https://bücher.example/a b", "javascript:alert(1)"],
    ["duration", "P1DT2H", "P1H"],
    ["ulid", "01ARZ3NDEKTSV4RRFFQ69G5FAV", "01ARZ3NDEKTSV4RRFFQ69G5FAU"],
    ["local-date-time", "2027-02-28T08:30", "2027-02-29T08:30"],
    ["local-time", "08:30:15", "24:00"],
  ].map(([format, good, bad]) => ({
    type: `/** @format ${format} */ type T = string`,
    accepts: [good],
    refuses: [[bad, `expected a valid ${format}, got "${bad}"`]],
    beyondSchema: true,
  })),
]);
