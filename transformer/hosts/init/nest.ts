import path from "node:path";
import { hasWord, valueOfFlag } from "./commands.js";
import { contentsOf, readJsonFile, setIn } from "./json-file.js";
import { commandsRunning, type Package } from "./package.js";

interface NestOptions {
  readonly plugins?: readonly unknown[];
  readonly builder?: string | { readonly type?: string };
  readonly webpack?: boolean;
}

const PLUGIN = "typeseal/nest";

/** Adds the plugin to Nest's CLI, and says whether that builds the package. */
export const setUpNest = (own: Package): boolean => {
  if (!own.entries.includes("nest-cli.json")) return false;
  const file = readJsonFile(path.join(own.directory, "nest-cli.json"));
  const {
    plugins = [],
    builder = "tsc",
    webpack,
  } = contentsOf<{ compilerOptions?: NestOptions }>(file).compilerOptions ?? {};
  const [chosen] = commandsRunning(own, "nest").flatMap((command) =>
    hasWord(command, /^--webpack$/) ? "webpack" : (valueOfFlag(command, "-b", "--builder") ?? []),
  );
  const type = chosen ?? (webpack ? "webpack" : typeof builder === "string" ? builder : builder.type);
  if (type === "swc")
    own.toDo.push(
      'Nest builds with SWC here, which cannot transform calls. Use the "tsc" builder, and run this again.',
    );
  else if (type !== "tsc")
    own.toDo.push(
      `Nest builds with ${type} here. In that config, import typeseal from "typeseal/${type}", and add typeseal() to the plugins.`,
    );
  else if (!JSON.stringify(plugins).includes(PLUGIN)) {
    setIn(file, ["compilerOptions", "plugins"], [PLUGIN, ...plugins]);
    own.changed.push(file);
    own.done.push(`nest-cli.json: added the plugin ${PLUGIN}`);
  }
  return true;
};
