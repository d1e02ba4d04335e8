import { describe, expect, test, vi } from "vitest";
import { subject } from "../support/compile.js";
import { errorsOf, testCases } from "../support/judge.js";

const tagged = (tags, type) => `/** ${tags} */ type T = ${type}`;

describe("each tag", () =>
  testCases([
    {
      type: tagged("@minLength 3", "string"),
      schema: { type: "string", minLength: 3 },
      accepts: ["abc"],
      refuses: [["a", "expected at least 3 characters, got 1"]],
    },
    {
      type: tagged("@maxLength 1", "string"),
      accepts: ["a"],
      refuses: [["ab", "expected at most 1 character, got 2"]],
    },
    {
      type: tagged("@pattern ^[a-z]+$", "string"),
      accepts: ["ab"],
      refuses: [["A B", 'expected a string matching ^[a-z]+$, got "A B"'], ["a\n"]],
    },
    { type: tagged("@pattern ^a @b$", "string"), accepts: ["a @b"], refuses: [["a"]] },
    {
      type: tagged("@format email", "string"),
      schema: { type: "string", format: "email" },
      accepts: ["a@b.c"],
      refuses: [["x", 'expected a valid email, got "x"']],
    },
    {
      type: tagged("@format uuid", "string"),
      refuses: [["x".repeat(99), `expected a valid uuid, got "${"x".repeat(64)}…"`]],
    },
    { type: tagged("@minimum 13", "number"), accepts: [13], refuses: [[9, "expected a number ≥ 13, got 9"]] },
    {
      type: tagged("@minimum -3 @maximum -1", "number"),
      accepts: [-3, -1],
      refuses: [[0, "expected a number ≤ -1, got 0"], [-4]],
    },
    {
      type: tagged("@exclusiveMinimum 0 @exclusiveMaximum 1", "number"),
      accepts: [0.5],
      refuses: [
        [0, "expected a number > 0, got 0"],
        [1, "expected a number < 1, got 1"],
      ],
    },
    {
      type: tagged("@multipleOf 0.01", "number"),
      beyondSchema: true,
      refuses: [[1.005, "expected a multiple of 0.01, got 1.005"]],
    },
    {
      type: tagged("@multipleOf 0.05", "number"),
      beyondSchema: true,
      accepts: [0.15, 4.35, -1.15, 1e21],
      refuses: [[0.151], [5e-8]],
    },
    {
      type: tagged("@integer @minimum 2", "number"),
      schema: { type: "integer", minimum: 2 },
      refuses: [[1.5, "expected an integer, got 1.5", "expected a number ≥ 2, got 1.5"]],
    },
    {
      type: tagged("@minItems 1 @maxItems 2", "1[]"),
      accepts: [[1]],
      refuses: [
        [[], "expected at least 1 item, got 0"],
        [[1, 1, 1], "expected at most 2 items, got 3"],
      ],
    },
    { type: tagged("@maxItems 0", "[]"), accepts: [[]] },
    {
      type: tagged("@uniqueItems", "(string | number)[]"),
      accepts: [[1, "1"]],
      refuses: [[[1, 2, 1], "expected unique items, found a duplicate at index 2"], [[0, -0]]],
    },
    {
      type: tagged("@uniqueItems", "Record<string, number>[]"),
      refuses: [
        [
          [
            { a: 1, b: 2 },
            { b: 2, a: 1 },
          ],
        ],
      ],
    },
    {
      type: tagged("@uniqueItems", "Date[]"),
      beyondSchema: true,
      refuses: [[[new Date(0), new Date(0)]], [["1970-01-01T00:00:00Z", "1970-01-01T01:00:00+01:00"]]],
    },
    {
      type: tagged("@uniqueItems", "{ a: number }[]"),
      accepts: [[{ a: 1 }, { a: 2 }]],
      refuses: [
        [
          [
            { a: 1, x: 1 },
            { a: 1, x: 2 },
          ],
        ],
      ],
    },
    {
      type: tagged("@uniqueItems", "{ /** @default 1 */ a?: number }[]"),
      beyondSchema: true,
      refuses: [[[{}, { a: 1 }]]],
    },
    { type: tagged("@uniqueItems", "[number, number]"), accepts: [[1, 2]], refuses: [[[1, 1]]] },
    { type: tagged("@minLength 2", '"a" | "bb" | null'), accepts: ["bb", null], refuses: [["a"]] },
    { type: "{ /** @minimum 1 */ n: number }", refuses: [[{ n: 0 }, "n: expected a number ≥ 1, got 0"]] },
    { type: "/** @minimum 5 @see x */ interface T { /** @param x y */ n: number }", accepts: [{ n: 0 }] },
    {
      type: "{ /** @default 5 */ n: number; /** @default [] */ l?: string[]; /** @default the usual */ s?: string; /** @default [] */ b?: boolean }",
      gives: [[{}, { n: 5, l: [] }]],
    },
    { type: "interface U { /** @default 5 */ n: number } type T = Partial<U>", accepts: [{}] },
    {
      type: "{ /** @minLength 2 @errorMessage Give a name */ name: string; /** @writeOnly @pattern ^\\d+$ */ pin: string }",
      refuses: [
        [{ name: "", pin: "secret" }, "name: Give a name", "pin: expected a string matching ^\\d+$"],
        [{ pin: "1" }, "name: Give a name"],
      ],
    },
    {
      type: "{ /** @deprecated */ old: string }",
      schema: {
        type: "object",
        properties: { old: { type: "string", deprecated: true } },
        required: ["old"],
        additionalProperties: false,
      },
    },
    {
      type: "/** @pattern ^[A-Z]{3}$ */ type Code = string; type T = Record<Code, number>",
      schema: {
        type: "object",
        additionalProperties: { type: "number" },
        propertyNames: { type: "string", pattern: "^[A-Z]{3}$" },
      },
      accepts: [{ EUR: 1 }],
      refuses: [[{ euro: 1 }, 'euro: expected a string matching ^[A-Z]{3}$, got "euro"']],
    },
  ]));

const DECLARATIONS = `
  /** @minimum 1 */ type Qty = number;
  type Again = Qty;
  interface Box<V> { v: V }
  interface Line { qty: Qty; /** @minimum 1 */ own: number; other: string }
  type Id<V> = V;
  type Mutable<V> = { -readonly [K in keyof V]: V[K] };
  type DeepPartial<V> = V extends object ? { [K in keyof V]?: DeepPartial<V[K]> } : V;
  type Item<V> = V extends readonly (infer I)[] ? I : never;
  type Renamed<V> = { [K in keyof V as \`my_\${K & string}\`]: V[K] };
  declare const line: Line;
  declare function count(): Qty;
  class Holder { constructor(public v: Qty) {} }
  namespace Units { /** @minimum 1 */ export type Count = number }
`;

const bare = (n) => n;
const inV = (v) => ({ v });
const inList = (n) => [n];

describe("an alias's tags go wherever it goes", () =>
  testCases(
    [
      ["Qty", bare],
      ["Again", bare],
      ["Units.Count", bare],
      ["Id<Id<Qty>>", bare],
      ["Qty | null", bare],
      ["Qty | string", bare],
      ["NonNullable<Qty | null>", bare],
      ["Exclude<Qty | string, string>", bare],
      ["Extract<Qty | string, number>", bare],
      ['Qty & { __brand: "q" }', bare],
      ['Line["qty"]', bare],
      ['Line["own"]', bare],
      ["Qty[][number]", bare],
      ["[string, Qty][1]", bare],
      ["Item<Qty[]>", bare],
      ["typeof line.qty", bare],
      ["ReturnType<typeof count>", bare],
      ["Awaited<Promise<Promise<Qty>> | Qty>", bare],
      ["Awaited<ReturnType<() => Promise<Box<Qty>>>>", inV],
      ["Awaited<{ then(take: (n: Qty) => void): void }>", bare],
      ["Parameters<(n: Qty) => void>", inList],
      ["Qty[]", inList],
      ["ReadonlyArray<Qty>", inList],
      ["[Qty]", inList],
      ["[first?: Qty]", inList],
      ["[...Qty[]]", inList],
      ["Readonly<[Qty]>", inList],
      ["Box<Qty>", inV],
      ["Holder", inV],
      ["Record<string, Qty>", inV],
      ['Record<"v", Qty>', inV],
      ["Mutable<Readonly<Box<Qty>>>", inV],
      ["Required<Partial<Box<Again>>>", inV],
      ["Box<number> & Box<Qty>", inV],
      ["Partial<Line>", (qty) => ({ qty })],
      ["Renamed<{ qty: Qty; age: number }>", (n) => ({ my_qty: n, my_age: 0 })],
      ["{ [K in keyof Box<Qty> as Uppercase<K & string>]: Box<Qty>[K] }", (V) => ({ V })],
      ["Record<string, Qty> & { v: number }", inV],
      ["{ [key: string]: Qty | string; v: number }", inV],
      ['{\n/** @minimum 1 */\n[K in "v"]: number }', inV],
      ["X<Qty>; interface X<V> { v: V; kids: this[] }", (v) => ({ v: 1, kids: [{ v, kids: [] }] })],
      ["Y<Qty>; interface X { kid?: this } interface Y<V> extends X { v: V }", (v) => ({ v: 1, kid: { v } })],
      ['X; interface X { a?: Qty; v: this["a"] }', inV],
      ["X; class X {\n/** @minimum 1 */\nv = 1 }", inV],
      ["X; class X { constructor(/** @minimum 1 */ public v = 1) {} }", inV],
      ["X; const mark = (...given: unknown[]) => {}; class X { @mark\n/** @minimum 1 */\nv!: number }", inV],
      ["X; class X { get v(): number { return 1 }\n/** @minimum 1 */\nset v(v: number) {} }", inV],
      ["X; class X { get v(): number { return 1 } set v(v: Qty) {} }", inV],
      ["Y; interface X { v: Qty[] } interface Y extends X { v: number[] }", (n) => ({ v: [n] })],
      ["Y; interface X { v: string | Qty } interface Y extends X { v: number }", inV],
      [
        "Y; interface X { v: { in: Box<Qty> } | null } interface Y extends X { v: { in: { v: number }; z?: 1 } | null }",
        (v) => ({ v: { in: { v } } }),
      ],
      ["Partial<Line>", (own) => ({ own })],
      ['Pick<Line, "own">', (own) => ({ own })],
      ['Omit<Line, "own" | "other">', (qty) => ({ qty })],
      ["DeepPartial<{ lines: Line[] }>", (qty) => ({ lines: [{ qty }] })],
      ["Partial<Renamed<Line>>", (n) => ({ my_own: n })],
      ["Partial<typeof line>", (qty) => ({ qty })],
      ['import("./far").Far', bare],
      ['import("package").Packaged[]', inList],
    ].map(([type, place]) => ({
      name: type,
      type: `type T = ${type}; ${DECLARATIONS}`,
      files: {
        "far.ts": "/** @minimum 1 */ export type Far = number",
        "node_modules/package/index.d.ts": "/** @minimum 1 */ export type Packaged = number",
      },
      accepts: [place(1)],
      refuses: [[place(0)]],
    })),
  ));

test("@writeOnly is not lost either", () => {
  const { validate } = subject("/** @writeOnly */ type Code = `p${string}`; type T = Parameters<(code: Code) => void>");
  expect(validate(["x"]).errors[0].message).toBe("expected a string matching ^p[\\s\\S]*$");
  expect(errorsOf("{ pin: string; /** @writeOnly */\n }")[0].message).toMatch(/^NOLA2012/);
});

test("a comment that ends the line of another declaration is an error for the next one too", () => {
  expect(errorsOf("type A = string; /** @minimum 1 */\ntype T = number")[0].at).toBe("@minimum 1");
});

describe("tags beside each other", () =>
  testCases([
    {
      type: `type T = [Box<Qty>, Box<number>]; ${DECLARATIONS}`,
      accepts: [[{ v: 1 }, { v: 0 }]],
      refuses: [[[{ v: 0 }, { v: 0 }], "[0].v: expected a number ≥ 1, got 0"]],
    },
    {
      type: `type T = { /** @maximum 5 */ v: Qty }; ${DECLARATIONS}`,
      accepts: [{ v: 5 }],
      refuses: [[{ v: 0 }], [{ v: 6 }]],
    },
    {
      type: '/** @format email */ type Email = string; type T = Email | "none"',
      accepts: ["none", "a@b.c"],
      refuses: [["other"]],
    },
    {
      type: "/** @minimum 5 */ type A = number; /** @maximum 1 */ type B = number; type T = A | B",
      accepts: [0, 6],
      refuses: [[3]],
    },
  ]));

describe("a faulty tag is NOLA2012, at the tag", () => {
  test.each([
    ["@minLength 1", "{ a: 1 }", "applies to strings, not to objects"],
    ["@minimum 1", "boolean", "not to booleans"],
    ["@minimum 1", "Date", "not to a Date"],
    ["@minimum 1", "string | number", "not to strings and numbers"],
    ["@minimum 1", "Prob", "not to a decision type"],
    ["@minimum", "number", "needs a finite number"],
    ["@minimum Infinity", "number", "needs a finite number"],
    ["@minLength 1.5", "string", "needs a whole number"],
    ["@multipleOf 0", "number", "above 0"],
    ["@pattern (", "string", "needs a regular expression"],
    ["@integer yes", "number", "takes no value"],
    ["@uniqueItems id", "1[]", "takes no value"],
    ["@format phone", "string", "needs one of these formats"],
    ["@minlength 1", "string", "Write @minLength"],
    ["@minLenght 3", "string", "Write @minLength"],
    ["@positive", "number", "Write @exclusiveMinimum 0"],
    ["@min 1", "string", "applies to numbers, not to strings"],
    ["@minLength 1", "number[]", "not to lists of numbers"],
  ])("%s on %s", (tag, type, reason) => {
    const [error, ...others] = errorsOf(`interface T { /** ${tag} */ a: ${type} }`);
    expect(error.message).toMatch(/^NOLA2012: /);
    expect(error.message).toContain(reason);
    expect(error.at).toBe(tag);
    expect(others).toEqual([]);
  });

  test("a repeated tag, in another file", () => {
    const errors = errorsOf('import("./far").Far', {
      files: { "far.ts": "/** @minimum 1 @minimum 2 */ export type Far = number" },
    });
    expect(errors).toEqual([
      { file: "far.ts", at: "@minimum 2", message: "NOLA2012: @minimum is repeated. Keep one." },
    ]);
  });

  test("in a package it is skipped, with a printed warning", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const files = {
      "node_modules/package/index.d.ts":
        "export interface P { /** @format phone @minLength 2 */ a: string; /** @default 1 */ b?: number }",
    };
    const { validate } = subject('import("package").P', { files });
    expect(warn.mock.calls[0][0]).toMatch(/index\.d\.ts:1:\d+ - warning NOLA2012: @format/);
    warn.mockRestore();
    expect(validate({ a: "ab" }).value).toEqual({ a: "ab" });
    expect(validate({ a: "a" }).ok).toBe(false);
  });

  test("a repeated @errorMessage", () => {
    expect(errorsOf("{ /** @minLength 1 @errorMessage A @maxLength 3 @errorMessage B */ a: string }")[0].at).toBe(
      "@errorMessage B",
    );
  });

  test("a default that is nearly a value gets a printed hint, and other tools' tags get none", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    subject(
      '{ /** @see x @example 1 @email a@b.c @default the usual */ a: string; /** @default open */ c: "open" | "done" }',
    );
    const hints = warn.mock.calls.map(([text]) => text.replace(/.*NOLA2012: /, ""));
    warn.mockRestore();
    expect(hints).toEqual(["@default open is not a literal of a valid value. The tag is skipped."]);
  });

  test("a type that no call uses raises nothing", () => {
    expect(errorsOf("interface Unused { /** @minimum x */ a: Map<1, 1> } type T = string")).toEqual([]);
  });
});

test("CRLF and a BOM change nothing", () => {
  const source = "/**\n * Two\n * lines.\n * @pattern ^a$\n * @errorMessage No\n */\nexport type Far = string;\n";
  const [clean, saved] = [source, `\uFEFF${source.replaceAll("\n", "\r\n")}`].map((text) =>
    subject('import("./far").Far', { files: { "far.ts": text } }),
  );
  expect(saved.schema).toEqual(clean.schema);
  expect(saved.schema).toEqual({ type: "string", pattern: "^a$", description: "Two\nlines." });
  expect(saved.validate("b").errors).toEqual([{ path: "", message: "No", code: "pattern", expected: "^a$" }]);
});

testCases([
  {
    type: "/** @minProperties 1 @maxProperties 2 */ type T = Record<string, number>",
    accepts: [{ a: 1 }, { a: 1, b: 2 }],
    refuses: [
      [{}, "expected at least 1 property, got 0"],
      [{ a: 1, b: 2, c: 3 }, "expected at most 2 properties, got 3"],
    ],
    schema: { type: "object", additionalProperties: { type: "number" }, minProperties: 1, maxProperties: 2 },
  },
  {
    type: `/** @minProperties 1 */ type Patch = Partial<{ a: 1; b: 2 }>; interface Box<V> { v: V }
      interface Holder { /** @maxProperties 0 */ none?: { a?: 1 } | null }
      type T = Readonly<Box<Patch[]> & Holder>`,
    accepts: [{ v: [{ b: 2 }], none: {} }],
    refuses: [
      [
        { v: [{ c: 1 }], none: { a: 1 } },
        "v[0]: expected at least 1 property, got 0",
        "none: expected at most 0 properties, got 1",
      ],
    ],
  },
]);
