import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { date, int, lazy, obj, str, union, validate } from "../../runtime-min/index.js";
import { compile, IMPORT, subject } from "../support/compile.js";
import { judge } from "../support/judge.js";

const FORMATS = ["date-time", "date", "time", "email", "uri", "uuid", "ipv4", "ipv6", "hostname"];

test("oversized values get an answer under a 512 MB heap, compiled and interpreted", () => {
  const { outputs, errors } = compile(`${IMPORT}
    interface Tree { l?: Tree; r?: Tree }
    type Untagged = { k?: Untagged; a?: string } | { k?: Untagged; b?: number };
    /** @uniqueItems */ type Unique<Item> = Item[];
    /** @uniqueItems */ type UniqueTree = UniqueTree[];
    ${FORMATS.map((format, index) => `/** @format ${format} */ type F${index} = string;`).join("\n")}
    export const tree = seal.derive<Tree>(), untagged = seal.derive<Untagged>(), uniqueTree = seal.derive<UniqueTree>(),
      strings = seal.derive<string[]>(), optionalStrings = seal.derive<(string | undefined)[]>(), record = seal.derive<Record<string, string>>(),
      uniqueUnknown = seal.derive<Unique<unknown>>(), uniqueStrings = seal.derive<Unique<string>>(), uniqueNumbers = seal.derive<Unique<number>>(),
      uniqueObjects = seal.derive<Unique<{ a: string; b: number[] }>>(),
      formats = seal.derive<(Date | ${FORMATS.map((_, index) => `F${index}`).join(" | ")})[]>();`);
  expect(errors).toEqual([]);
  const folder = mkdtempSync(path.join(tmpdir(), "typeseal-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/types.cjs`, outputs["main.js"]);
  const script = path.resolve(import.meta.dirname, "../support/oversized.mjs");
  const printed = execFileSync(process.execPath, ["--max-old-space-size=512", script, `${folder}/types.cjs`], {
    timeout: 100_000,
  });

  const tooDeep = "1: nested deeper than 1000 levels";
  const tooMany = "1001: too many errors";
  expect(JSON.parse(printed)).toEqual({
    deep: tooDeep,
    atTheLimit: "ok",
    cyclic: tooDeep,
    cyclicUnchecked: tooDeep,
    wrongItems: tooMany,
    wrongEntries: tooMany,
    sparse: tooMany,
    sparseOptional: tooMany,
    sparseUnchecked: "1: expected unique items, found a duplicate",
    collidingTexts: "ok",
    collidingNumbers: "ok",
    collidingObjects: "ok",
    uniqueAtEachLevel: "ok",
    untagged: "ok",
    untaggedWrong: "1: expected one of: { k, a }, { k, b }",
    throwingGetter: expect.stringMatching(/^1: could not be checked: SyntaxError/),
    nearMisses: expect.stringMatching(/^32: expected one of: Date, /),
  });
});

test("maxErrors keeps that many, and adds one more only if there were more", () => {
  const operations = subject("string[]", { options: "maxErrors: 2" });
  expect(judge(operations, [1, 2]).errors).toHaveLength(2);
  expect(judge(operations, [1, 2, 3]).errors.map(({ path, message }) => path || message)).toEqual([
    "[0]",
    "[1]",
    "too many errors",
  ]);
});

test("maxDepth holds for a type that is not recursive", () => {
  const operations = subject("{ a?: { b?: 1[] } }", { options: "maxDepth: 2" });
  expect(judge(operations, { a: {} }).ok).toBe(true);
  expect(judge(operations, { a: { b: [] } }).errors).toEqual([
    { path: "", message: "nested deeper than 2 levels", code: "limit" },
  ]);
});

test("errors, results and refinements are right all the way down a deep value", () => {
  const operations = subject(
    'type T = { k: "a"; n: number; kids: (T | null)[] } | { k: "b"; or: { x: T } | { x: T; y: 1 } }',
  );
  const chain = (levels, n) =>
    Array.from({ length: levels }).reduce(
      (inner, _, level) =>
        level % 70 === 69 && n === 1
          ? { k: "b", or: { x: inner, y: 1, junk: 1 } }
          : { k: "a", n: level % 50 ? 1 : n, kids: [null, inner] },
      { k: "a", n, kids: [] },
    );
  const both = (first, second) => ({ k: "a", n: 1, kids: [first, second, first] });
  expect(judge(operations, both(chain(200, 1), chain(150, 1))).ok).toBe(true);
  expect(judge(operations, both(chain(200, "x"), chain(150, 1))).errors).toHaveLength(10);

  const node = obj({ next: lazy(() => node).optional(), at: date() }).refine(
    ({ next }) => !next || next.at instanceof Date,
    "saw raw data",
  );
  const raw = Array.from({ length: 900 }).reduce((next) => ({ next, at: "2020-01-01T00:00:00Z" }), undefined);
  expect(validate(node, raw).errors).toEqual([]);
});

test.each([Symbol("odd"), Object.create(null)])("whatever a getter throws, validate does not", (reason) => {
  const value = {
    get a() {
      throw reason;
    },
  };
  expect(subject("{ a: 1 }").validate(value).errors).toEqual([
    { path: "", message: `could not be checked: ${typeof reason}`, code: "threw" },
  ]);
});

test("a stop inside a member that a union is trying is still reported", () => {
  const cyclic = [];
  cyclic.push(cyclic);
  expect(judge(subject("type T = string | T[]"), cyclic).errors).toEqual([
    { path: "", message: "nested deeper than 1000 levels", code: "limit" },
  ]);
  const throwing = union([str().refine((text) => JSON.parse(text), "no"), int()]);
  expect(validate(throwing, "{").errors).toEqual([
    { path: "", message: expect.stringMatching(/^could not be checked: SyntaxError/), code: "threw" },
  ]);
});

test("a list whose length ends the trial is not looked into", () => {
  const operations = subject("/** @maxItems 1 */ type Short = string[][]; type T = Short | unknown[]", {
    options: "maxDepth: 1",
  });
  expect(judge(operations, [[], []]).ok).toBe(true);
});

test.each([
  [3, "", 990],
  [80, "", 990],
  [0, "maxDepth: 5000", 4500],
])("a recursive type of %i more members has stack for a deep value (%s)", (count, options, levels) => {
  const members = Array.from({ length: count }, (_, index) => `k${index}?: string;`).join(" ");
  const deep = Array.from({ length: levels }).reduce((next) => ({ next }), {});
  expect(subject(`type T = { ${members} next?: T }`, { options }).validate(deep).errors).toEqual([]);
});

test("an unchecked member that holds undefined keeps its place", () => {
  const { type, validate: compiled } = subject("{ a: unknown; b: string }");
  const value = { b: "x", a: undefined };
  for (const result of [compiled(value), validate(type, value, {})])
    expect(Object.keys(result.value)).toEqual(["a", "b"]);
});

test.each([
  [
    "required",
    (index) => `m${index}: ${["string", "Date", "number[]"][index % 3]};`,
    (index) => ["a", new Date(0), [1]][index % 3],
  ],
  ["optional", (index) => `m${index}?: { a: string };`, (index) => (index % 50 ? undefined : { a: "" })],
])("a recursive type of 300 %s members is followed up to maxDepth", (_, member, valueAt) => {
  const indexes = Array.from({ length: 300 }, (_, index) => index);
  const operations = subject(`interface T { ${indexes.map(member).join(" ")} next?: T }`);
  const fields = Object.fromEntries(
    indexes.flatMap((index) => (valueAt(index) ? [[`m${index}`, valueAt(index)]] : [])),
  );
  const value = Array.from({ length: 998 }).reduce((next) => ({ ...fields, next }), fields);
  expect([operations.validate(value).errors, validate(operations.type, value, {}).errors]).toEqual([[], []]);
  expect(operations.is(value)).toBe(true);
  expect(operations.stringify(value) === JSON.stringify(value)).toBe(true);
});

test("a long key is cut in a path", () => {
  const { errors } = judge(subject("Record<string, number[]>"), { ["k".repeat(100_000)]: ["a"] });
  expect(errors[0].path).toBe(`["${"k".repeat(256)}…"][0]`);
});
