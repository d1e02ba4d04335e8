import { describe, expect, test } from "vitest";
import { validate } from "../../runtime-min/index.js";
import { subject } from "../support/compile.js";
import { testCases } from "../support/judge.js";

const many = Array.from({ length: 12 }, (_, index) => `{ kind: "k${index}"; v${index}: number }`).join(" | ");

describe("tagged unions", () =>
  testCases([
    {
      type: '{ kind: "a"; x: number } | { kind: "b" | "c"; y: string }',
      gives: [
        [
          { kind: "c", y: "", x: 1 },
          { kind: "c", y: "" },
        ],
      ],
      refuses: [
        [{ kind: "a", x: "" }, "x: expected number, got string"],
        [{ kind: "z" }, "kind: expected one of: a, b, c"],
        [{}, "kind: required"],
        ["a", "expected object, got string"],
      ],
    },
    {
      type: "{ ok: true; v: number } | { ok: false; e: string } | null",
      accepts: [null, { ok: false, e: "" }],
      refuses: [[{ ok: true }, "v: required"]],
    },
    {
      type: many,
      accepts: [
        { kind: "k0", v0: 1 },
        { kind: "k11", v11: 1 },
      ],
      refuses: [[{ kind: "k10" }, "v10: required"], [{ kind: "k12" }], [{ kind: 1 }]],
    },
    {
      type: '{ k: "a"; s: 1; x: string } | { k: "a"; s: 2; y: string } | { k: "b" }',
      accepts: [{ k: "a", s: 2, y: "" }, { k: "b" }],
      refuses: [
        [{ k: "a", s: 2 }, "y: required"],
        [{ k: "a", s: 3 }, "s: expected one of: 1, 2"],
      ],
    },
  ]));

describe("other unions", () =>
  testCases([
    {
      type: "{ a: 1 } | { a: 1; b: 2 }",
      gives: [
        [
          { a: 1, b: 2, c: 3 },
          { a: 1, b: 2 },
        ],
        [{ a: 1, b: 3 }, { a: 1 }],
      ],
    },
    {
      type: "{ mail: string } | { phone: string }",
      gives: [
        [{ phone: "1", junk: 0 }, { phone: "1" }],
        [
          { mail: "", phone: "" },
          { mail: "", phone: "" },
        ],
      ],
      refuses: [[{}, "expected one of: { mail }, { phone }"]],
    },
    {
      type: "{ in: { a: 1 }[] } | { in: { b: 1 }[] }",
      gives: [[{ in: [{ a: 1, b: 1, c: 1 }] }, { in: [{ a: 1, b: 1 }] }]],
    },
    {
      type: "{ owner: { id: number } | null } | string | null",
      accepts: [null, { owner: null }, ""],
      refuses: [[7], [{ owner: {} }]],
    },
    {
      type: "({ card: string } | { iban: string }) & { cents: number }",
      accepts: [{ iban: "x", cents: 5 }],
      refuses: [[{ cents: 5 }], [{ card: "x" }]],
    },
    {
      type: "{ a: string; b?: never } | { b: string; a?: never }",
      accepts: [{ a: "" }, { b: "" }],
      refuses: [[{ a: "", b: "" }]],
    },
  ]));

describe("recursion", () => {
  testCases([
    {
      type: "interface T { next?: T }",
      schema: {
        $ref: "#/$defs/T",
        $defs: {
          T: { type: "object", properties: { next: { $ref: "#/$defs/T" } }, required: [], additionalProperties: false },
        },
      },
      refuses: [[{ next: { next: 1 } }, "next.next: expected object, got number"]],
    },
    {
      type: "interface Chain<V> { item: V; rest?: Chain<V> } interface T extends Chain<boolean> { label: string }",
      accepts: [{ item: true, rest: { item: false }, label: "a" }],
      refuses: [[{ label: "a", item: true, rest: { item: 0 } }, "rest.item: expected boolean, got number"]],
    },
    {
      type: "type T = { file: string } | { dir: string; entries: T[] }",
      accepts: [{ dir: "a", entries: [{ dir: "b", entries: [{ file: "c" }] }] }],
      refuses: [[{ dir: "a", entries: [{ file: 3 }] }]],
    },
    {
      type: "type T = string | number | boolean | null | T[] | { [key: string]: T }",
      accepts: [{ a: [1, null, { b: "" }] }],
      refuses: [[{ a: [Number.NaN] }]],
    },
    {
      type: 'type U = { k: "a"; next: U | { k: "c" } } | { k: "b" }; type T = U[]',
      accepts: [[{ k: "a", next: { k: "a", next: { k: "c" } } }]],
      refuses: [[[{ k: "a", next: { k: "d" } }], "[0].next.k: expected one of: a, b, c"]],
    },
    {
      type: 'interface Base { type: T["type"] } interface A extends Base { type: "a" } interface B extends Base { type: "b"; in: T } type T = A | B',
      accepts: [{ type: "b", in: { type: "a" } }],
      refuses: [[{ type: "b", in: { type: "c" } }, "in.type: expected one of: a, b"]],
    },
    {
      type: "interface A { b: B | null } interface B { a: A[] } type T = A",
      accepts: [{ b: { a: [{ b: null }] } }],
      refuses: [[{ b: { a: [{}] } }, "b.a[0].b: required"]],
    },
    {
      type: "type Deep<V> = V extends object ? { [K in keyof V]?: Deep<V[K]> } : V; interface N { n: number; kids: N[] } type T = Deep<N>",
      accepts: [{ kids: [{ kids: [] }, { n: 1 }] }],
      refuses: [[{ kids: [{ n: "" }] }, "kids[0].n: expected number, got string"]],
    },
    {
      type: "type T = { k?: T; a?: string } | { k?: T; b?: number }",
      gives: [[{ k: { a: "", b: 1, c: 1 } }, { k: { a: "", b: 1 } }]],
      refuses: [[{ k: { a: 1, b: "" } }], [{ k: {}, a: 1 }, "a: expected string, got number"]],
    },
  ]);

  test("types of one name get an entry each under $defs", () => {
    const { schema, validate } = subject(
      `import type { Item as Far } from "./models/tree";
       namespace A { export interface Item { a: Item[] } } namespace B { export interface Item { b: Item[] } }
       type T = [A.Item, B.Item, Far]`,
      { files: { "models/tree.ts": "export interface Item { far: Item[] }" } },
    );
    expect(Object.keys(schema.$defs)).toEqual(["Item", "Item_2", "models/tree#Item"]);
    expect(schema.prefixItems[2]).toEqual({ $ref: "#/$defs/models~1tree%23Item" });
    expect(validate([{ a: [] }, { b: [{ b: [] }] }, { far: [] }]).ok).toBe(true);
    expect(validate([{ a: [] }, { b: [{ a: [] }] }, { far: [] }]).ok).toBe(false);
  });

  test("a declared key __proto__ is an own key, and changes no prototype", () => {
    for (const type of [
      "{ __proto__: { a: 1 } }",
      "Record<string, { a: 1 }>",
      "{ a?: 1; b?: 1; c?: 1; d?: 1; __proto__?: { a: 1 } }",
    ]) {
      const { validate, stringify } = subject(type);
      const { value } = validate(JSON.parse('{"__proto__":{"a":1}}'));
      expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
      expect(stringify(value)).toBe('{"__proto__":{"a":1}}');
    }
    const { schema, validate } = subject("{ __proto__: 1 }");
    expect(Object.keys(schema.properties)).toEqual(["__proto__"]);
    expect(validate({}).errors).toEqual([{ path: "__proto__", message: "required", code: "required" }]);
  });
});

describe("a loose member swallows no bad data", () =>
  testCases([
    {
      type: "{ q?: string } | { ids: string[] }",
      accepts: [{}, { q: "a" }, { ids: ["a"] }, { q: "a", ids: [] }],
      gives: [[{ other: 1 }, {}]],
      refuses: [
        [{ ids: [1] }, "ids[0]: expected string, got number"],
        [{ q: "a", ids: [1] }, "ids[0]: expected string, got number"],
        [{ q: 1, ids: [] }, "q: expected string, got number"],
      ],
    },
    {
      type: '{ /** @default "all" */ q?: string } | { ids: string[]; limit: number }',
      accepts: [{ ids: [], limit: 1 }],
      refuses: [[{ ids: [] }, "expected one of: { q }, { ids, limit }"]],
    },
    {
      type: "{ id: number } | { id: number; qty: number } | { id: number; kind: 'gift'; note: string }",
      gives: [[{ id: 1, kind: "other", note: 5 }, { id: 1 }]],
      refuses: [
        [{ id: 1, qty: "2" }, "qty: expected number, got string"],
        [{ id: 1, kind: "gift", note: 5 }, "note: expected string, got number"],
      ],
    },
    {
      type: "{ where: { q?: string } } | { where: { ids: string[] } }",
      refuses: [[{ where: { ids: [1] } }, "where.ids[0]: expected string, got number"]],
    },
    {
      type: "{ q?: string }[] | { ids: string[] }[]",
      refuses: [[[{ ids: [1] }], "[0].ids[0]: expected string, got number"]],
    },
    { type: "{ q?: string } | Record<string, number>", refuses: [[{ n: "1" }, "n: expected number, got string"]] },
    { type: "{ q: string } | Record<string, number>", gives: [[{ q: "a", junk: true }, { q: "a" }]] },
    {
      type: '{ kind?: "text"; body?: string } | { kind: "image"; url: string }',
      accepts: [{}, { body: "a" }, { kind: "image", url: "a" }],
      refuses: [
        [{ body: 1 }, "body: expected string, got number"],
        [{ kind: "image" }, "url: required"],
        [{ url: "a" }, "kind: required"],
        [{ kind: "video" }, "kind: expected one of: text, image"],
      ],
    },
    {
      type: '{ /** @default "a" */ k: "a"; n: number } | { k: "b" } | { k?: undefined; s: string }',
      accepts: [{ k: "b" }, { s: "" }],
      gives: [[{ n: 1 }, { k: "a", n: 1 }]],
    },
  ]));

describe("the one member of a value's kind reports", () =>
  testCases([
    {
      type: '/** @format email */ type Email = string; type T = "" | Email',
      accepts: [""],
      refuses: [
        ["x", 'expected a valid email, got "x"'],
        [1, 'expected one of: "", Email'],
      ],
    },
    {
      type: "/** @minimum 2 */ type T = 1 | 2 | 3",
      refuses: [
        [1, "expected a number ≥ 2, got 1"],
        [4, "expected one of: 1, 2, 3"],
      ],
    },
    {
      type: "interface Cat { lives: number } interface Dog { name: string } type T = Cat[] | Dog[]",
      refuses: [[[1], "expected one of: Cat[], Dog[]"]],
    },
    {
      type: 'string | string[] | { k: "a"; n: number } | { k: "b" }',
      refuses: [
        [[1], "[0]: expected string, got number"],
        [{ k: "a" }, "n: required"],
      ],
    },
    { type: "{ a: string } | { a: number }", refuses: [[{}, "expected one of: { a: string }, { a: number }"]] },
    { type: '"now" | Date | string', accepts: ["now", "x"], gives: [["1970-01-01T00:00:00Z", new Date(0)]] },
    { type: '1 | "1"', refuses: [[2, 'expected one of: 1, "1"']] },
    {
      type: "Date | { at: Date }",
      accepts: [new Date(0), { at: new Date(0) }],
      refuses: [["x", 'expected a valid date-time, got "x"']],
    },
    {
      type: '{ /** @errorMessage Pick */ size: "" | "s" }',
      accepts: [{ size: "" }],
      refuses: [[{ size: "m" }, "size: Pick"]],
    },
  ]));

test("a claim at each level of a deep value is settled in one pass", () => {
  const operations = subject("type T = { next: T } | { n: number }");
  let reads = 0;
  const counted = (next) => ({
    n: 1,
    get next() {
      reads++;
      return next;
    },
  });
  const value = Array.from({ length: 500 }).reduce(counted, { n: "1" });
  for (const check of [operations.validate, (input) => validate(operations.type, input, {})]) {
    reads = 0;
    expect(check(value).errors).toMatchObject([{ path: Array(500).fill("next").join(".") }]);
    expect(reads).toBeLessThan(500 * 60);
  }
});

testCases([
  {
    type: '{ /** @errorMessage Choose a kind */ kind: "a"; a: number } | { kind: "b"; b: number }',
    refuses: [
      [{ kind: "a" }, "a: required"],
      [{ kind: "c" }, "kind: Choose a kind"],
    ],
  },
  {
    type: "/** @maxProperties 1 */ type T = { a: 1 } | { b: 1 }",
    accepts: [{ a: 1 }],
    refuses: [[{ a: 1, b: 1 }, "expected at most 1 property, got 2"]],
  },
]);
