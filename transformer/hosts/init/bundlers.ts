import { readFileSync } from "node:fs";
import path from "node:path";
import { type Addition, asMember, withAdditions } from "./config-file.js";
import { contentsOf } from "./json-file.js";
import { addFile, installedVersion, type Manifest, type Package, scriptsOf } from "./package.js";

/** A tool that takes typeseal through its config. */
interface Bundler {
  /** Its command, and what the names of its configs begin with. */
  readonly name: string;
  readonly additions: readonly Addition[];
  /** It needs no config, so one may have to be written. */
  readonly runsBare?: boolean;
}

const plugin = (entry: string, at = ["plugins"], name = "typeseal"): Addition => ({
  at,
  text: `${name}()`,
  imports: { name, from: `typeseal/${entry}` },
});

const TURBOPACK_RULE = '"*.{ts,tsx}": { condition: { not: "foreign" }, loaders: ["typeseal/loader"] }';

const BUNDLERS: readonly Bundler[] = [
  { name: "next", additions: [{ at: ["turbopack", "rules"], text: TURBOPACK_RULE, isMember: true }], runsBare: true },
  {
    name: "nuxt",
    additions: [
      plugin("vite", ["vite", "plugins"]),
      plugin("rollup", ["nitro", "rollupConfig", "plugins"], "typesealForServer"),
    ],
  },
  { name: "astro", additions: [plugin("vite", ["vite", "plugins"])], runsBare: true },
  { name: "vite", additions: [plugin("vite")], runsBare: true },
  { name: "vitest", additions: [plugin("vite")], runsBare: true },
  { name: "tsdown", additions: [plugin("rolldown")], runsBare: true },
  { name: "tsup", additions: [plugin("esbuild", ["esbuildPlugins"])], runsBare: true },
  { name: "rolldown", additions: [plugin("rolldown")] },
  { name: "rspack", additions: [plugin("rspack")] },
  { name: "webpack", additions: [plugin("webpack")] },
  { name: "rollup", additions: [plugin("rollup")] },
  { name: "esbuild", additions: [plugin("esbuild")] },
];

/** The commands whose set-up is looked after here. */
export const BUNDLER_COMMANDS = BUNDLERS.map(({ name }) => name);

const configsOf = (own: Package, name: string): string[] =>
  own.entries.filter((entry) => new RegExp(`^${name}(\\.\\w+)?\\.config(\\.\\w+)?\\.[cm]?[jt]s$`).test(entry));

const scriptsRunning = (own: Package, name: string): string[] =>
  Object.values(scriptsOf(own)).flatMap(
    (script) => script.match(new RegExp(`(?<![\\w-])${name}(?![\\w.-])[^&|;]*`, "g")) ?? [],
  );

const isUsed = (own: Package, { name }: Bundler): boolean => {
  if (configsOf(own, name).length > 0) return true;
  // Vitest reads Vite's config when it has none of its own.
  if (name === "vitest" && (configsOf(own, "vite").length > 0 || scriptsRunning(own, "vite").length > 0)) return false;
  // Other tools bring Vite along, and so it is often a dependency that nothing runs.
  return scriptsRunning(own, name).length > 0 || (name !== "vite" && own.dependencies.has(name));
};

const instructionFor = (additions: readonly Addition[]): string =>
  additions
    .map(
      ({ imports, ...own }) =>
        `${imports ? `import ${imports.name} from "${imports.from}";  and  ` : ""}${asMember(own)}`,
    )
    .join(";  ");

const editConfig = (own: Package, name: string, additions: readonly Addition[]): void => {
  const file = path.join(own.directory, name);
  const original = readFileSync(file, "utf8");
  const lacking = additions.filter(
    ({ imports, text }) => !original.includes(imports?.from ?? (/typeseal\/\w+/.exec(text)?.[0] as string)),
  );
  // A config that builds on another gets the plugin from there.
  if (lacking.length === 0 || /["']\.\/vite(st)?\.config(\.[cm]?[jt]s)?["']/.test(original)) return;
  const text = withAdditions(name, original, lacking);
  if (text === undefined) return void own.toDo.push(`Add to ${name}:  ${instructionFor(lacking)}`);
  own.changed.push({ path: file, original, text });
  own.done.push(`${name}: added typeseal`);
};

const setUpBundler = (own: Package, { name, additions, runsBare }: Bundler): void => {
  const named = scriptsRunning(own, name).flatMap(
    (script) => /\s(?:-c|--config)[ =](?:\.\/)?(\S+\.[cm]?[jt]s)\b/.exec(script)?.[1] ?? [],
  );
  const configs = [...new Set([...configsOf(own, name), ...named])];
  for (const config of configs) editConfig(own, config, additions);
  if (configs.length > 0) return;
  if (runsBare && !(name in contentsOf<Manifest>(own.manifest)))
    addFile(own, `${name}.config.mjs`, withAdditions("config.mjs", "export default {\n};\n", additions) as string);
  else own.toDo.push(`If ${name} builds your TypeScript, add to its config:  ${instructionFor(additions)}`);
};

/** Turbopack is the default from Next.js 16. */
const checkNextUsesTurbopack = (own: Package): void => {
  const isDefault = Number.parseInt(installedVersion(own, "next") ?? "16", 10) >= 16;
  const runs = scriptsRunning(own, "next").filter((script) => /^next (dev|build)/.test(script));
  const usesWebpack = runs.some((script) => (isDefault ? /--webpack/.test(script) : !/--turbo/.test(script)));
  const configs = configsOf(own, "next").map((name) => readFileSync(path.join(own.directory, name), "utf8"));
  if (usesWebpack && !configs.some((text) => text.includes("typeseal/webpack")))
    own.toDo.push(
      'Next.js runs webpack here. In its config, import typeseal from "typeseal/webpack", and push typeseal() onto config.plugins in webpack(config).',
    );
};

/** Sets up each bundler that a package uses, and says whether one of them builds it. */
export const setUpBundlers = (own: Package): boolean => {
  const used = BUNDLERS.filter((bundler) => isUsed(own, bundler));
  for (const bundler of used) setUpBundler(own, bundler);
  if (used.some(({ name }) => name === "next")) checkNextUsesTurbopack(own);
  return used.some(({ name }) => name !== "vitest");
};
