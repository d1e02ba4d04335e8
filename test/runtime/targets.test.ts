import { toStrictJsonSchema } from "openai/lib/transform";
import { describe, expect, test } from "vitest";
import { compile, IMPORT, run, subject } from "../support/compile.js";
import { judge } from "../support/judge.js";

const schemaOf = (source, options) =>
  run(`${IMPORT}${source}; export default seal.toJsonSchema<T>({ ${options} });`).default;

describe("dialects", () => {
  const source =
    "interface T { /** Next. */ next?: T; /** @exclusiveMinimum 0 */ n: number | null; one: 1; pair: [string, number] }";

  test("draft-07", () => {
    const { $ref, allOf, definitions } = schemaOf(source, 'target: "draft-07"');
    // Draft-07 ignores what stands beside a reference, but a pointer still reaches it.
    expect($ref ?? allOf[0].$ref).toBe("#/definitions/T");
    expect(definitions.T.properties.next).toEqual({ description: "Next.", allOf: [{ $ref: "#/definitions/T" }] });
    expect(definitions.T.properties.pair).toMatchObject({
      items: [{ type: "string" }, { type: "number" }],
      additionalItems: false,
    });
  });

  test("openapi-3.0", () => {
    const { n, one, pair, next } = schemaOf(source, 'target: "openapi-3.0"').components.schemas.T.properties;
    expect(next.allOf).toEqual([{ $ref: "#/components/schemas/T" }]);
    expect(n).toEqual({ type: "number", minimum: 0, exclusiveMinimum: true, nullable: true });
    expect(one).toEqual({ type: "number", enum: [1] });
    expect(pair.items).toEqual({ anyOf: [{ type: "string" }, { type: "number" }] });
  });

  test("named references", () => {
    const { $defs } = schemaOf(
      "/** @minLength 1 */ type Id = string; interface T { /** @maxLength 9 */ id: Id }",
      'refs: "named"',
    );
    expect($defs.T.properties.id).toEqual({ $ref: "#/$defs/Id", maxLength: 9 });
    expect($defs.Id).toEqual({ type: "string", minLength: 1 });
  });

  test("a schema that inlining would blow up uses references, and the code stays small too", () => {
    const levels = Array.from(
      { length: 24 },
      (_, level) => `interface L${level + 1} { a: L${level}; b: L${level} }`,
    ).join("\n");
    const { outputs, load } = compile(`${IMPORT}type L0 = string; ${levels}
      export const schema = seal.toJsonSchema<L24>(), check = (x: unknown) => seal.validate<L24>(x);`);
    expect(Object.keys(load().schema.$defs)).toHaveLength(25);
    expect(outputs["main.js"].length).toBeLessThan(30_000);
  });
});

const REPLY = `interface T {
  /** The title. @minLength 3 */ title: string;
  /** @format uri */ link?: string;
  /** @minimum 1 */ count: number;
  /** @uniqueItems @minItems 2 */ tags: ("a" | "b")[];
  note?: string | null;
  part: { kind: "x"; n?: 1 } | { kind: "y" };
  ask: Choice<"yes" | "no">;
}`;

describe("providers", () => {
  test("OpenAI's own helper takes the schema as it is", () => {
    for (const source of [REPLY, "interface T { /** More. */ kids?: T[]; self: T | null }"]) {
      const schema = schemaOf(source, 'target: "openai"');
      expect(toStrictJsonSchema(schema)).toEqual(schema);
    }
    expect(() => toStrictJsonSchema(schemaOf(REPLY, ""))).toThrow();
  });

  test.each([
    ["openai", "title", { type: "string", description: "The title.\nMust have at least 3 characters." }],
    ["openai", "link", { anyOf: [{ type: "string" }, { type: "null" }], description: "Must be in the format uri." }],
    ["openai", "count", { type: "number", minimum: 1 }],
    ["anthropic", "count", { type: "number", description: "Must be at least 1." }],
    [
      "anthropic",
      "tags",
      {
        type: "array",
        items: { type: "string", enum: ["a", "b"] },
        description: "Items must be unique. Must have at least 2 items.",
      },
    ],
    [
      "gemini",
      "tags",
      { type: "array", items: { type: "string", enum: ["a", "b"] }, minItems: 2, description: "Items must be unique." },
    ],
    ["mcp", "title", { type: "string", minLength: 3, description: "The title." }],
  ])("%s: %s", (target, key, expected) => {
    expect(schemaOf(REPLY, `target: "${target}"`).properties[key]).toEqual(expected);
  });

  test("an openai type reads null as absent, and still checks what the schema could not say", () => {
    const operations = subject(REPLY, { options: 'target: "openai"' });
    const ask = { choice: "no", probabilities: { yes: 0, no: 1 } };
    const reply = {
      title: "abc",
      link: null,
      count: 1,
      tags: ["a", "b"],
      note: null,
      part: { kind: "x", n: null },
      ask: { ...ask, confidence: null },
    };
    expect(judge(operations, reply).value).toStrictEqual({
      title: "abc",
      count: 1,
      tags: ["a", "b"],
      note: null,
      part: { kind: "x" },
      ask,
    });
    expect(judge(operations, { ...reply, title: "", count: null }).errors.map(({ path }) => path)).toEqual([
      "title",
      "count",
    ]);
    expect(operations.type.toJsonSchema()).toEqual(operations.schema);
  });

  test("an mcp root says that it is an object", () => {
    expect(schemaOf("type T = { a: 1 } | { b: T }", 'target: "mcp"').type).toBe("object");
  });

  test.each([
    ["openai", "string[]", "a root that is not a single object"],
    ["openai", "{ a: { by: Record<string, 1> }[] }", "an object with undeclared keys.*at a\\[\\]\\.by"],
    ["openai", "{ pair: [string, number] }", "a tuple of different types.*at pair"],
    ["anthropic", "{ next?: T }", "a recursive type, at next"],
    ["gemini", "{ next: T | null }", "recursion through a required member"],
    ["mcp", "string", "a root that is no object"],
  ])("%s cannot express %s", (target, type, words) => {
    for (const call of ["toJsonSchema", "derive"]) {
      const { errors } = compile(`${IMPORT}type T = ${type}; seal.${call}<T>({ target: "${target}" });`);
      expect(errors[0].message).toMatch(
        new RegExp(`^NOLA2002: Cannot derive T: the ${target} target cannot express ${words}`),
      );
    }
  });
});
