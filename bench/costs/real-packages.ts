import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createGenerator } from "ts-json-schema-generator";
import { median } from "../measure.js";
import { PLUGINS, tspc, writeProject } from "../prepare.js";
import { duration, table } from "../report.js";

/** For each package: its type, and an expression for a list of values. Ajv is the one peer that can be given all three. */
const PACKAGES = {
  geojson: [
    "FeatureCollection",
    '[require("topojson-client").feature(require("world-atlas/countries-50m.json"), "countries")]',
  ],
  "@octokit/webhooks-types": [
    "WebhookEvent",
    'require("@octokit/webhooks-examples").flatMap(({ examples }) => examples)',
  ],
  "@mdn/browser-compat-data": ["CompatData", '[require("@mdn/browser-compat-data")]'],
};

const timer = (values: string): string => `const values = JSON.parse(JSON.stringify(${values}));
  const ours = require("./dist/main.js");
  const ajv = () => require("ajv-formats")(new (require("ajv"))({ strict: false, logger: false, ownProperties: true })).compile(require("./schema.json"));
  const check = process.argv[2] === "ajv" ? ajv() : ours[process.argv[2]];
  const times = [];
  let accepted;
  for (const end = Date.now() + 1500; Date.now() < end || times.length < 5; ) {
    const start = performance.now();
    accepted = values.filter((value) => check(value)).length;
    times.push((performance.now() - start) * 1e6);
  }
  console.log(JSON.stringify([accepted, times.slice(times.length >> 1)]));`;

export const realPackages = (): string => {
  const rows = Object.entries(PACKAGES).map(([name, [type, values]]) => {
    const main = `import type * as types from "${name}" with { "resolution-mode": "import" }; import * as seal from "typeseal";
      export type Root = types.${type};
      export const is = (value: unknown) => seal.is<Root>(value, { underivable: "pass" });
      export const validate = (value: unknown) => seal.validate<Root>(value, { underivable: "pass" }).ok;`;
    const root = writeProject("real", PLUGINS.typeseal, { main });
    writeFileSync(`${root}/package.json`, "{}");
    tspc(root);
    const settings = {
      path: `${root}/src/main.ts`,
      tsconfig: `${root}/tsconfig.json`,
      skipTypeCheck: true,
      additionalProperties: true,
    };
    const schema = createGenerator(settings).createSchema("Root");
    // The generator writes `string | false` as a boolean.
    Object.assign(schema.definitions ?? {}, { VersionValue: { anyOf: [{ type: "string" }, { const: false }] } });
    writeFileSync(`${root}/schema.json`, JSON.stringify(schema));
    writeFileSync(`${root}/time.js`, timer(values));

    const runs = ["is", "validate", "ajv"].map((way) =>
      JSON.parse(execFileSync(process.execPath, [`${root}/time.js`, way], { encoding: "utf8" })),
    );
    if (new Set(runs.map(([accepted]) => accepted)).size > 1) throw new Error(`${name}: the verdicts differ`);
    const [is, validate, ajv] = runs.map(([, times]) => median(times));
    return [name, duration(is), duration(ajv), (ajv / is).toFixed(2), duration(validate)];
  });
  return table(["All of a package's data", "`is`", "Ajv", "Ratio", "`validate`"], rows);
};
