import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { PLUGIN, tsconfig } from "../test/support/tsconfig.js";
import { builderSource, derivedSource, typiaSource } from "./sources.js";
import { WORKLOADS } from "./workloads.js";

export const BENCH = import.meta.dirname;
export const GENERATED = path.join(BENCH, ".generated");

export const PLUGINS = {
  none: [],
  typeseal: [PLUGIN],
  typia: [{ transform: "typia/lib/transform" }],
};

/** Writes a project under the generated folder, and gives its path. */
export const writeProject = (name: string, plugins: object[], files: Record<string, string>): string => {
  const root = path.join(GENERATED, name);
  rmSync(root, { recursive: true, force: true });
  mkdirSync(path.join(root, "src"), { recursive: true });
  writeFileSync(path.join(root, "tsconfig.json"), JSON.stringify(tsconfig({ plugins })));
  for (const [file, text] of Object.entries(files)) writeFileSync(path.join(root, "src", `${file}.ts`), text);
  return root;
};

export const TSPC = path.join(BENCH, "node_modules/ts-patch/bin/tspc.js");

export const tspc = (root: string): void =>
  void execFileSync(process.execPath, [TSPC, "-p", root], { stdio: "inherit" });

/** Compiles these workloads with each transformer, and the worker to plain JavaScript, so that no loader runs beside it. */
export const prepare = (names: readonly string[]): void => {
  const specs = names.map((name) => [name, WORKLOADS[name].spec] as const);
  const ours = specs.flatMap(([name, spec]) => [
    [name, derivedSource(spec)],
    [`${name}-precompiled`, builderSource(spec, "seal")],
    [`${name}-interpreted`, builderSource(spec, "unseen")],
  ]);
  tspc(writeProject("typeseal", PLUGINS.typeseal, Object.fromEntries(ours)));
  tspc(
    writeProject("typia", PLUGINS.typia, Object.fromEntries(specs.map(([name, spec]) => [name, typiaSource(spec)]))),
  );

  const common = { absWorkingDir: BENCH, format: "esm", outdir: path.join(GENERATED, "worker"), outbase: "." } as const;
  buildSync({
    ...common,
    entryPoints: ["adapters/*.ts", "best-cases/*.ts", "spec.ts", "worker.ts", "verify.ts", "rows.ts"],
  });
  buildSync({ ...common, entryPoints: ["workloads.ts"], bundle: true, platform: "node" });
};
