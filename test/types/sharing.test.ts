import { buildSync } from "esbuild";
import ts from "typescript";
import { expect, test } from "vitest";
import { compile, IMPORT, run, subject } from "../support/compile.js";

const TYPES = `export interface Pet { /** @minLength 2 */ name: string; born?: Date; toys?: string[] }
  export interface Shop { /** @minimum 7654321 */ size: number; city: string; staff: string[] }`;
const calling = (name) => `${IMPORT}import type { Pet, Shop } from "./types.js";
  export const pet = (value: unknown) => seal.validate<Pet>(value);
  export const ${name} = (value: unknown) => seal.is<Shop>(value);`;
const FILES = {
  "types.ts": TYPES,
  "main.ts": calling("shop"),
  "inner/other.ts": calling("other").replace("./", "../"),
};

const sharedIn = (outputs) => Object.keys(outputs).filter((name) => name.startsWith("typeseal-"));

test("a type that two files use is generated once, in a module that imports nothing", () => {
  const { outputs, load, errors } = compile(FILES);
  const [shared, ...further] = sharedIn(outputs);
  expect([errors, further]).toEqual([[], []]);
  expect(Object.keys(outputs).filter((name) => outputs[name].includes("7654321") && name !== "types.js")).toEqual([
    shared,
  ]);
  expect(outputs[shared]).not.toMatch(/require\(|^import /m);
  for (const { pet } of [load(), load("inner/other.js")])
    expect([pet({ name: "Bo" }).ok, pet({ name: "B" }).errors[0].code]).toEqual([true, "minLength"]);
  expect(compile(FILES).outputs).toEqual(outputs);
});

test("a type that one file uses stays in that file", () => {
  expect(sharedIn(compile({ "types.ts": TYPES, "main.ts": calling("shop") }).outputs)).toEqual([]);
});

test("a bundler drops the shared code of a call that is not used", () => {
  const { outputs } = compile(FILES, { compilerOptions: { module: ts.ModuleKind.ESNext } });
  const [shared] = sharedIn(outputs);
  const namespace = /import \* as (\w+) from/.exec(outputs["main.js"])[1];
  const bundled = (name) => {
    const [, unit] = new RegExp(`const ${name} = .*?${namespace}\\.(\\w+)`).exec(outputs["main.js"]);
    const contents = `${outputs[shared].replace(/^export \{.*/m, "")}\nconsole.log(${unit});`;
    return buildSync({ stdin: { contents }, bundle: true, write: false }).outputFiles[0].text;
  };
  expect(bundled("shop")).toContain("7654321");
  expect(bundled("pet")).not.toContain("7654321");
});

test("a type value that is used only through its methods carries no more than those", () => {
  const source = (rest) =>
    `${IMPORT}const type = seal.derive<{ a: string }>(); export const check = (x: unknown) => type.is(x); ${rest}`;
  const [narrow, whole] = ["", "export { type };"].map((rest) => compile(source(rest)));
  expect([narrow.load().check({ a: "" }), narrow.load().check({})]).toEqual([true, false]);
  expect(narrow.outputs["main.js"].length * 10).toBeLessThan(whole.outputs["main.js"].length);
});

test("a type of thousands of members gives the results that a small one does", () => {
  const parts = Array.from({ length: 300 }, (_, part) => {
    const members = Array.from({ length: 9 }, (_, member) => `m${part}_${member}?: string;`);
    return `{ kind: "k${part}";\n/** @minimum ${part} */\nsize: number; at?: Date; ${members.join(" ")} }`;
  });
  const [huge, small] = [parts, [parts[5], parts[6]]].map((own) => subject(own.join(" | ")));
  const good = { kind: "k5", size: 5, at: "2027-01-04T10:00:00Z", m5_1: "x", extra: 1 };
  const resultsOf = ({ validate, reject, is, validateJson, stringify }) => [
    [good, { ...good, size: 4, m5_2: 1 }].map((value) => [
      validate(value),
      reject(value),
      is(value),
      validateJson(JSON.stringify(value)),
    ]),
    stringify({ ...good, at: new Date(good.at) }),
  ];
  expect(resultsOf(huge)).toEqual(resultsOf(small));
  expect(huge.validate({ ...good, size: 4 }).errors).toMatchObject([{ path: "size", code: "minimum" }]);
});

test("the member of an intersection keeps the tags of each part", () => {
  const { check } = run(`${IMPORT}interface A {\n/** @minimum 1 */\nn: number | null }
    interface B<V> {\n/** @maximum 5 */\nn: number; other?: V }
    export const check = (n: number) => seal.is<A & B<string>>({ n });`);
  expect([0, 3, 6].map(check)).toEqual([false, true, false]);
});
