import * as fc from "fast-check";
import { expect, test } from "vitest";
import { arbitrary, sample } from "../../integrations/testing/index.js";
import { int, list, obj, str } from "../../runtime-min/index.js";
import { run, subject } from "../support/compile.js";
import { ajvFor } from "../support/judge.js";

const FORMATS =
  "date-time date time email uri url uuid ulid ipv4 ipv6 hostname byte duration local-date-time local-time";

test.each([
  `{ ${FORMATS.split(" ")
    .map((name) => `/** @format ${name} */ "${name}": string`)
    .join("; ")} }`,
  "{ /** @pattern ^[A-Z]{3}-\\d+$ @minLength 7 */ sku: string; /** @pattern ^(?=.*\\d)\\w{8,}$ */ word: string; id: `u_${number}` }",
  "{ /** @exclusiveMinimum 0 @maximum 0.3 @multipleOf 0.1 */ a: number; /** @integer @minimum 1e12 */ b: number; /** @exclusiveMinimum 1 @exclusiveMaximum 1.001 */ c: number }",
  '{ /** @uniqueItems @minItems 3 */ all: ("a" | "b" | "c")[]; pair: [string, number?, ...boolean[]]; last: [...1[], 2] }',
  "{ /** @minProperties 5 */ counts: Record<string, 1>; any: unknown; some: {}; never?: never; at: Date | null }",
  "{ /** @pattern ^[a-f0-9]+$ @minLength 128 @maxLength 128 */ hash: string; /** @format byte @minLength 100 */ data: string }",
  `{ /** @maxProperties 1 */ one: { ${[..."abcdefghijklmn"].map((key) => `${key}?: number`)} } }`,
  "type T = { op: 'add'; left: T; right: T } | number",
  '{ team: Choice<"a" | "b">; mood: Scale<["Calm", "Angry"]>; sure: Prob }',
  "{ /** @minimum 2 @maximum 1 */ cannot?: number; /** @trim @lowercase @minLength 3 */ slug: string; seats: Default<number, 1> }",
])("each sample of %s is valid, for Ajv too", async (source) => {
  const { type, is, stringify, schema } = subject(source);
  // Ajv computes multiples in floating point, and its `url` is a narrower format of its own.
  const plain = (key, value) =>
    key === "multipleOf" ? undefined : key === "format" && value === "url" ? "uri" : value;
  const byAjv = ajvFor(JSON.parse(JSON.stringify(schema, plain)));
  const values = await fc.sample(arbitrary(type), { numRuns: 200, seed: 1 });
  expect(values.filter((value) => !is(value) || !byAjv(JSON.parse(stringify(value))))).toEqual([]);
  expect(new Set(values.map(stringify)).size).toBeGreaterThan(100);
});

test("codecs, transforms and refinements give results", async () => {
  const { type, is } = subject(
    `const split = (text: string) => text.split(""); const isEven = (n: number) => n % 2 === 0;
    interface T { /** @transform split @maxItems 3 */ letters: string[]; /** @integer @refine isEven */ n: number;
      big: bigint; set: Set<1 | 2>; map: Map<string, Date>; bytes: Uint8Array; url: URL; /** @accept image/* @maxSize 9 */ file: File }`,
    { options: 'revive: "all"', compilerOptions: { lib: ["lib.es2022.d.ts", "lib.dom.d.ts"] } },
  );
  expect((await fc.sample(arbitrary(type), { numRuns: 100, seed: 1 })).filter((value) => !is(value))).toEqual([]);
});

test.each([
  ["{ a: { /** @minimum 2 @maximum 1 */ b: number } }", "a.b"],
  ["{ /** @integer @minimum 0.2 @maximum 0.8 */ n: number }", "n"],
  ["{ /** @uniqueItems @minItems 3 */ flags: boolean[] }", "flags"],
  ["{ /** @format uuid @maxLength 5 */ id: string }", "id"],
  ["const no = (_: string) => false; interface T { /** @refine no */ text: string }", "text"],
  ["interface T { next: T }", "this type"],
])("%s has no value, and says so", (source, path) => {
  expect(() => arbitrary(subject(source).type)).toThrow(`found no value for ${path}.`);
});

test("a seed gives one value, by <T> and by a builder, and failures shrink within the rules", async () => {
  const { pair, values } = run(`import { arbitrary, sample } from "typeseal/testing";
    interface Line { /** @integer @minimum 5 */ qty: number }
    export const pair = [sample<Line>(7), sample<Line>(7), sample<Line>(8), sample<Line>()];
    export const values = arbitrary<Line>();`);
  expect([pair[0], pair[2].qty === pair[0].qty, pair[3].qty >= 5]).toEqual([pair[1], false, true]);
  await expect(fc.assert(fc.property(values, () => false))).rejects.toThrow('Counterexample: [{"qty":5}]');
  expect(sample(obj({ tags: list(str().min(2).max(2)).min(1), n: int().min(3).max(3) }), 1)).toMatchObject({ n: 3 });
});
