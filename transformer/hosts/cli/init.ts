import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { SetUpError } from "../../options.js";
import { TRANSFORMER } from "../apply/planner.js";
import { fileNameOf, readConfig, referencedPaths } from "../workspace/config.js";
import { withTypeseal } from "./bundler-config.js";
import { contentsOf, type JsonFile, readJsonFile, setIn } from "./json-file.js";
import { BUNDLER_ROUTES, type BundlerRoute } from "./routes.js";

interface Manifest {
  version?: string;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

type PluginEntry = { transform?: string; transformProgram?: boolean; name?: string };

/** Nothing is written until every change has been worked out. */
interface Changes {
  readonly files: Pick<JsonFile, "path" | "original" | "text">[];
  readonly done: string[];
  readonly toDo: string[];
}

const OWN_ENTRIES: readonly PluginEntry[] = [
  { transform: TRANSFORMER, transformProgram: true },
  { name: "typeseal/editor" },
];

const NEW_TSCONFIG = {
  compilerOptions: {
    target: "ES2022",
    module: "NodeNext",
    strict: true,
    skipLibCheck: true,
    rootDir: "src",
    outDir: "dist",
    plugins: OWN_ENTRIES,
  },
  include: ["src"],
};

const installedVersion = (directory: string, name: string): string | undefined => {
  const manifest = path.join(directory, "node_modules", name, "package.json");
  if (existsSync(manifest)) return contentsOf<Manifest>(readJsonFile(manifest)).version;
  return path.dirname(directory) === directory ? undefined : installedVersion(path.dirname(directory), name);
};

const setUpTsconfig = (configPath: string, changes: Changes): void => {
  const config = readConfig(fileNameOf(configPath));
  const references = referencedPaths(config);
  // A tsconfig that only lists others has no options that count.
  if (references.length > 0 && config.fileNames.length === 0) {
    for (const reference of references) setUpTsconfig(reference, changes);
    return;
  }
  const file = readJsonFile(configPath);
  const name = path.basename(configPath);
  const plugins = (config.options.plugins ?? []) as PluginEntry[];
  const at = ["compilerOptions", "plugins"];
  const lacking = OWN_ENTRIES.filter(
    (own) => !plugins.some((entry) => (own.name ? entry.name === own.name : entry.transform === own.transform)),
  );
  const unsafe = plugins.findIndex((entry) => entry.transform === TRANSFORMER && !entry.transformProgram);
  // A list of plugins replaces the one that is inherited.
  const isInherited = !contentsOf<{ compilerOptions?: { plugins?: unknown } }>(file).compilerOptions?.plugins;
  if (isInherited && (lacking.length > 0 || unsafe >= 0)) setIn(file, at, plugins);
  if (unsafe >= 0) {
    setIn(file, [...at, unsafe, "transformProgram"], true);
    changes.done.push(`${name}: set "transformProgram": true`);
  }
  for (const entry of lacking) {
    setIn(file, [...at, -1], entry);
    changes.done.push(`${name}: added the plugin ${entry.transform ?? entry.name}`);
  }
  if ((config.options.strictNullChecks ?? config.options.strict) === false)
    changes.toDo.push(`Turn "strictNullChecks" on in ${name}: validators need it.`);
  changes.files.push(file);
};

const VITEST_CONFIG = 'import typeseal from "typeseal/vite";\n\nexport default { plugins: [typeseal()] };\n';

const setUpBundler = (directory: string, route: BundlerRoute, changes: Changes): void => {
  const find = (pattern: RegExp) => readdirSync(directory).find((file) => pattern.test(file));
  const name = find(route.config) ?? (route.dependency === "vitest" ? find(/^vite\.config\./) : undefined);
  if (!name && route.dependency === "vitest") {
    changes.files.push({ path: path.join(directory, "vitest.config.mjs"), original: "", text: VITEST_CONFIG });
    changes.done.push("vitest.config.mjs: written");
    return;
  }
  const original = name && readFileSync(path.join(directory, name), "utf8");
  if (original?.includes(route.entry)) return;
  const text = name && original && withTypeseal(name, original, route);
  if (name && original && text) {
    changes.files.push({ path: path.join(directory, name), original, text });
    changes.done.push(`${name}: added ${route.entry}`);
  } else {
    const lines = route.lines ?? `import typeseal from "${route.entry}";  and  plugins: [typeseal()]`;
    changes.toDo.push(`Add to ${name ?? `your ${route.dependency} config`}:  ${lines}`);
  }
};

/** Plain `tsc` ignores plugins, and ts-patch cannot patch TypeScript 7. */
const setUpScripts = (directory: string, manifest: JsonFile, addsBuild: boolean, changes: Changes): void => {
  const canPatch =
    installedVersion(directory, "ts-patch") &&
    Number.parseInt(installedVersion(directory, "typescript") ?? "7", 10) < 7;
  const { scripts = {} } = contentsOf<Manifest>(manifest);
  const replacementOf = (flags: string): string | undefined => {
    if (canPatch) return `tspc${flags}`;
    const own = flags.replace(/ (-b|--build)\b(?! [^-])| --noEmit\b/g, "");
    const isKnown = /^( (-p|--project) \S+| -w| --watch)*$/.test(own) && !(/--noEmit/.test(flags) && /-w/.test(own));
    return isKnown ? `typeseal ${flags.includes("--noEmit") ? "check" : "build"}${own}` : undefined;
  };
  const set = (name: string, command: string) => {
    setIn(manifest, ["scripts", name], command);
    changes.done.push(`package.json: "${name}" runs ${command}`);
  };
  for (const [name, script] of Object.entries(scripts)) {
    const changed = script.replace(/(?<=^|[&|;] ?)tsc((?: [^\s&|;]+)*)(?=\s*(?:$|[&|;]))/g, (whole, flags) => {
      const replacement = replacementOf(flags);
      if (!replacement)
        changes.toDo.push(`The script "${name}" runs tsc, which leaves calls untransformed. Use typeseal build.`);
      return replacement ?? whole;
    });
    if (changed !== script) set(name, changed);
  }
  if (addsBuild && !scripts.build) set("build", replacementOf("") as string);
  changes.files.push(manifest);
};

/** `typeseal init`: sets a project up, and says what it did. */
export const init = (directory: string): void => {
  const manifestPath = path.join(directory, "package.json");
  if (!existsSync(manifestPath)) throw new SetUpError("there is no package.json in this folder. Run `npm init` first.");
  const manifest = readJsonFile(manifestPath);
  const changes: Changes = { files: [], done: [], toDo: [] };

  const configPath = path.join(directory, "tsconfig.json");
  if (existsSync(configPath)) setUpTsconfig(configPath, changes);
  else {
    changes.files.push({ path: configPath, original: "", text: `${JSON.stringify(NEW_TSCONFIG, null, 2)}\n` });
    changes.done.push("tsconfig.json: written, to build src into dist");
  }

  const { dependencies, devDependencies } = contentsOf<Manifest>(manifest);
  const used = BUNDLER_ROUTES.filter(({ dependency }) => dependency in { ...dependencies, ...devDependencies });
  const configured = used.filter(({ config }) => readdirSync(directory).some((file) => config.test(file)));
  const bundler = used.find(({ dependency }) => dependency !== "vitest");
  // Vitest reads Vite's config when it has none of its own.
  const routes = [
    ...configured,
    ...used.filter(
      (route) =>
        !configured.some(({ entry }) => entry === route.entry) && (route === bundler || route.dependency === "vitest"),
    ),
  ];
  for (const route of routes) setUpBundler(directory, route, changes);
  if (!configured.includes(bundler as BundlerRoute)) setUpScripts(directory, manifest, !bundler, changes);

  for (const { path: file, original, text } of changes.files) if (text !== original) writeFileSync(file, text);
  console.log(changes.done.length > 0 ? changes.done.join("\n") : "Nothing to change.");
  for (const step of changes.toDo) console.log(`To do: ${step}`);
};
