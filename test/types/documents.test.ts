import { Validator } from "@seriousme/openapi-schema-validator";
import { describe, expect, test } from "vitest";
import { compile, IMPORT, run, subject } from "../support/compile.js";
import { ajvFor } from "../support/judge.js";

const schemaOf = (type, options) => run(`${IMPORT}export default seal.toJsonSchema<${type}>({ ${options} });`).default;
const refusalOf = (type, target) =>
  compile(`${IMPORT}export default seal.toJsonSchema<${type}>({ target: "${target}" });`).errors[0]?.message;
const membersOf = (count, member) =>
  `{ ${Array.from({ length: count }, (_, index) => `m${index}${member}`).join("; ")} }`;

describe("providers", () => {
  test("a type value's provider holds through Standard Schema, in each dialect and after a modifier", () => {
    const { type, schema } = subject("{ /** @minLength 2 */ a?: string }", { options: 'target: "openai"' });
    expect(schema.required).toEqual(["a"]);
    for (const target of ["draft-07", "draft-2020-12"])
      expect(type["~standard"].jsonSchema.input({ target })).toEqual(schema);
    expect(type.describe("x")["~standard"].jsonSchema.input({ target: "draft-07" })).toEqual({
      ...schema,
      description: "x",
    });
  });

  test.each(["anthropic", "mcp"])(
    "for %s a union at the root is one object, and is validated as the union",
    (target) => {
      const { schema, validate } = subject('{ kind: "a"; id: string; n?: 1 } | { kind: "b"; id: number; to: string }', {
        options: `target: "${target}"`,
      });
      expect(schema).toMatchObject({
        type: "object",
        properties: {
          kind: { type: "string", enum: ["a", "b"] },
          id: { anyOf: [{ type: "string" }, { type: "number" }] },
        },
        required: ["kind", "id"],
        additionalProperties: false,
        description: 'Give the members of just one of these forms: { kind: "a", id, n?: 1 }; { kind: "b", id, to }.',
      });
      expect([schema.anyOf, validate({ kind: "b", id: 1 }).errors[0].path]).toEqual([undefined, "to"]);
    },
  );

  test.each(["openai", "anthropic", "gemini", "mcp"])(
    "for %s an empty root is an empty object, and criteria are in words",
    (target) => {
      for (const type of ["{}", "Record<string, never>"])
        expect(schemaOf(type, `target: "${target}"`)).toMatchObject({ type: "object", additionalProperties: false });
      const type =
        '{ team: Choice<{ billing: "Payments"; sales: null }>; moods: Scale<["Calm", "Angry"]>[]; sure: Prob<{ true: "Urgent"; false: "Not" }> }';
      const text = JSON.stringify(schemaOf(type, `target: "${target}"`));
      for (const words of ["billing (Payments); sales.", "0 (Calm); 1 (Angry)", 'of \\"Urgent'])
        expect(text).toContain(words);
      expect(text.includes("x-nola")).toBe(target === "openai" || target === "mcp");
    },
  );

  test.each([
    ["anthropic", membersOf(24, "?: 1"), membersOf(25, "?: 1"), /more than 24 optional members, at m24/],
    [
      "anthropic",
      membersOf(16, ": string | null"),
      membersOf(17, ": string | null"),
      /more than 16 members that are unions, at m16/,
    ],
    ["anthropic", "{ a: string[] }", "string[]", /a root that is no object/],
    ...[[250, 251]].map((counts) => [
      "openai",
      ...counts.map(
        (count) => `{ a: ${Array.from({ length: count }, (_, index) => `"${`${index}`.padEnd(61, "x")}"`).join("|")} }`,
      ),
      /more than 15000 characters/,
    ]),
  ])("%s has its limits (%#)", (target, within, beyond, message) => {
    expect([refusalOf(within, target), refusalOf(beyond, target)]).toEqual([undefined, expect.stringMatching(message)]);
  });
});

describe("API documents", () => {
  const MODELS = `interface Address { city: string }
    /** A person. */ interface User { home: Address; boss?: User; /** @default 1 */ seats: number }
    interface Page<Item> { items: Item[] }`;
  const collection = (options) =>
    run(
      `${IMPORT}${MODELS} export default seal.toJsonSchemas<{ UserPage: Page<User>; Person: User; Same: User; Homes: Address[] }>({ ${options} });`,
    ).default;

  test("toJsonSchemas names each schema as asked, and adds those that they refer to", () => {
    const $defs = collection("");
    expect(Object.keys($defs)).toEqual(["UserPage", "Person", "Same", "Homes", "Address"]);
    expect([$defs.UserPage.properties.items.items, $defs.Same, $defs.Person.description]).toEqual([
      { $ref: "#/$defs/Person" },
      { $ref: "#/$defs/Person" },
      "A person.",
    ]);
    const accepts = ajvFor({ $ref: "#/$defs/UserPage", $defs });
    expect([{ city: "x" }, {}].map((home) => accepts({ items: [{ home }] }))).toEqual([true, false]);
  });

  test.each(["3.0", "3.1"])("they are the components of an OpenAPI %s document", async (version) => {
    const schemas = collection(`target: "openapi-${version}"`);
    const document = { openapi: `${version}.0`, info: { title: "", version: "" }, paths: {}, components: { schemas } };
    expect(schemas.Homes.items).toEqual({ $ref: "#/components/schemas/Address" });
    expect(await new Validator().validate(document)).toEqual({ valid: true });
  });

  test("io tells results from inputs", () => {
    expect(["", 'io: "output"'].map((options) => collection(options).Person.required)).toEqual([
      ["home"],
      ["home", "seats"],
    ]);
  });

  test("the documenting tags and the comments of an enum reach the schema, and check nothing", () => {
    const source = `enum Role { /** Can do all. */ Admin = "admin", Guest = "guest" }
      /** @title An account
       * @example { id: 1, role: "guest", mail: "" } */
      interface T {
        /** @readOnly @example 7 @example 8 */ id: number;
        /** Who it is. */ role: Role;
        /** @example a@b.c */ mail: string;
        /** @example
         * load(account.n) */
        n?: number;
      }`;
    const { schema, type } = subject(source);
    expect(schema).toMatchObject({ title: "An account", examples: [{ id: 1, role: "guest", mail: "" }] });
    expect(schema.properties).toEqual({
      id: { type: "number", readOnly: true, examples: [7, 8] },
      role: { type: "string", enum: ["admin", "guest"], description: 'Who it is.\n"admin": Can do all.' },
      mail: { type: "string", examples: ["a@b.c"] },
      n: { type: "number" },
    });
    expect(type.toJsonSchema({ target: "openapi-3.0" }).properties.id).toEqual({
      type: "number",
      readOnly: true,
      example: 7,
    });
    expect(type.toJsonSchema({ target: "anthropic" }).properties.id.description).toBe("Read-only. Examples: 7,8.");
  });
});
