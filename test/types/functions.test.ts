import { describe, expect, test } from "vitest";
import { formatErrors, validateAsync } from "../../runtime-min/index.js";
import { compile, IMPORT, run, subject } from "../support/compile.js";
import { errorsOf, judge, outcome, testCases } from "../support/judge.js";

const SIGN_UP = `
  const confirmed = (form: Pick<SignUp, "password" | "again">) =>
    form.password === form.again || { path: "again", message: "does not match" };
  /** @refine confirmed */
  interface SignUp { /** @minLength 3 */ name: string; /** @minLength 2 */ password: string; again: string }`;
const EVEN = 'const even = (n: number) => n % 2 === 0 || "is odd"; /** @refine even */ type Even = number;';
const COMMAS = 'const commas = (text: string) => text.split(",");';
const good = { name: "Ann", password: "ab", again: "ab" };
const unequal = { ...good, again: "x" };

describe("changes to a text", () => {
  testCases([
    {
      type: '{ /** @trim @lowercase @minLength 3 */ a: string; /** @uppercase */ b?: "X" | "Y" | null; /** @trim */ c?: string[] }',
      gives: [
        [
          { a: " ABC ", b: "x", c: [" a"] },
          { a: "abc", b: "X", c: ["a"] },
        ],
      ],
      refuses: [[{ a: 1 }, "a: expected string, got number"]],
      beyondSchema: true,
    },
    {
      type: "/** @trim @format email */ type Mail = string; type T = Partial<{ a: Mail | number }>",
      gives: [[{ a: " a@b.co " }, { a: "a@b.co" }]],
      beyondSchema: true,
    },
  ]);

  test("is and stringify check a text as it stands", () => {
    const { is, stringify, validate } = subject("{ /** @trim @minLength 3 */ a: string }");
    expect([validate({ a: " a " }).ok, is({ a: " a " }), stringify({ a: " a " })]).toEqual([
      false,
      true,
      '{"a":" a "}',
    ]);
  });
});

describe("@refine", () => {
  const holds = (type, value = unequal, error = "again: does not match") => ({
    name: type,
    type: `${SIGN_UP} ${type}`,
    refuses: [[value, error]],
    beyondSchema: true,
  });
  testCases(
    [
      {
        type: `${SIGN_UP} type T = SignUp`,
        accepts: [good],
        refuses: [
          [{ ...unequal, name: "" }, "name: expected at least 3 characters, got 0", "again: does not match"],
          [{ ...unequal, password: "a" }, "password: expected at least 2 characters"],
        ],
      },
      holds('type T = Omit<SignUp, "name">'),
      holds('type T = Pick<SignUp, "password" | "again">'),
      holds("interface T extends SignUp { more?: 1 }"),
      holds("type T = SignUp & { more?: 1 }"),
      holds("type T = Readonly<SignUp> | null"),
      holds("type T = Record<string, SignUp[]>", { a: [unequal] }, "a[0].again: does not match"),
      holds('type T = (SignUp & { kind: "a" }) | { kind: "b" }', { ...unequal, kind: "a" }),
      { ...holds("type T = Partial<SignUp>"), accepts: [{ again: "x" }, {}] },
      { type: `${SIGN_UP} type T = Omit<SignUp, "password">`, accepts: [{ name: "Ann", again: "x" }] },
      {
        type: `interface Span { from: number; to: number } const ordered = (span: Span) => span.from <= span.to;
          /** @refine ordered */ interface Stay extends Span { room: string } type T = { a: Omit<Stay, "room">; b: Partial<Span> }`,
        accepts: [{ a: { from: 1, to: 2 }, b: { from: 2, to: 1 } }],
        refuses: [[{ a: { from: 2, to: 1 }, b: {} }, "a: is not valid"]],
      },
      {
        type: `const some = (value: { a?: 1; b?: 1 }) => !!(value.a || value.b);
          /** @refine some @maxProperties 1 */ type Base = { a?: 1; b?: 1 }; interface T extends Base { c?: 1 }`,
        accepts: [{ a: 1 }],
        refuses: [
          [{ c: 1 }, "is not valid"],
          [{ a: 1, c: 1 }, "expected at most 1 property, got 2"],
        ],
      },
      {
        type: `${EVEN} type Box<V> = { v: V }; type T = Box<Even[]> & Partial<{ n: Even | null }>`,
        accepts: [{ v: [2], n: null }],
        refuses: [[{ v: [2, 3], n: 1 }, "v[1]: is odd", "n: is odd"]],
      },
      {
        type: `const rules = { long: (text: string) => text.length > 1, each: (items: number[]) => items.flatMap((item, index) => item < 0 ? { path: [index], message: "is negative" } : []) };
          type T = { /** @refine {@link rules.long} @errorMessage refine: Too short */ a: string; /** @refine rules.each */ b: number[];
          /** @refine Number.isSafeInteger */ c?: number }`,
        accepts: [{ a: "ab", b: [1] }],
        refuses: [
          [
            { a: "a", b: [-1, 1, -1], c: 0.5 },
            "a: Too short",
            "b[0]: is negative",
            "b[2]: is negative",
            "c: is not valid",
          ],
        ],
      },
      {
        type: `function broken(_: string): boolean { throw new RangeError("no"); } type T = { /** @refine broken */ a: string; b: 1 }`,
        refuses: [[{ a: "" }, "a: could not be checked: RangeError: no", "b: required"]],
      },
      {
        type: `const few = (node: Node) => node.kids.length < 2; /** @refine few */ interface Node { kids: Node[] } type T = Node`,
        refuses: [[{ kids: [{ kids: [{ kids: [] }, { kids: [] }] }] }, "kids[0]: is not valid"]],
      },
      {
        type: `const yes = (value: boolean) => value || "Agree first"; type T = Required<{ /** @refine yes */ agree?: boolean }>`,
        refuses: [[{ agree: false }, "agree: Agree first"]],
      },
    ].map((own) => ({ ...own, beyondSchema: true })),
  );

  test("it runs once for each value, in a union that tries several members too, and never gets the input", () => {
    const { check, seen } = run(`${IMPORT} export const seen: unknown[] = [];
      const note = (items: number[]) => seen.push(items.splice(0)) > 0; const count = (n: number) => seen.push(n) > 9;
      /** @refine count */ type N = number;
      type T = { /** @refine note */ list: number[]; either: { n: N; a: 1 } | { n: N; b?: 1 } };
      export const check = [(x: unknown) => seal.validate<T>(x).ok, (x: unknown) => seal.is<T>(x), (x: unknown) => seal.validate(seal.derive<T>(), x, {}).ok];`);
    for (const call of check) {
      const input = { list: [1], either: { n: 5, a: 1 } };
      expect([call(input), seen.splice(0), input.list]).toEqual([false, [[1], 5], [1]]);
    }
  });

  test.each([
    ["type T = { /** @refine lost */ a: string }", "names lost, which is not in scope"],
    ["type T = { /** @refine */ a: string }", "needs the name of one function"],
    ["const f = 1; type T = { /** @refine f */ a: string }", "is not a function"],
    [
      "const f = (n: number) => n > 0; type T = { /** @refine f */ a: string }",
      "takes number, but would be given string",
    ],
    [
      "const f = (a: string, b: string) => a === b; type T = { /** @refine f */ a: string }",
      "more than the one argument",
    ],
    ["const f = (a: string) => { a; }; type T = { /** @refine f */ a: string }", "returns void"],
    ["const f = (v: { b: 1 }) => !v; /** @refine f */ interface T { a: string }", "but would be given T"],
    ["const f = (v: { a: 1 }) => !v; /** @refine f */ interface T { a: string }", "but would be given T"],
    ["const f = (a: string) => !a; type T = { /** @refien f */ a: string }", "Write @refine"],
    ["const f = (a: string) => ({ a }); /** @transform f */ interface T { a: string }", "Put it on an alias"],
    [
      "const f = (a: string) => a; type T = { /** @transform f */ a: number }",
      "returns string, where number is declared",
    ],
  ])("%s is a located error", (source, part) => {
    const [error, ...others] = errorsOf(source);
    expect([error.message, error.at, others]).toEqual([expect.stringContaining(part), expect.stringMatching(/^@/), []]);
    expect(error.message).toMatch(/^NOLA2012/);
  });
});

describe("async rules", () => {
  const source = `${IMPORT} export const log: string[] = [];
    const free = async (name: string) => { log.push("start " + name); await null; log.push("end " + name); return name !== "ann" || "is taken"; };
    const size = async (text: string) => text.length; const small = (n: number) => log.push("small") > 0 && n < 3;
    interface T { /** @trim @refine free */ names: string; /** @refine free */ other: string; /** @transform size @refine small */ n: number }`;
  const { calls, log, parse } = run(`${source} const type = seal.derive<T>();
    export const parse = (x: unknown) => seal.parseAsync<T>(x);
    export const calls = [(x: unknown) => seal.validateAsync<T>(x), type.validateAsync, (x: unknown) => seal.validateAsync(type, x, {}),
      type.refine(async () => true).validateAsync];`);

  test("they run side by side, each once", async () => {
    for (const call of calls) {
      const { errors } = await call({ names: " ann ", other: "bob", n: "abc" });
      expect(formatErrors(errors)).toBe("names: is taken\nn: is not valid");
      expect(log.splice(0)).toEqual(["start ann", "start bob", "end ann", "end bob", "small"]);
      expect((await call({ names: "a", other: "b", n: "x" })).value).toEqual({ names: "a", other: "b", n: 1 });
      expect(log.splice(0)).toHaveLength(5);
    }
    await expect(parse({})).rejects.toThrow("names: required");
  });

  test.each(["validate", "parse", "is"])("%s on such a type is a compile error", (call) => {
    const { errors } = compile(`${source} seal.${call}<T>(1);`);
    expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining("Use validateAsync")]);
  });

  test("a promise that is rejected is an error at its path", async () => {
    const { type } = run(`${IMPORT} const down = (_: string) => Promise.reject<boolean>(new Error("down"));
      export const type = seal.derive<{ /** @refine down */ a: string }>();`);
    const errors = [{ path: "a", message: "could not be checked: Error: down", code: "threw" }];
    expect((await validateAsync(type, { a: "" })).errors).toEqual(errors);
    expect((await type["~standard"].validate({ a: "" })).issues).toEqual([{ ...errors[0], path: ["a"] }]);
    expect(type.validate({ a: "" }).errors[0].message).toContain("call validateAsync");
  });
});

describe("@transform and @serialize", () => {
  const both = (operations, input) => {
    const result = operations.validate(input);
    expect(operations.type.validate(input)).toEqual(result);
    expect(judge({ ...operations, isTransformed: true }, input)).toEqual(result);
    return result.ok ? result.value : formatErrors(result.errors);
  };

  test("the input is checked as the parameter, and the result as the declared type", () => {
    const operations = subject(`${COMMAS} const joined = (items: string[]) => items.join();
      type T = { /** @transform commas @serialize joined @maxItems 2 @trim */ a: string[]; /** @transform commas @default ["x"] */ b?: string[] }`);
    expect(both(operations, { a: "a, b" })).toEqual({ a: ["a", "b"], b: ["x"] });
    expect(both(operations, { a: "a,b,c", b: [] })).toBe(
      "a: expected at most 2 items, got 3\nb: expected string, got array",
    );
    expect(both(operations, { a: ["a"], b: ["b"] })).toContain("expected string");
    expect([operations.is({ a: ["a"] }), operations.is({ a: "a" })]).toEqual([true, false]);
    expect(operations.stringify({ a: ["a", "b"], b: ["c"] })).toBe('{"a":"a,b","b":["c"]}');
    expect(operations.schema.properties).toEqual({ a: { type: "string" }, b: { type: "string" } });
  });

  test("a class is taken as it is, through a mapping too, and a throw is an error at the path", () => {
    const operations =
      subject(`class Money { #cents: number; constructor(cents: number) { this.#cents = cents; } cents() { return this.#cents; } }
      /** @minimum 0 */ type Cents = number;
      const toMoney = (cents: Cents) => { if (cents === 7) throw new Error("unlucky"); return new Money(cents); };
      const fromMoney = (money: Money) => money.cents();
      /** @transform toMoney @serialize fromMoney */ type Price = Money;
      type Box<V> = { prices: V[] }; type T = Partial<Box<Price>>`);
    const value = both(operations, { prices: [5] });
    expect(value.prices[0].cents()).toBe(5);
    expect(operations.stringify(value)).toBe('{"prices":[5]}');
    expect([operations.is(value), operations.is({ prices: [{}] })]).toEqual([true, false]);
    expect(both(operations, { prices: [-1, 7] })).toBe(
      "prices[0]: expected a number ≥ 0, got -1\nprices[1]: could not be converted: Error: unlucky",
    );
  });

  test.each([
    ["const f = (text: T) => text + text; /** @transform f @minLength 2 */ type T = string", "a", "aa"],
    ['const f = (text: T["a"]) => text + text; interface T { /** @transform f */ a: string }', { a: "a" }, { a: "aa" }],
    ["type T = { /** @transform Number */ a: number }", { a: "1" }, { a: 1 }],
    ["type T = { /** @transform JSON.parse */ a: { b: 1 } }", { a: '{"b":1,"c":2}' }, { a: { b: 1 } }],
    ["const f = (text: string) => text || undefined; type T = { /** @transform f */ a?: string }", { a: "" }, {}],
    ['const f = (text = "x") => [text]; type T = { /** @transform f */ a: string[] }', {}, { a: ["x"] }],
    [
      "const f = (n: number) => new Date(n); /** @transform f */ type At = Date; type T = (At | null)[]",
      [0, null],
      [new Date(0), null],
    ],
    [
      "const f = (text: string) => text.length; type T = { /** @trim @transform f */ a: number }",
      { a: " a " },
      { a: 1 },
    ],
    [
      `${COMMAS} interface A { /** @transform commas */ a: string[] } interface T extends A { /** @minItems 1 */ a: string[] }`,
      { a: "a" },
      { a: ["a"] },
    ],
    [
      "const f = (kid: { next?: T }) => kid; interface T { /** @transform f */ kid?: { next?: T } }",
      { kid: { next: { kid: {} } } },
      { kid: { next: { kid: {} } } },
    ],
  ])("%s", (source, input, value) => {
    expect(both(subject(source), input)).toEqual(value);
  });

  test("stringify refuses what a refinement refuses, and calls a serializer once", () => {
    const { write, seen } = run(`${IMPORT} export const seen: number[] = []; ${EVEN}
      const text = (n: number) => String(seen.push(n));
      export const write = (x: any) => seal.stringify<{ /** @serialize text */ a: number; b: Even; c?: unknown }>(x);`);
    expect(outcome(() => write({ a: 1, b: 1 }))[0].message).toBe("is odd");
    expect(outcome(() => write({ a: 1, b: 2, c: new Map() }))[0].code).toBe("json");
    expect(seen).toEqual([1]);
  });
});

describe("where a function stands", () => {
  const model = 'import { short } from "./rules"; export interface User { /** @refine short */ name: string }';
  const main = `${IMPORT} import type { User } from "./models/user"; export default (x: unknown) => seal.validate<User>(x).ok;`;
  const verdicts = (files) => ["a", "abc"].map((name) => run({ "main.ts": main, ...files }).default({ name }));
  const short = "(text: string) => text.length < 3";

  test.each([
    [{ "models/user.ts": model, "models/rules.ts": `export const short = ${short};` }],
    [
      {
        "models/user.ts": model,
        "models/rules.ts": 'export { default as short } from "../all";',
        "all.ts": `export default ${short};`,
      },
    ],
    [
      {
        "models/user.ts": model.replace("{ short }", "* as all").replace("@refine ", "@refine all."),
        "models/rules.ts": `export const short = ${short};`,
      },
    ],
    [
      {
        "models/user.ts": `export namespace Users { export const short = ${short}; export interface U { /** @refine short */ name: string } } export type User = Users.U;`,
      },
    ],
    [
      {
        "models/user.ts": `import check from "../main"; export const short = ${short}; export interface User { /** @refine short */ name: string } export const again = () => check;`,
      },
    ],
  ])("%j", (files) => {
    expect(verdicts(files)).toEqual([true, false]);
  });

  test("one that the calling file exports, under the name of a helper", () => {
    const { check } = run(`${IMPORT} export const report = ${short};
      export const check = (x: unknown) => seal.validate<{ /** @refine report */ a: string }>(x).ok;`);
    expect([check({ a: "a" }), check({ a: "abc" })]).toEqual([true, false]);
  });

  test("one that its file does not export is a located error", () => {
    const { errors } = compile({
      "main.ts": main,
      "models/user.ts": `const short = ${short}; export interface User { /** @refine short */ name: string }`,
    });
    expect(errors).toEqual([
      { file: "models/user.ts", at: "@refine short", message: expect.stringContaining("not exported") },
    ]);
  });
});
