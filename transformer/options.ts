import type { Options } from "../runtime-min/public/types.js";

/** The options of the plugin entry: the project's defaults, and where helpers come from. */
export interface PluginOptions extends Options {
  /** `"import"` takes helpers from `typeseal/helpers`. By default each file gets a copy. */
  helpers?: "inline" | "import";
}

/** The values of each option that takes a word. */
export const CHOICES: Readonly<Record<string, readonly string[]>> = {
  unknownKeys: ["strip", "reject"],
  underivable: ["error", "prune", "pass"],
  target: ["draft-2020-12", "draft-07", "openapi-3.0", "openapi-3.1", "openai", "anthropic", "gemini", "mcp"],
  refs: ["inline", "named"],
  io: ["input", "output"],
  coerce: ["form", "text"],
  revive: ["dates", "all"],
};
const LIMITS = ["maxErrors", "maxDepth"];
const OPTION_NAMES = [...Object.keys(CHOICES), ...LIMITS];

/** The keys of a plugin entry that ts-patch itself reads. */
const HOST_KEYS = [
  "transform",
  "transformProgram",
  "name",
  "import",
  "type",
  "tsConfig",
  "isEsm",
  "resolvePathAliases",
];

const notAmong = (name: string, value: unknown, choices: readonly string[]): string | undefined =>
  choices.includes(value as string)
    ? undefined
    : `${name} must be ${choices.map((choice) => `"${choice}"`).join(" or ")}, not ${JSON.stringify(value)}`;

/** What is wrong with an option, if anything. */
export const optionProblem = (name: string, value: unknown): string | undefined => {
  if (!OPTION_NAMES.includes(name)) return `"${name}" is not an option. The options are ${OPTION_NAMES.join(", ")}`;
  if (!LIMITS.includes(name)) return notAmong(name, value, CHOICES[name] ?? []);
  return Number.isInteger(value) && (value as number) > 0
    ? undefined
    : `${name} must be a whole number above 0, not ${JSON.stringify(value)}`;
};

/** A mistake in the project's set-up. Hosts print its message alone. */
export class SetUpError extends Error {
  constructor(message: string) {
    super(`typeseal: ${message}`);
    this.stack = this.message;
  }
}

/** The options of a plugin entry. Throws for one that is wrong. */
export const readPluginOptions = (entry: object): PluginOptions => {
  const options = Object.entries(entry).filter(([name, value]) => !HOST_KEYS.includes(name) && value !== undefined);
  for (const [name, value] of options) {
    const problem = name === "helpers" ? notAmong(name, value, ["inline", "import"]) : optionProblem(name, value);
    if (problem) throw new SetUpError(`in the plugin's options, ${problem}.`);
  }
  return Object.fromEntries(options);
};

/** The options of a bundler's plugin, which always imports its helpers. */
export const bundlerOptions = (given: Options | undefined): PluginOptions => ({
  ...readPluginOptions(given ?? {}),
  helpers: "import",
});
