import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { system } from "../workspace/compiler.js";
import { type Command, hasWord, valueOfFlag, type Word } from "./commands.js";
import { type Addition, asMember, withAdditions } from "./config-file.js";
import { contentsOf } from "./json-file.js";
import { addFile, commandsRunning, installedVersion, type Manifest, type Package } from "./package.js";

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

const isFolder = (own: Package, name: string): boolean => system.directoryExists(path.join(own.directory, name));

const configsOf = (own: Package, name: string, folder = "."): string[] =>
  (isFolder(own, folder) ? readdirSync(path.join(own.directory, folder)).sort() : [])
    .filter((entry) => new RegExp(`^${name}(\\.\\w+)?\\.config(\\.\\w+)?\\.[cm]?[jt]s$`).test(entry))
    .map((entry) => path.posix.join(folder, entry));

/** The folder that a command looks for its config in. Vite takes it as an argument. */
const folderOf = (own: Package, command: Command): string => {
  const { program, directory, words } = command;
  const isRoot = ({ text }: Word, index: number) =>
    index > 0 &&
    !/^(-|(dev|build|serve|preview)$)/.test(text) &&
    !words[index - 1]?.text.startsWith("-") &&
    isFolder(own, `${directory}/${text}`);
  const root = valueOfFlag(command, "--root") ?? (program === "vite" ? words.find(isRoot)?.text : undefined);
  return path.posix.join(directory, root ?? ".");
};

const isUsed = (own: Package, { name }: Bundler): boolean => {
  if (configsOf(own, name).length > 0) return true;
  // Vitest reads Vite's config when it has none of its own.
  const runsViteHere = commandsRunning(own, "vite").some((command) => folderOf(own, command) === ".");
  if (name === "vitest" && (configsOf(own, "vite").length > 0 || runsViteHere)) return false;
  // Other tools bring Vite along, and so it is often a dependency that nothing runs.
  return commandsRunning(own, name).length > 0 || (name !== "vite" && own.dependencies.has(name));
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
  const original = existsSync(file) ? readFileSync(file, "utf8") : "";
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
  const commands = commandsRunning(own, name);
  const configOf = (command: Command) => valueOfFlag(command, "-c", "--config");
  const named = commands.flatMap((command) =>
    configOf(command) ? path.posix.join(command.directory, configOf(command) as string) : [],
  );
  const folders = new Set(
    commands.length > 0 ? commands.flatMap((command) => (configOf(command) ? [] : folderOf(own, command))) : ["."],
  );
  const found = [".", ...folders].flatMap((folder) => configsOf(own, name, folder));
  for (const config of new Set([...found, ...named])) editConfig(own, config, additions);
  for (const folder of folders) {
    if (configsOf(own, name, folder).length > 0) continue;
    if (runsBare && isFolder(own, folder) && !(name in contentsOf<Manifest>(own.manifest)))
      addFile(
        own,
        path.posix.join(folder, `${name}.config.mjs`),
        withAdditions("config.mjs", "export default {\n};\n", additions) as string,
      );
    else own.toDo.push(`If ${name} builds your TypeScript, add to its config:  ${instructionFor(additions)}`);
  }
};

/** Turbopack is the default from Next.js 16. */
const checkNextUsesTurbopack = (own: Package): void => {
  const isDefault = Number.parseInt(installedVersion(own, "next") ?? "16", 10) >= 16;
  const runs = commandsRunning(own, "next").filter((command) => hasWord(command, /^(dev|build)$/));
  const usesWebpack = runs.some((command) =>
    isDefault ? hasWord(command, /^--webpack/) : !hasWord(command, /^--turbo/),
  );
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
