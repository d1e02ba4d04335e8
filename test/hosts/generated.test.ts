import { expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { createProject } from "./support/project.js";

// The Swagger Petstore, as @readme/oas-examples ships it, with one more schema that has every kind of constraint.

const LIMITS = {
  type: "object",
  required: ["name"],
  properties: {
    name: { type: "string", minLength: 2, maxLength: 3, pattern: "^[a-z\\-]+$" },
    count: { type: "integer", format: "int32", minimum: 0, exclusiveMinimum: true, maximum: 9, multipleOf: 2 },
    mail: { type: "string", format: "email" },
    tags: { type: "array", minItems: 1, maxItems: 2, uniqueItems: true, items: { type: "string" } },
  },
};

/** For each constraint: a word of the comment that writes it down, and a value that breaks it. */
const BREACHES = {
  minLength: [/@minLength 2/, { name: "a" }],
  maxLength: [/@maxLength 3/, { name: "abcd" }],
  pattern: [/@pattern/, { name: "A1" }],
  exclusiveMinimum: [/@exclusiveMin/, { count: 0 }],
  maximum: [/@max(imum)? 9/, { count: 10 }],
  multipleOf: [/@multipleOf/, { count: 3 }],
  int32: [/int32/, { count: 2.5 }],
  email: [/(@format|Format:) email/, { mail: "x" }],
  minItems: [/@minItems/, { tags: [] }],
  maxItems: [/@maxItems/, { tags: ["a", "b", "c"] }],
  uniqueItems: [/@uniqueItems/, { tags: ["a", "a"] }],
};

test.each([
  ["orval", "orval --input api.json --output src/api.ts --client fetch", (name) => `api.${name}`],
  [
    "swagger-typescript-api",
    "swagger-typescript-api generate -p api.json -o src -n api.ts --no-client",
    (name) => `api.${name}`,
  ],
  ["openapi-typescript", "openapi-typescript api.json -o src/api.ts", (name) => `api.components["schemas"]["${name}"]`],
])("what %s generates builds unedited, and its constraints hold", (generator, command, typeNamed) => {
  const project = createProject(
    { "package.json": {}, "tsconfig.json": tsconfig() },
    { bare: true, toolchain: "libraries" },
  );
  const document = project.require("@readme/oas-examples/3.0/json/petstore.json");
  const schemas = { ...document.components.schemas, Limits: LIMITS };
  const calls = Object.keys(schemas).map((name) => `${name}: (x: unknown) => validate<${typeNamed(name)}>(x).ok`);
  project.write({
    "api.json": { ...document, components: { ...document.components, schemas } },
    "src/main.ts": `import { validate } from "typeseal"; import type * as api from "./api"; export default { ${calls} };`,
  });
  project.run(command);
  expect(project.run("tspc")).toBe("");

  const { Pet, Order, Limits } = project.require("./dist/main.js").default;
  expect([
    Pet({ name: "Rex", photoUrls: [], status: "sold" }),
    Pet({ name: "Rex", photoUrls: [], status: "lost" }),
  ]).toEqual([true, false]);
  expect(Order({ id: 1, shipDate: "2027-01-04T10:00:00Z", complete: true })).toBe(true);
  const valid = { name: "a-b", count: 2, mail: "a@b.c", tags: ["a"] };
  expect(Limits(valid)).toBe(true);

  const generated = /Limits\b[^{]*\{[^}]*\}/.exec(project.read("src/api.ts"))[0];
  const written = Object.entries(BREACHES).filter(([, [tag]]) => tag.test(generated));
  console.log(`${generator} writes down: ${written.map(([name]) => name).join(", ")}`);
  expect(written.length).toBeGreaterThan(1);
  expect(written.filter(([, [, breach]]) => Limits({ ...valid, ...breach }))).toEqual([]);
});

test("a workspace sibling that was built without its comments is an error, and no silent loss", () => {
  const options = { strict: true, declaration: true, removeComments: true, outDir: "dist", rootDir: "src", types: [] };
  const project = createProject(
    {
      "package.json": {},
      "tsconfig.json": tsconfig(),
      "src/main.ts":
        'import { is } from "typeseal"; import type { User } from "models"; console.log(is<User>({ age: 0 }));',
      "models/package.json": { name: "models", types: "dist/index.d.ts" },
      "models/tsconfig.json": { compilerOptions: options },
      "models/src/index.ts": "export interface User {\n/** @minimum 1 */\nage: number }",
    },
    { bare: true, toolchain: "libraries" },
  );
  project.run("tsc -p models && mkdir node_modules && ln -s ../models node_modules/models");
  expect(project.attempt("tspc").output).toMatch(/main\.ts\(1,\d+\).*NOLA2002.*removeComments/);

  project.edit("models/tsconfig.json", '"removeComments": true', '"removeComments": false');
  expect(project.run("tsc -p models && tspc && node dist/main.js")).toBe("false");
});
