import { existsSync } from "node:fs";
import path from "node:path";
import { SetUpError } from "../../options.js";
import { fileNameOf, relativePath } from "../../read/paths.js";
import { TRANSFORMER } from "../apply/planner.js";
import { readConfig, referencedPaths, withReferences } from "../workspace/config.js";
import { contentsOf, readJsonFile, setIn } from "./json-file.js";
import { addFile, type Package } from "./package.js";

type PluginEntry = { transform?: string; transformProgram?: boolean; name?: string };

const OWN_ENTRIES: readonly PluginEntry[] = [
  { transform: TRANSFORMER, transformProgram: true },
  { name: "typeseal/editor" },
];

const isGenerated = (own: Package, configPath: string): boolean =>
  /^(\.\w|\.\.\/|node_modules\/)/.test(relativePath(own.directory, configPath));

/** The tsconfig that another extends, if a framework has yet to generate it. */
const missingBase = (configPath: string, own: Package): string | undefined =>
  [contentsOf<{ extends?: string | string[] }>(readJsonFile(configPath)).extends ?? []].flat().find((base) => {
    const basePath = path.resolve(configPath, "..", base);
    return base.startsWith("./") && isGenerated(own, basePath) && !existsSync(basePath);
  });

const addPlugins = (configPath: string, own: Package): void => {
  const config = readConfig(fileNameOf(configPath));
  const references = referencedPaths(config);
  // A tsconfig that only lists others has no options that count.
  if (references.length > 0 && config.fileNames.length === 0) {
    // One that a framework generates would lose the change.
    for (const reference of references) if (!isGenerated(own, reference)) addPlugins(reference, own);
    return;
  }
  const file = readJsonFile(configPath);
  const name = path.basename(configPath);
  const plugins = (config.options.plugins ?? []) as PluginEntry[];
  const at = ["compilerOptions", "plugins"];
  const lacking = OWN_ENTRIES.filter(
    ({ name, transform }) => !plugins.some((entry) => (name ? entry.name === name : entry.transform === transform)),
  );
  const unsafe = plugins.findIndex((entry) => entry.transform === TRANSFORMER && !entry.transformProgram);
  // A list of plugins replaces the one that is inherited.
  const isInherited = !contentsOf<{ compilerOptions?: { plugins?: unknown } }>(file).compilerOptions?.plugins;
  if (isInherited && (lacking.length > 0 || unsafe >= 0)) setIn(file, at, plugins);
  if (unsafe >= 0) {
    setIn(file, [...at, unsafe, "transformProgram"], true);
    own.done.push(`${name}: set "transformProgram": true`);
  }
  for (const entry of lacking) {
    setIn(file, [...at, -1], entry);
    own.done.push(`${name}: added the plugin ${entry.transform ?? entry.name}`);
  }
  if ((config.options.strictNullChecks ?? config.options.strict) === false)
    own.toDo.push(`Turn "strictNullChecks" on in ${name}: validators need it.`);
  own.changed.push(file);
};

const writeTsconfig = (own: Package, isBundled: boolean): void => {
  const usesSourceFolder = own.entries.includes("src") || !own.entries.some((entry) => /\.[cm]?tsx?$/.test(entry));
  const compilerOptions = {
    target: "ES2022",
    module: isBundled ? "Preserve" : "NodeNext",
    strict: true,
    skipLibCheck: true,
    rewriteRelativeImportExtensions: true,
    ...(isBundled ? { noEmit: true } : { rootDir: usesSourceFolder ? "src" : ".", outDir: "dist" }),
    plugins: OWN_ENTRIES,
  };
  const config = { compilerOptions, ...(usesSourceFolder && !isBundled && { include: ["src"] }) };
  addFile(own, "tsconfig.json", `${JSON.stringify(config, null, 2)}\n`);
};

/** Adds the plugins to a package's tsconfig, or writes one. */
export const setUpTsconfig = (own: Package, isBundled: boolean): void => {
  const configPath = path.join(own.directory, "tsconfig.json");
  const base = existsSync(configPath) && isBundled && missingBase(configPath, own);
  if (base) own.notes.push(`For errors in the editor, run this again once ${base} has been generated.`);
  else if (existsSync(configPath)) addPlugins(configPath, own);
  else writeTsconfig(own, isBundled);
};

/** Whether `tsc` writes JavaScript for a project. One that cannot be read is taken to. */
export const emitsJavaScript = (own: Package, project = "."): boolean => {
  const given = path.resolve(own.directory, project);
  const configPath = given.endsWith(".json") ? given : path.join(given, "tsconfig.json");
  try {
    return (
      !existsSync(configPath) ||
      withReferences(fileNameOf(configPath)).some(
        ({ options, projectReferences, fileNames }) =>
          !options.noEmit && !options.emitDeclarationOnly && (!projectReferences || fileNames.length > 0),
      )
    );
  } catch (error) {
    if (error instanceof SetUpError) return true;
    throw error;
  }
};
