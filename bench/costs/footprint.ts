import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { createRandom } from "../../test/support/random.js";
import { median } from "../measure.js";
import { PLUGINS, tspc, writeProject } from "../prepare.js";
import { duration, table } from "../report.js";
import { typesealType, typiaType } from "../sources.js";
import { jsonSchemaOf, withoutDates } from "../spec.js";
import { WORKLOADS } from "../workloads.js";

const NAMES = ["flat", "order"];

const callOn = (name: string, call: string): string => `import { ${call} } from "typeseal";
  ${typesealType(WORKLOADS[name].spec, "Value")} export default (input: any) => ${call}<Value>(input);`;

const buildValidators = (): { ours: string; typia: string } => {
  const filesOf = (source: (name: string) => string) => Object.fromEntries(NAMES.map((name) => [name, source(name)]));
  const ours = writeProject("size-typeseal", PLUGINS.typeseal, {
    ...filesOf((name) => callOn(name, "validate")),
    json: callOn("order", "validateJson"),
    derived: 'import { derive } from "typeseal"; export default derive<{ a: string }>();',
  });
  const typia = writeProject(
    "size-typia",
    PLUGINS.typia,
    filesOf(
      (name) => `import typia, { type tags } from "typia";
    ${typiaType(withoutDates(WORKLOADS[name].spec), "Value")} export default typia.createValidate<Value>();`,
    ),
  );
  [ours, typia].forEach(tspc);
  return { ours, typia };
};

export const bundleSizes = (): string => {
  const { ours, typia } = buildValidators();
  const size = (contents: string) => {
    const { outputFiles } = buildSync({
      stdin: { contents, resolveDir: ours },
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
    });
    return `${gzipSync(outputFiles[0].contents, { level: 9 }).length} B`;
  };
  const sizeOf = (root: string, name: string) =>
    size(`export { default } from ${JSON.stringify(`${root}/dist/${name}.js`)}`);
  const built = (from: string, schema: string, check: string) =>
    size(`import * as m from "${from}"; const user = ${schema}; export default (input) => m.${check}(user, input);`);
  return table(
    ["Bundle (min+gzip)", "typeseal", "Target", "Peers"],
    [
      ["flat, `validate<T>`", sizeOf(ours, "flat"), "900 B", `typia ${sizeOf(typia, "flat")}`],
      ["order, `validate<T>`", sizeOf(ours, "order"), "2900 B", `typia ${sizeOf(typia, "order")}`],
      ["order, `validateJson<T>`", sizeOf(ours, "json"), "", ""],
      ["`derive<{ a: string }>()`", sizeOf(ours, "derived"), "4000 B", ""],
      [
        "`obj`, `str`, `int`, `validate`",
        built("typeseal", "m.obj({ name: m.str(), age: m.int() })", "validate"),
        "3700 B",
        `valibot ${built("valibot", "m.object({ name: m.string(), age: m.pipe(m.number(), m.integer()) })", "safeParse")}, zod/mini ${built("zod/mini", "m.object({ name: m.string(), age: m.int() })", "safeParse")}`,
      ],
    ],
  );
};

export const coldStart = (): string => {
  const { ours, typia } = buildValidators();
  const require = createRequire(import.meta.url);
  const ajv = require("ajv-formats")(new (require("ajv"))({ allErrors: true, code: { source: true } }));
  writeFileSync(
    `${ours}/ajv.cjs`,
    require("ajv/dist/standalone")(ajv, ajv.compile(JSON.parse(JSON.stringify(jsonSchemaOf(WORKLOADS.order.spec))))),
  );
  writeFileSync(
    `${ours}/start.js`,
    `const input = ${JSON.stringify(WORKLOADS.order.make(createRandom(1)))};
    const start = process.hrtime.bigint();
    const result = (await import(process.argv[2])).default(input);
    const time = process.hrtime.bigint() - start;
    if (!(result.ok ?? result.success ?? result)) throw new Error("refused");
    console.log(Number(time));`,
  );
  const files = [`${ours}/dist/order.js`, `${ours}/ajv.cjs`, `${typia}/dist/order.js`];
  const rounds = Array.from({ length: 21 }, () =>
    files.map((file) => Number(execFileSync(process.execPath, [`${ours}/start.js`, file], { encoding: "utf8" }))),
  );
  const [own, standalone, other] = files.map((_, index) => median(rounds.map((round) => round[index])));
  return table(
    ["Import and first validation", "typeseal", "ajv standalone", "typia", "Ratio to ajv", "Target"],
    [["order, unbundled", duration(own), duration(standalone), duration(other), (standalone / own).toFixed(2), "2"]],
  );
};
