import { expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { createProject } from "./support/project.js";

/** Builds `validate<type>` with tspc, and prints what that took. */
const build = (from, type, options = "") => {
  const main = `import type * as types from "${from}" with { "resolution-mode": "import" }; import { validate } from "typeseal";
    export default (input: unknown) => validate<${type}>(input, { ${options} });`;
  const project = createProject(
    { "package.json": {}, "tsconfig.json": tsconfig(), "src/main.ts": main },
    { bare: true },
  );
  const start = Date.now();
  const { status, output } = project.attempt("tspc");
  const time = Date.now() - start;
  const emitted = project.read("dist/main.js");
  const sizes = [emitted, project.require("esbuild").transformSync(emitted, { minify: true }).code].map(({ length }) =>
    Math.round(length / 1024),
  );
  console.log(`${from}: built in ${time} ms; ${sizes[0]} KB, ${sizes[1]} KB minified`);
  return { project, status, output, validate: project.require("./dist/main.js").default };
};

/** An oracle that shares no code with typeseal: ts-json-schema-generator reads the types, and Ajv judges. */
const oracleFor = (project, from, type, mended = {}) => {
  project.write({
    "oracle.ts": `import type * as types from "${from}"; export type Root = ${type};`,
    "oracle.json": { compilerOptions: { strict: true, module: "preserve", types: [] } },
  });
  const settings = {
    path: `${project.root}/oracle.ts`,
    tsconfig: `${project.root}/oracle.json`,
    skipTypeCheck: true,
    additionalProperties: true,
    jsDoc: "extended",
  };
  const schema = project.require("ts-json-schema-generator").createGenerator(settings).createSchema("Root");
  Object.assign(schema.definitions, mended);
  const Ajv = project.require("ajv");
  return project
    .require("ajv-formats")(new Ajv({ strict: false, logger: false, ownProperties: true }))
    .compile(schema);
};

test("the countries of world-atlas are @types/geojson features", () => {
  const { project, status, validate } = build("geojson", "types.FeatureCollection", 'underivable: "pass"');
  const oracle = oracleFor(project, "geojson", "types.FeatureCollection");
  const atlas = project.require("world-atlas/countries-50m.json");
  const world = project.require("topojson-client").feature(atlas, atlas.objects.countries);
  expect([status, world.features.length, oracle(world)]).toEqual([0, 241, true]);
  expect(validate(world)).toEqual({ ok: true, value: world, errors: [] });

  const at = world.features.findIndex(({ properties }) => properties.name === "Norway");
  world.features[at].geometry.coordinates[2][0][5][1] = "60N";
  expect(validate(world).errors).toEqual([
    {
      path: `features[${at}].geometry.coordinates[2][0][5][1]`,
      message: "expected number, got string",
      code: "type",
      expected: "number",
    },
  ]);
  expect(oracle(world)).toBe(false);
});

test("GitHub's example payloads get the oracle's verdicts as @octokit/webhooks-types", () => {
  const { project, status, output, validate } = build("@octokit/webhooks-types", "types.WebhookEvent");
  expect(status, output).toBe(0);
  const oracle = oracleFor(project, "@octokit/webhooks-types", "types.WebhookEvent");
  const examples = project
    .require("@octokit/webhooks-examples")
    .flatMap(({ name, examples: own }) => own.map((example) => ({ name, example })));
  const verdicts = examples.map(({ name, example }) => ({ name, ours: validate(example).ok, theirs: oracle(example) }));
  console.log(`${verdicts.filter(({ ours }) => ours).length} of ${verdicts.length} accepted`);
  expect(verdicts.filter(({ ours, theirs }) => ours !== theirs)).toEqual([]);
  expect(new Set(verdicts.map(({ ours }) => ours)).size).toBe(2);
});

test("@mdn/browser-compat-data gets the oracle's verdicts, whole and spoiled", () => {
  const { project, status, output, validate } = build("@mdn/browser-compat-data", "types.CompatData");
  expect(status, output).toBe(0);
  // The oracle's generator writes `string | false` as a boolean, which the data itself refutes.
  const oracle = oracleFor(project, "@mdn/browser-compat-data", "types.CompatData", {
    VersionValue: { anyOf: [{ type: "string" }, { const: false }] },
  });
  const data = project.require("@mdn/browser-compat-data");
  const { ok, value } = validate(data);
  expect([ok, oracle(data)]).toEqual([true, true]);
  expect(Object.keys(value.javascript.builtins.Object)).toEqual(expect.arrayContaining(["constructor", "toString"]));

  data.javascript.builtins.Object.constructor.__compat.status.deprecated = "no";
  expect([validate(data).ok, oracle(data)]).toEqual([false, false]);
});

test("Event of schema-dts stops at a stated limit, with a located error", () => {
  const { status, output } = build("schema-dts", "types.Event");
  expect(output).toMatch(/main\.ts\(2,\d+\): error TS2002: NOLA2002: Cannot derive types\.Event.* the type is too big/);
  expect(status).not.toBe(0);
});
