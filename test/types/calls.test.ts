import { describe, expect, test, vi } from "vitest";
import { ValidationError, validate } from "../../runtime-min/index.js";
import { compile, IMPORT, run, subject } from "../support/compile.js";

describe("finding calls", () => {
  test("renamed, namespaced and re-exported calls are transformed, and a user's own are not", () => {
    const { outputs, load, errors } = compile({
      "barrel.ts": 'export { is as holds } from "typeseal"; export * as all from "typeseal";',
      "main.ts": `import { is as check } from "typeseal"; import * as seal from "typeseal"; import { all, holds } from "./barrel";
        const is = <T>(_: T) => "own";
        export default [check<1>(1), seal.is<1>(2), holds<1>(1), all.is<1>(1), seal["is"]<1>(1), is<1>(1), check<true>(check<1>(1))];`,
    });
    expect(errors).toEqual([]);
    expect(load().default).toEqual([true, false, true, true, true, "own", true]);
    expect(outputs["main.js"]).not.toContain("require(");
  });

  test("an import keeps only what is still used", () => {
    const { outputs } = compile('import { type Infer, is, str } from "typeseal"; export default [is<1>(1), str];', {
      compilerOptions: { module: 99 },
    });
    expect(outputs["main.js"]).toContain('import { str } from "typeseal";');
  });

  test("helpers can be imported, and directives stay first", () => {
    const { outputs, load } = compile(`"use client";\n${IMPORT}export default seal.validate<Date>("x").ok;`, {
      plugin: { helpers: "import" },
    });
    expect(outputs["main.js"]).toMatch(/^"use client";/m);
    expect(outputs["main.js"].indexOf('"use client"')).toBeLessThan(outputs["main.js"].indexOf("__typeseal"));
    expect(outputs["main.js"]).toContain('require("typeseal/helpers")');
    expect(load().default).toBe(false);
  });

  test("names that hide globals or look like ours do no harm", () => {
    const hidden = ["Array", "Number", "Math", "JSON", "RegExp", "Error", "Symbol", "__typeseal", "errors", "report"];
    const { default: value } = run(`${IMPORT}const ${hidden.map((name) => `${name} = 0`)}; class Date {}
      export default seal.parse<{ value: number[]; errors: globalThis.Date; report: \`a\${string}\` }>({ value: [1], errors: "1970-01-01T00:00:00Z", report: "a" });`);
    expect(value).toEqual({ value: [1], errors: new Date(0), report: "a" });
  });

  test("a call works from an import cycle, before its module has run", () => {
    const { early } = run({
      "main.ts": `${IMPORT}export { early } from "./other"; export function check(x: unknown) { return seal.is<Date[]>(x); }`,
      "other.ts": 'import { check } from "./main"; export const early = check([]);',
    });
    expect(early).toBe(true);
  });

  test("text from types stays text", () => {
    const text = '"; throw 1; `${x}` \\u2028 </script>';
    const { validate, schema } = subject(`{ /** ${text}\n @errorMessage ${text}\n @pattern ^"\\/'$ */ a: string }`);
    expect([validate({ a: "" }).errors[0].message, schema.properties.a.description]).toEqual([text, text]);
    expect(validate({ a: "\"/'" }).ok).toBe(true);
  });

  test("ValidationError is one class to instanceof, whichever file threw it", () => {
    const { caught, thrown } = run({
      "throws.ts": `${IMPORT}export const read = () => seal.parse<string>(1);`,
      "main.ts": `${IMPORT}import { read } from "./throws"; export let caught: unknown, thrown: unknown;
        try { read(); } catch (error) { thrown = error; caught = error instanceof seal.ValidationError && seal.formatErrors(error.errors); }`,
    });
    expect(caught).toBe("expected string, got number");
    expect([thrown instanceof ValidationError, new Error("other") instanceof ValidationError]).toEqual([true, false]);
  });

  test("stringify leaves undeclared members out, and refuses another value", () => {
    const { stringify } = subject("{ name: string; /** @writeOnly */ pin: string; friends: T[] }");
    const friend = { name: "b", pin: "2", friends: [], secret: 1, toJSON: () => "leak" };
    expect(stringify({ name: "a", pin: "1", friends: [friend], secret: 1 })).toBe(
      '{"name":"a","pin":"1","friends":[{"name":"b","pin":"2","friends":[]}]}',
    );
    expect(() => stringify({ name: 1 })).toThrow("name: expected string, got number\npin: required\nfriends: required");
  });
});

describe("builder chains", () => {
  const isPrecompiled = (source) =>
    run(`${IMPORT}import { enums, int, obj, str } from "typeseal"; ${source}`).default.compiled !== undefined;

  test.each([
    "const most = 5; const id = int().max(most); export default obj({ id, tag: enums(['a']).describe(String(1)) })",
    "export default obj({ user: seal.derive<{ id: number }>().optional() })",
  ])("is precompiled: %s", (source) => expect(isPrecompiled(source)).toBe(true));

  test.each([
    "let most = 5; export default int().max(most)",
    "export default int().max(Math.random())",
    "const names = ['a']; names.push('b'); export default enums(names)",
    "export default obj({ ...{ a: str() } })",
    "export default str().refine((text) => text !== '', 'blank')",
    "export default ((most = 5) => int().max(most))(1)",
  ])("stays interpreted: %s", (source) => expect(isPrecompiled(source)).toBe(false));

  test("a modifier on a precompiled type holds", () => {
    const { default: verdicts } = run(`${IMPORT}const base = seal.int(); const least = Number("2");
      const user = seal.derive<{ id: number }>().refine(({ id }) => id > 0, "no");
      export default [seal.is(base, 1), seal.is(base.min(least), 1), user.is({ id: 0 }), seal.is(seal.list(user), [{ id: 0 }]), user.is({ id: 1 })];`);
    expect(verdicts).toEqual([true, false, false, false, true]);
  });

  test("no copy of a precompiled type keeps its validators, by any way in", () => {
    const { default: types } = run(`${IMPORT}const base = seal.int(); const least = Number("2");
      export default [base.min(least), seal.derive<number>().min(least), seal.derive<number>().refine((n) => n > 0, "no").min(least)];`);
    for (const type of types) {
      expect(validate(type, 1).errors).toEqual([{ path: "", message: "below min 2", code: "minimum", expected: 2 }]);
      expect(type["~standard"].validate(1).issues).toEqual([
        { path: [], message: "below min 2", code: "minimum", expected: 2 },
      ]);
      expect(type.validate?.(1).ok ?? false).toBe(false);
    }
  });

  test("refinements of a derived type give the same compiled as interpreted", () => {
    const { default: type } = run(`${IMPORT}export default seal.derive<{ a: Date; b: Date } | null>()
      .refine(({ a, b }) => a < b, "too early", "b").refine(({ a }) => a.getTime() > 0, "too old");`);
    const pair = (a, b) => ({ a: new Date(a).toISOString(), b: new Date(b).toISOString() });
    expect(type.validate(pair(2, 1)).errors).toEqual([{ path: "b", message: "too early", code: "refine" }]);
    for (const value of [null, {}, pair(1, 2), pair(2, 1), pair(0, 1), pair(0, 0)])
      expect(type.validate(value)).toEqual(validate(type, value, {}));
  });

  test("a derived type composes with builders, schema and all", () => {
    const { default: type } = run(`${IMPORT}interface User { /** @minimum 1 */ id: number; boss?: User }
      export default seal.obj({ user: seal.derive<User>(), n: seal.int().max(Number("3")) });`);
    expect(
      type["~standard"].validate({ user: { id: 1, boss: { id: 0 } }, n: 4 }).issues.map(({ path }) => path),
    ).toEqual([["user", "boss", "id"], ["n"]]);
    expect(type["~standard"].jsonSchema.input({ target: "draft-2020-12" }).$defs.User.properties.id.minimum).toBe(1);
  });
});

describe("generic wrappers", () => {
  const files = {
    "node_modules/client/index.d.ts":
      'import type { Derived } from "typeseal"; export declare function published<T>(x: unknown, type?: Derived<T>): T;',
    "wrappers.ts": `${IMPORT}
      export function get<T>(x: unknown, type?: Derived<T>): T { return seal.parse(type, x); }
      export function outer<T>(x: unknown, retries?: number, type?: Derived<T>): T { return get<T>(x); }
      export class Client { read<T>(x: unknown, type?: Derived<T>) { return seal.parse(type, x); } }
      export class Store<T> { constructor(readonly type?: Derived<T>) {} read(x: unknown) { return seal.parse(this.type, x); } }
      export const page = <T>(x: unknown, type?: Derived<{ items: T[] }>) => seal.parse(type, { items: [x] }).items[0];`,
    "types.ts": "/** @minimum 1 */ export type Qty = number; export interface Line { qty: Qty }",
  };
  const HEADER =
    'import { Client, get, outer, page, Store } from "./wrappers"; import type { Line, Qty } from "./types";';

  test.each([
    "get<Qty>(n)",
    "outer<Qty>(n)",
    "new Client().read<Qty>(n)",
    "new Store<Qty>().read(n)",
    "page<Qty>(n)",
    "(new (class<Id, Row> extends Store<Row[]> {})<string, Qty>().read([n]))[0]",
    "((): Line => get({ qty: n }))().qty",
  ])("%s", (call) => {
    const { default: read } = run({ ...files, "main.ts": `${HEADER} export default (n: number) => ${call};` });
    expect(read(1)).toBe(1);
    expect(() => read(0)).toThrow("expected a number ≥ 1, got 0");
  });

  test.each([
    "const read: () => Qty[] = () => { return get([n]); }; return read();",
    "const put = <T>(x: T, type?: Derived<T>) => seal.parse(type, x); for (const x of [[n]] as Qty[][]) return put(x);",
    "class Repo<T> { read(x: unknown, type?: Derived<T>) { return seal.parse(type, x); } } class Own extends Repo<Qty[]> { all() { return this.read([n]); } } return new Own().all();",
  ])("an inferred argument keeps its tags: %s", (body) => {
    const { default: read } = run({
      ...files,
      "main.ts": `${IMPORT}${HEADER} export default (n: number) => { ${body} };`,
    });
    expect(read(1)).toEqual([1]);
    expect(() => read(0)).toThrow("expected a number ≥ 1, got 0");
  });

  test("through a published declaration", () => {
    const { outputs, errors } = compile({
      ...files,
      "main.ts": 'import { published } from "client"; published<string>(1);',
    });
    expect(errors).toEqual([]);
    expect(outputs["main.js"]).toContain("published)(1, __typeseal().deriveString())");
  });

  test("a call that gives no type is an error, and an untransformed one throws the set-up fix", () => {
    expect(compile({ ...files, "main.ts": `${HEADER} get(1);` }).errors[0].message).toMatch(/^NOLA2002/);
    expect(() => compile(files).load("wrappers.js").get(1)).toThrow("not transformed");
  });
});

test("a file's own names hide no global from the generated code", () => {
  const shadows = ["Infinity", "NaN", "Reflect", "Array", "Symbol", "Map", "JSON", "Number", "RegExp"];
  const { check, refined } = run(`import { derive, int, obj, validate } from "typeseal";
    const ${shadows.map((name) => `${name} = 0`)};
    export const check = (x: unknown) => validate(obj({ n: int().min(1), at: derive<Date>() }), x, {});
    export const refined = (x: unknown) => derive<number>().refine((n) => n < 5, "big").validate(x);`);
  expect(check({ n: 0, at: "x" }).errors.map(({ path }) => path)).toEqual(["n", "at"]);
  expect([refined(1).ok, refined(5).ok]).toEqual([true, false]);
});

test("a fault of our own is reported at its call, and the other calls still build", () => {
  const imul = vi.spyOn(Math, "imul").mockImplementation(() => {
    throw new Error("broken");
  });
  const { errors, load } = compile(`import { is } from "typeseal";
    export const big = (x: unknown) => is<"a1" | "b2" | "c3" | "d4" | "e5" | "f6" | "g7" | "h8">(x);
    export const small = (x: unknown) => is<string>(x);`);
  imul.mockRestore();
  expect(errors).toMatchObject([
    { at: expect.stringContaining('"a1"'), message: expect.stringContaining("a fault of its own") },
  ]);
  expect(load().small("a")).toBe(true);
  expect(() => load().big("a1")).toThrow("broken");
});
