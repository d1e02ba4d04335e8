import { describe, expect, test } from "vitest";
import { IMPORT, run, subject } from "../support/compile.js";
import { judge, testCases } from "../support/judge.js";

const MODEL = `
  /** @format email */ type Email = string;
  /** @format uuid */ type Uuid = string;
  interface User { /** @minimum 1 */ age: number; /** @maxItems 1 */ emails: Email[] }`;
const USER = {
  accepts: [{ age: 1, emails: ["a@b.c"] }],
  refuses: [
    [{ age: 0, emails: [] }, "age: expected a number ≥ 1, got 0"],
    [
      { age: 1, emails: ["a", "a@b.c"] },
      "emails: expected at most 1 item, got 2",
      'emails[0]: expected a valid email, got "a"',
    ],
  ],
};

describe("tags survive what the checker computes", () =>
  testCases(
    [
      { type: "type Same<V> = [V] extends [unknown] ? V : never; type T = Same<User>", ...USER },
      { type: 'interface Repo { get(): User } type T = ReturnType<Repo["get"]>', ...USER },
      { type: "declare function load(): Promise<User>; type T = Awaited<ReturnType<typeof load>>", ...USER },
      {
        type: "type Deep<V> = { [K in keyof V]?: V[K] extends (infer I)[] ? Deep<I>[] : Deep<V[K]> }; type T = Deep<User>",
        ...USER,
      },
      { type: "type T = NoInfer<User>", ...USER },
      {
        type: "type Which<V> = readonly V[] extends unknown[] ? Uuid : Email; type T = Which<1>",
        schema: { type: "string", format: "email" },
      },
      {
        type: "type T = { [K in keyof User as `user_${K}`]: User[K] | null }",
        refuses: [[{ user_age: 0, user_emails: null }, "user_age: expected a number ≥ 1, got 0"]],
      },
      {
        type: 'type Text<V> = { [K in keyof V]: string }; type T = Text<Pick<User, "age">>',
        accepts: [{ age: "" }],
      },
      {
        type: 'type T = ({ k: "a" } | { k: "b"; n: number }) & { k: "b" }',
        accepts: [{ k: "b", n: 1 }],
        refuses: [[{ k: "a" }], [1]],
      },
      { type: "type T = Lowercase<string>", accepts: ["zoë 1"], refuses: [["Zoë"], ["zoË"]] },
      {
        type: "type Wire<X> = X extends Date ? string : X extends (infer E)[] ? Wire<E>[] : X; type Stamps = Date | Stamps[]; type T = Wire<Stamps>",
        accepts: ["a", ["a", ["b"]]],
        refuses: [[[[1]]]],
      },
      {
        type: "type T = { by: string | User } & { by: User }",
        refuses: [[{ by: "u1" }, "by: expected object, got string"]],
      },
      {
        type: "type T = Record<string, { a: string }> & { x: { b: number } }",
        accepts: [{ x: { a: "k", b: 1 } }],
        refuses: [[{ x: { b: 1 } }, "x.a: required"]],
      },
      {
        type: "type T = { [key: string]: T } & { note?: { n?: User } }",
        accepts: [{ a: { b: { note: {} } } }],
        refuses: [[{ a: { note: 1 } }, "a.note: expected object, got number"]],
      },
    ].map((own) => ({ ...own, name: own.type, type: `${own.type}; ${MODEL}` })),
  ));

describe("tags as generators write them", () =>
  testCases([
    {
      type: "{ /** @format int32 */ a: number; /** @format int64 */ b: number; /** @format double */ c: number; /** @format byte */ d: string }",
      accepts: [{ a: 1, b: 2 ** 40, c: 0.5, d: "YQ==" }],
      refuses: [
        [
          { a: 2 ** 31, b: 1.5, c: 1, d: "YQ" },
          "a: expected a number ≤ 2147483647, got 2147483648",
          "b: expected an integer, got 1.5",
          'd: expected a valid byte, got "YQ"',
        ],
      ],
    },
    {
      type: "{ /** @uniqueItems true */ a: 1[]; /** @uniqueItems false */ b: 1[] }",
      accepts: [{ a: [1], b: [1, 1] }],
      refuses: [[{ a: [1, 1], b: [] }]],
    },
    {
      type: "/**\n * @min 1\n * @exclusiveMin true\n * @maximum 3\n * @exclusiveMaximum false\n */ type T = number",
      schema: { type: "number", exclusiveMinimum: 1, maximum: 3 },
    },
    { type: "/** @format date-time */ type T = Date", schema: { type: "string", format: "date-time" } },
    {
      type: "/** @maxLength 1 @maxItems 2 */ type T = string[]",
      accepts: [["a", "b"]],
      refuses: [[["ab"], "[0]: expected at most 1 character, got 2"]],
    },
  ]));

describe("rules that follow their standards", () =>
  testCases([
    { type: "/** @pattern ^\\p{L}+$ */ type T = string", accepts: ["Zoë", "𝒜"], refuses: [["p{L}"]] },
    { type: "/** @pattern ^[^a]$ */ type T = string", accepts: ["😀"], refuses: [["a"], ["bb"]] },
    {
      type: "/** @pattern ^\\d{3}\\-[\\w-.]\\_{x}]$ */ type T = string",
      schema: { type: "string", pattern: "^\\d{3}-[\\w\\-.]_\\{x\\}\\]$" },
      accepts: ["123--_{x}]"],
      refuses: [["123-,_{x}]"]],
    },
    { type: "/** @format email */ type T = string", accepts: ["john@gmail.com"], refuses: [["john@gmail"]] },
    { type: "{ index: number }", refuses: [["abc".match(/b/), "expected object, got array"]] },
    {
      type: "/** @minItems 4 @uniqueItems */ type T = number[]",
      refuses: [[[1, 2, 1], "expected at least 4 items, got 3", "expected unique items, found a duplicate at index 2"]],
    },
    {
      type: "Date",
      beyondSchema: true,
      gives: [
        "2027-01-04 10:00:00+00",
        "2027-01-04T11:00+0100",
        "2027-01-04 09:00:00.000000-01",
        "2027-01-04T10:00Z",
      ].map((text) => [text, new Date("2027-01-04T10:00:00Z")]),
      refuses: [
        ["2027-01-04 10:00:00", 'expected a date-time with an offset, such as Z or +01:00, got "2027-01-04 10:00:00"'],
        ["2027-01-04", 'expected a valid date-time, got "2027-01-04"'],
        ["2027-01-04T10:00+1"],
      ],
    },
    { type: "Choice<1 | 2 | 3>", accepts: [{ choice: 2, probabilities: { 1: 0, 2: 1, 3: 0 } }] },
    { type: "class T { n = 1; get twice() { return this.n * 2 } }", accepts: [{ n: 1 }] },
  ]));

describe("a policy applies to the smallest part that is not derivable", () => {
  const under = (policy, type, value, settings) =>
    judge(subject(type, { options: `underivable: "${policy}"`, ...settings }), value);

  test("one member of a union", () => {
    expect(under("prune", "{ n: number | bigint }", { n: 1 }).value).toEqual({ n: 1 });
    expect([1, 1n, {}].map((n) => under("pass", "{ n: number | bigint }", { n }).ok)).toEqual([true, true, false]);
  });

  test("a class with a private member, whole", () => {
    const type = "class Money { #cents = 1; sign = 1 } type T = { price: Money }";
    const price = new (class {
      sign = 1;
    })();
    expect(under("pass", type, { price }).value.price).toBe(price);
    const pruned = run(
      `${IMPORT}${type}; export const write = (x: any) => seal.stringify<T>(x, { underivable: "prune" });`,
    );
    expect(pruned.write({ price })).toBe("{}");
  });

  test("a global class is still told by instanceof", () => {
    const settings = { compilerOptions: { lib: ["lib.es2022.d.ts", "lib.dom.d.ts"] } };
    expect([new File([], "a"), "text"].map((file) => under("pass", "{ file: File }", { file }, settings).ok)).toEqual([
      true,
      false,
    ]);
  });
});

test("the instances of a generic have a name each, in every call", () => {
  const { schemas } = run(`${IMPORT}interface Page<V> { items: V[] } interface User { a: 1 } interface Post { b: 1 }
    export const schemas = [seal.toJsonSchema<{ page: Page<User> }>({ refs: "named" }), seal.toJsonSchema<{ page: Page<Post> }>({ refs: "named" })];`);
  expect(schemas.map(({ $defs }) => Object.keys($defs))).toEqual([
    ["Page_User", "User"],
    ["Page_Post", "Post"],
  ]);
});

test("a tag on a value's member holds for what a mapping takes out of it", () => {
  const { schema } = subject(`const column = <V>() => ({}) as { value: V };
    const table = { /** @minimum 1 */ age: column<number>() };
    type T = { [K in keyof typeof table]: (typeof table)[K]["value"] }`);
  expect(schema.properties.age).toEqual({ type: "number", minimum: 1 });
});

describe("a union that has been through a generic keeps its written order", () =>
  testCases([
    {
      type: 'interface Box<V> { v: V } type T = Box<[string, Date | string, string | Date | null]>["v"]',
      gives: [
        [
          ["", ...Array(2).fill("2027-01-04T10:00:00Z")],
          ["", new Date("2027-01-04T10:00:00Z"), "2027-01-04T10:00:00Z"],
        ],
      ],
    },
  ]));
