import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { build } from "esbuild";
import { median } from "../measure.js";
import { PLUGINS, tspc, writeProject } from "../prepare.js";
import { duration, table } from "../report.js";
import { kilobytesOf, outputsIn } from "./builds.js";

const [CALLS, TYPES] = [2000, 100];
const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

const typeOf = (index: number): string => `export interface Row${index} {
  /** @minLength ${index + 1} */
  name${index}: string;
  /** @format email */
  mail: string;
  state: "open" | "closed${index}";
  at: Date;
  lines: { sku: string; qty${index}: number }[];
}`;

const projectOf = (files: number): string => {
  const callsAFile = CALLS / files;
  const sourceOf = (file: number) => `import { validate } from "typeseal"; import type * as types from "./types.js";
    export default [${upTo(callsAFile).map((call) => `(value: unknown) => validate<types.Row${(file * callsAFile + call) % TYPES}>(value)`)}];`;
  return writeProject(`spread-${files}`, PLUGINS.typeseal, {
    ...Object.fromEntries(upTo(files).map((file) => [`file${file}`, sourceOf(file)])),
    types: upTo(TYPES).map(typeOf).join("\n"),
    main: `${upTo(files)
      .map((file) => `import file${file} from "./file${file}.js";`)
      .join("\n")}
      for (const checks of [${upTo(files).map((file) => `file${file}`)}]) for (const check of checks) if (check({}).ok) throw 0;`,
  });
};

const costsOf = async (files: number): Promise<number[]> => {
  const root = projectOf(files);
  tspc(root);
  const timer = `const start = performance.now(); await import("${root}/dist/main.js"); console.log(performance.now() - start)`;
  const firstUse = upTo(5).map(
    () => Number(execFileSync(process.execPath, ["--input-type=module", "-e", timer])) * 1e6,
  );
  const plugins = [createRequire(import.meta.url)("typeseal/esbuild")()];
  const bundle = await build({
    entryPoints: [`${root}/src/main.ts`],
    bundle: true,
    minify: true,
    write: false,
    plugins,
  });
  return [kilobytesOf(outputsIn(root)), kilobytesOf(bundle.outputFiles.map(({ text }) => text)), median(firstUse)];
};

export const spreadCalls = async (): Promise<string> => {
  const [one, many] = [await costsOf(1), await costsOf(500)];
  const rows = ["`tspc` output", "bundled and minified", "loading, and each first call"].map((name, index) => {
    const show = index === 2 ? duration : (size: number) => `${size} KB`;
    return [name, show(one[index]), show(many[index]), `${(many[index] / one[index]).toFixed(2)}x`];
  });
  return table([`${CALLS} calls on ${TYPES} types`, "In one file", "In 500 files", "Ratio"], rows);
};
