import { expect, test } from "vitest";
import { compile } from "../support/compile.js";

const HEADER = `
  import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
  import { bool, date, type Default, derive, enums, type Infer, type InferInput, type Input, setOf, transform, int, is, json, list, literal, obj, parse, record, str, tuple, union, validate } from "typeseal";
  type Same<A, B> = (<V>() => V extends A ? 1 : 2) extends <V>() => V extends B ? 1 : 2 ? true : false;
  declare const input: unknown;
`;

const typeErrors = (source) => compile(HEADER + source).errors.map(({ message }) => message);

test.each([
  ["str().nullable()", "string | null"],
  ["int().optional()", "number | undefined"],
  ['enums(["a", "b"])', '"a" | "b"'],
  [
    "obj({ a: str(), b: int().optional(), c: bool().default(true), d: json() })",
    "{ a: string; c: boolean; d: unknown; b?: number }",
  ],
  [
    "obj({ a: int().optional().default(1), b: int().default(1).optional(), c: int().optional().nullable().min(1) })",
    "{ a: number; b: number; c?: number | null }",
  ],
  ["list({ at: date() })", "{ at: Date }[]"],
  ["tuple([str(), int().optional()])", "[string, (number | undefined)?]"],
  ["tuple([str()], int())", "[string, ...number[]]"],
  ["union([literal(1), str()])", "1 | string"],
  ["record(int())", "Record<string, number>"],
  ["obj({ user: derive<{ id: number }>().optional() })", "{ user?: { id: number } }"],
])("%s infers %s", (builder, type) => {
  expect(
    typeErrors(
      `const built = ${builder}; const same: Same<Infer<typeof built>, ${type}> = true; const parsed: ${type} = parse(built, input);`,
    ),
  ).toEqual([]);
});

test.each([
  ["Input<{ a: Default<number, 1>; b: Date; c?: string[] }>", "{ b: Date | string; c?: string[]; a?: number }"],
  ['Input<{ a: Default<"x" | "y" | null, null> }[]>', '{ a?: "x" | "y" | null }[]'],
  ["Input<[bigint, Set<Date>]>", "[bigint | string | number, Set<Date> | (Date | string)[]]"],
  ["InferInput<typeof built>", "{ b: Date | string; c: string; d: Set<number> | number[]; a?: number }"],
  ["Infer<typeof built>", "{ a: number; b: Date; c: number; d: Set<number> }"],
])("%s is %s", (given, type) => {
  expect(
    typeErrors(
      `const built = obj({ a: int().default(1), b: date(), c: transform(str(), (text) => text.length), d: setOf(int()) });
       const same: Same<${given}, ${type}> = true;`,
    ),
  ).toEqual([]);
});

test("the comparison can fail", () => {
  expect(
    typeErrors(
      "const built = obj({ a: str().optional() }); const same: Same<Infer<typeof built>, { a: string | undefined }> = true;",
    ),
  ).toHaveLength(1);
});

test("results narrow, and types are Standard Schemas", () => {
  expect(
    typeErrors(`
      const result = validate<{ a: 1 }>(input);
      if (result.ok) result.value.a satisfies 1; else result.value satisfies undefined;
      if (is<string[]>(input)) input.length;
      if (is(int(), input)) input.toFixed();
      obj({ a: str() }) satisfies StandardSchemaV1<{ a: string }> & StandardJSONSchemaV1;
      derive<Date>() satisfies StandardSchemaV1<Date | string, Date> & StandardJSONSchemaV1;`),
  ).toEqual([]);
});
