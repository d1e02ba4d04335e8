import { describe } from "vitest";
import { testCases } from "../support/judge.js";

const string = { type: "string" };
const number = { type: "number" };
const object = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

describe("primitives and literals", () =>
  testCases([
    {
      type: "string",
      schema: string,
      accepts: ["", "a"],
      refuses: [
        [1, "expected string, got number"],
        [null, "not nullable"],
        [undefined, "required"],
      ],
    },
    {
      type: "number",
      schema: number,
      accepts: [0, -0, 1.5],
      refuses: [
        [Number.NaN, "expected number, got NaN"],
        [JSON.parse("1e999"), "expected number, got Infinity"],
        ["1"],
      ],
    },
    {
      type: "boolean",
      schema: { type: "boolean" },
      accepts: [true, false],
      refuses: [[0, "expected boolean, got number"]],
    },
    { type: "null", schema: { type: "null" }, accepts: [null], refuses: [[0], [undefined, "required"]] },
    {
      type: '"b" | "a"',
      schema: { type: "string", enum: ["b", "a"] },
      accepts: ["a"],
      refuses: [["c", "expected one of: b, a"]],
    },
    { type: '"a"', schema: { type: "string", enum: ["a"] }, accepts: ["a"], refuses: [["b"]] },
    {
      type: "2 | 1",
      schema: { anyOf: [{ const: 2 }, { const: 1 }] },
      accepts: [1, 2],
      refuses: [[3, "expected one of: 2, 1"]],
    },
    { type: "true", schema: { const: true }, accepts: [true], refuses: [[false]] },
    { type: "-0.5 | 4", accepts: [-0.5, 4], refuses: [[0.5]] },
    {
      type: "enum T { Left = -2, Right }",
      schema: { anyOf: [{ const: -2 }, { const: -1 }] },
      accepts: [-2, -1],
      refuses: [[0], ["Left"]],
    },
    {
      type: 'enum T { Small = "8 oz" }',
      schema: { type: "string", enum: ["8 oz"] },
      accepts: ["8 oz"],
      refuses: [[8], ["Small"]],
    },
    { type: "enum T { A = 1 << 2, B = A | 1, C = `c${'d'}` }", accepts: [4, 5, "cd"], refuses: [[1]] },
    {
      type: '"north" | "south" | "east" | "west" | "up" | "down" | "in" | "out" | ""',
      accepts: ["north", "south", "east", "west", "up", "down", "in", "out", ""],
      refuses: [["nouth"], ["u"], [5], [["up"]]],
    },
    {
      type: "string | null",
      schema: { anyOf: [string, { type: "null" }] },
      accepts: [null, "a"],
      refuses: [[1, "expected string, got number"]],
    },
    {
      type: "number | string",
      schema: { anyOf: [number, string] },
      accepts: [1, "a"],
      refuses: [[true, "expected one of: number, string"]],
    },
    {
      type: 'declare const mark: unique symbol; type T = string & { [mark]: "A" }',
      schema: string,
      accepts: ["a"],
      refuses: [[1]],
    },
    { type: 'number & { __brand: "B" }', schema: number, accepts: [1], refuses: [["a"]] },
  ]));

describe("template literals", () =>
  testCases([
    { type: "`${number}rem`", accepts: ["-1.25rem", "2e3rem", ".5rem"], refuses: [["rem"], ["NaNrem"], ["1rem "]] },
    { type: "`id.${string}`", accepts: ["id.", "id.a\nb"], refuses: [["idx"], ["xid."]] },
    { type: "`a${string}` & `${string}z`", accepts: ["az", "abz"], refuses: [["ab"], ["bz"]] },
    { type: "`${number}x${number}` | `#${string}`", accepts: ["1x2", "#"], refuses: [["1x"], ["x"]] },
    {
      type: 'enum Side { N = "north", S = "south" } type T = [value: `${Side}`, key: keyof typeof Side]',
      accepts: [["north", "S"]],
      refuses: [[["N", "S"], "[0]: expected one of: north, south"]],
    },
  ]));

describe("arrays and tuples", () =>
  testCases([
    {
      type: "ReadonlyArray<string>",
      schema: { type: "array", items: string },
      accepts: [[], ["a"]],
      refuses: [
        [{ length: 0 }, "expected array, got object"],
        [[1, "a", null], "[0]: expected string, got number", "[2]: not nullable"],
        [new Array(1), "[0]: required"],
      ],
    },
    {
      type: "[string, number?]",
      schema: { type: "array", prefixItems: [string, number], items: false, minItems: 1, maxItems: 2 },
      accepts: [["a"], ["a", 1]],
      refuses: [
        [[], "expected at least 1 item, got 0"],
        [["a", 1, 2], "expected at most 2 items, got 3"],
        [["a", "b"], "[1]: expected number, got string"],
      ],
    },
    {
      type: "[string, ...number[]]",
      schema: { type: "array", prefixItems: [string], items: number, minItems: 1 },
      accepts: [["a"], ["a", 1, 2]],
      refuses: [[["a", 1, "b"], "[2]: expected number, got string"]],
    },
    {
      type: "[boolean, ...number[], string]",
      beyondSchema: true,
      accepts: [
        [true, "a"],
        [true, 1, "a"],
      ],
      refuses: [[[true, 1], "[1]: expected string, got number"], [[true, "a", "a"]]],
    },
    { type: "[]", accepts: [[]], refuses: [[[1]]] },
    { type: "(string | undefined)[]", accepts: [["a", undefined]], refuses: [[[null]]] },
    {
      type: "[boolean, boolean] | string[] | [boolean, boolean][]",
      accepts: [[], ["a"], [[true, false]], [true, true]],
      refuses: [[[true]], [["a", true]]],
    },
    {
      type: "string[] | number[]",
      accepts: [[], [1]],
      refuses: [[[true], "expected one of: string[], number[]"], [[1, "a"]]],
    },
    { type: "number[] & { length: 2 }", accepts: [[1, 2]], refuses: [[[], "expected at least 2 items, got 0"]] },
    { type: "interface T extends Array<number> {}", accepts: [[1]], refuses: [[["a"]]] },
  ]));

describe("objects", () =>
  testCases([
    {
      type: "interface T { b: string; a?: number; c: string | null; d: string | undefined }",
      schema: object({ b: string, a: number, c: { anyOf: [string, { type: "null" }] }, d: string }, ["b", "c"]),
      gives: [
        [
          { b: "", c: null, x: 1, a: undefined },
          { b: "", c: null },
        ],
      ],
      refuses: [
        [{ a: null }, "b: required", "a: not nullable", "c: required"],
        [[], "expected object, got array"],
        [() => 1, "expected object, got function"],
      ],
    },
    { type: "class T { id = 0; name?: string }", schema: object({ id: number, name: string }, ["id"]) },
    { type: "interface A { a: string } interface T extends A { b: number }", schema: object({ a: string, b: number }) },
    { type: "{ a: string } & { b: number }", schema: object({ a: string, b: number }) },
    { type: "Partial<{ a: string; b: number }>", schema: object({ a: string, b: number }, []) },
    { type: 'Pick<{ a: string; b: number; c: 1 }, "a" | "b">', schema: object({ a: string, b: number }) },
    { type: "interface Box<V> { v: V } type T = Box<number>", schema: object({ v: number }) },
    { type: 'type Un<V> = V extends (infer I)[] ? I : never; type T = Un<{ a: string[] }["a"]>', schema: string },
    {
      type: "{ a: string; b?: never }",
      accepts: [{ a: "" }],
      refuses: [[{ a: "", b: 1 }, "b: expected no value, got number"]],
    },
    {
      type: "{ u: unknown }",
      schema: object({ u: {} }),
      accepts: [{ u: null }, { u: { deep: [1] } }, { u: undefined }],
      refuses: [[{}, "u: required"]],
    },
    {
      type: "{ a: {}; b: object }",
      accepts: [
        { a: 0, b: [1] },
        { a: { x: 1 }, b: { y: 2 } },
      ],
      refuses: [[{ a: null, b: {} }], [{ a: 1, b: "text" }]],
    },
    {
      type: "{ quiet?: boolean }",
      accepts: [{}],
      refuses: [[[]], [[4]], ["text"], [new Map(), "expected object, got Map"], [new Date(0)]],
    },
    { type: "{ length: number }", accepts: [{ length: 1 }], refuses: [[[]], [[4]], ["text"]] },
    { type: "{ name: string }", refuses: [[function named() {}]] },
    { type: "{ 0: string }", accepts: [{ 0: "a" }], refuses: [["a"], [["a"]]] },
    {
      type: "{ constructor?: string; valueOf: unknown }",
      gives: [],
      refuses: [[{}, "valueOf: required"]],
      accepts: [{ valueOf: 1 }],
    },
    {
      type: "{ a: number }",
      gives: [
        [Object.create({ a: 1 }), { a: 1 }],
        [
          {
            get a() {
              return 2;
            },
          },
          { a: 2 },
        ],
      ],
    },
    {
      type: "{ a?: string }",
      compilerOptions: { exactOptionalPropertyTypes: true },
      accepts: [{}],
      refuses: [[{ a: undefined }, "a: expected string, got undefined"]],
    },
    {
      name: "an explicit undefined, for each kind of optional member",
      type: 'interface T { e?: "x" | "y"; n?: number | null; u?: string | 1[]; t?: { k: 1 } | { k: 2 }; self?: T; toString?: 1 }',
      compilerOptions: { exactOptionalPropertyTypes: true },
      accepts: [{}],
      refuses: [
        [{ e: undefined }, "e: expected one of: x, y"],
        [{ n: undefined }, "n: expected number, got undefined"],
        [{ u: undefined }, "u: expected one of: string, 1[]"],
        [{ t: undefined }, "t: expected object, got undefined"],
        [{ self: undefined }, "self: expected object, got undefined"],
        [{ toString: undefined }, "toString: expected one of: 1"],
      ],
    },
    {
      type: "{ a?: string | undefined }",
      compilerOptions: { exactOptionalPropertyTypes: true },
      gives: [[{ a: undefined }, {}]],
    },
    {
      name: "an object with many optional members",
      type: `{ id: 1; ${[..."abcdefghijklmnopq"].map((key) => `${key}?: number;`).join(" ")} toString?: 1; /** @default 2 */ z?: number }`,
      gives: [
        [
          { q: 1, junk: 1, id: 1, a: 2 },
          { id: 1, a: 2, q: 1, z: 2 },
        ],
        [Object.create({ id: 1, b: 3 }), { id: 1, b: 3, z: 2 }],
      ],
      refuses: [[{ id: 1, q: "", a: null }, "a: not nullable", "q: expected number, got string"]],
    },
    {
      name: "many optional members, one of them hidden",
      type: `{ ${[..."abcdefghijklmnopq"].map((key) => `${key}?: number;`).join(" ")} }`,
      beyondSchema: true,
      refuses: [[Object.defineProperty({}, "c", { value: "" }), "c: expected number, got string"]],
    },
    { type: "{ a?: 1; b?: 1; c?: 1; d?: 1; e: 1; f?: 1 }", accepts: [{ e: 1 }, { a: 1, d: 1, e: 1, f: 1 }] },
    {
      type: "interface Map { zoom: number } interface Date { day: number } interface T { m: Map; d: Date }",
      accepts: [{ m: { zoom: 1 }, d: { day: 1 } }],
      refuses: [[{ m: { zoom: 1 }, d: new Date(0) }, "d.day: required"]],
    },
    {
      type: String.raw`{ '5" disk': 1; "c:\\x": 1; "a\nb": 1; "${"$"}{x}": 1; "": 1; "*/": 1; "é": 1; "</script>": 1 }`,
      accepts: [{ '5" disk': 1, "c:\\x": 1, "a\nb": 1, "${x}": 1, "": 1, "*/": 1, é: 1, "</script>": 1 }],
      refuses: [
        [
          { "c:\\x": 1, "${x}": 1, "*/": 1, "</script>": 1 },
          '["5\\" disk"]: required',
          '["a\\nb"]: required',
          '[""]: required',
          "é: required",
        ],
      ],
    },
    {
      type: "/** A person. */ interface T { /** Their name. */ name: string }",
      schema: { ...object({ name: { ...string, description: "Their name." } }), description: "A person." },
    },
  ]));

describe("records", () =>
  testCases([
    {
      type: "Record<string, number>",
      schema: { type: "object", additionalProperties: number },
      accepts: [{}, { a: 1, toString: 2 }],
      refuses: [
        [[]],
        [[4]],
        ["text"],
        [new Map()],
        [Promise.resolve()],
        [{ "b c": "x" }, '["b c"]: expected number, got string'],
      ],
    },
    { type: "Record<number, string>", accepts: [{ 1: "a", "-2.5": "b" }], refuses: [[{ a: "a" }], [{ "01": "a" }]] },
    { type: 'Record<"a" | "b", number>', schema: object({ a: number, b: number }) },
    { type: "{ [key: `x-${string}`]: number }", accepts: [{ "x-a": 1 }], refuses: [[{ y: 1 }], [{ "x-a": "" }]] },
    {
      type: "{ id: number; [key: string]: number | string }",
      accepts: [{ id: 1, a: "" }],
      refuses: [[{ id: "" }], [{ id: 1, a: true }]],
    },
    {
      type: "{ id: number; [key: `x-${string}`]: string }",
      gives: [
        [
          { id: 1, "x-a": "", y: 1 },
          { id: 1, "x-a": "" },
        ],
      ],
      refuses: [[{ id: 1, "x-a": 1 }]],
    },
    {
      type: "{ [key: `a${string}`]: { x: 1 }; [key: `${string}z`]: { y: 1 } }",
      beyondSchema: true,
      gives: [
        [
          { az: { x: 1, y: 1, j: 1 }, a: { x: 1, y: 1 } },
          { az: { x: 1, y: 1 }, a: { x: 1 } },
        ],
      ],
      refuses: [
        [{ az: { x: 1 } }, "az.y: required"],
        [{ b: 1 }, "b: unknown key"],
      ],
    },
    {
      type: "{ [key: `x-${string}`]: never; [key: string]: string }",
      accepts: [{ a: "" }],
      refuses: [[{ "x-a": "" }]],
    },
    {
      type: "{ a: 1; [key: `x-${string}`]: never }",
      gives: [[{ a: 1, junk: 1 }, { a: 1 }]],
      refuses: [[{ a: 1, "x-a": 1 }]],
    },
    { type: "Record<string, never>", accepts: [{}], refuses: [[{ a: 1 }]] },
    { type: "Record<string, unknown>", accepts: [{ a: [1], b: null }] },
  ]));

describe("Date", () =>
  testCases([
    {
      type: "Date",
      schema: { type: "string", format: "date-time" },
      accepts: [new Date(5)],
      gives: [
        ["2016-12-31T23:59:60Z", new Date("2017-01-01T00:00:00Z")],
        ["2020-02-29T08:00:00.5+01:30", new Date("2020-02-29T06:30:00.500Z")],
      ],
      refuses: [
        ["2100-02-29T08:00:00Z", 'expected a valid date-time, got "2100-02-29T08:00:00Z"'],
        ["2020-01-01T08:00:00"],
        [new Date(Number.NaN), "expected Date, got Invalid Date"],
        [5, "expected Date, got number"],
      ],
    },
    {
      type: "{ at: Date | null; or: Date | number }[]",
      gives: [[[{ at: "1970-01-01T00:00:00Z", or: 1 }], [{ at: new Date(0), or: 1 }]]],
    },
  ]));
