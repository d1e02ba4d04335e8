import { readFileSync } from "node:fs";
import { createUnplugin, type UnpluginOptions } from "unplugin";
import type { Options } from "../../../runtime-min/public/types.js";
import { bundlerOptions, type PluginOptions } from "../../options.js";
import { fileNameOf, systemPathOf } from "../../read/paths.js";
import { ts } from "../workspace/compiler.js";
import { type Compiled, transpileOutput } from "../workspace/runnable.js";
import { isOwnSource, type Transformed, transformText } from "../workspace/transform.js";
import { resolveVirtual, VIRTUAL_MODULE } from "../workspace/virtual.js";
import { expectChanges, loadVirtual } from "../workspace/workspace.js";
import { devServerHooks, type Seen, vitestHooks } from "./vite-server.js";

interface Context {
  addWatchFile(file: string): void;
  error(message: string): void;
}

/** The files that may hold a call. Those that cannot be transformed are looked at too, so that their calls are reported. */
const MAY_HOLD_CALLS = {
  include: /\.([cm]?[jt]sx?|vue|svelte|astro)(\?|$)/,
  // Vite's queries for a file's text or address, or for the wrapper that starts a worker, give no code of the file's.
  exclude: [/[\\/]node_modules[\\/].*\.[cm]?js(\?|$)/, /\.d\.[cm]?ts$/, /[?&](raw|url|worker|sharedworker)\b/],
};

const transformModule = (id: string, source: string, options: PluginOptions): Transformed => {
  const [file = "", query] = id.split("?");
  return file.startsWith("\0")
    ? { dependencies: [] }
    : transformText(file, source, { options, shared: "common", query });
};

const transformIn = (context: Context, id: string, source: string, options: PluginOptions): Transformed => {
  const result = transformModule(id, source, options);
  for (const dependency of result.dependencies) context.addWatchFile(systemPathOf(dependency));
  if (result.errors) context.error(result.errors);
  return result;
};

/** Rollup's TypeScript plugins compile a file as they load it, so its types must be read before that. */
const loadForRollup = (options: PluginOptions) =>
  function load(this: Context, id: string): { code: string; map?: Compiled["map"] } | undefined {
    if (VIRTUAL_MODULE.test(id)) return { code: loadVirtual(id, options) ?? "" };
    const output = isOwnSource(id) && transformIn(this, id, readFileSync(id, "utf8"), options).output;
    return output ? transpileOutput(id, output, { module: ts.ModuleKind.ESNext }) : undefined;
  };

const createPlugin = (given: Options | undefined, { framework }: { framework: string }): UnpluginOptions => {
  const options = bundlerOptions(given);
  const seen = new Map<string, Seen>();
  const transform = {
    // In Rollup's family this comes before even the plugins that are "pre" themselves, such as Svelte's preprocessor.
    order: "pre",
    filter: { id: MAY_HOLD_CALLS },
    handler(this: Context, source: string, id: string) {
      if (framework === "rollup" && isOwnSource(id)) return undefined;
      const { output, dependencies } = transformIn(this, id, source, options);
      const hasChanged = () => transformModule(id, source, options).output?.code !== output?.code;
      if (dependencies.length > 0) seen.set(id, { file: fileNameOf(id.replace(/\?.*/, "")), dependencies, hasChanged });
      return output && { code: output.code, map: { ...output.map } };
    },
  };
  return {
    name: "typeseal",
    enforce: "pre",
    buildStart: expectChanges,
    watchChange: expectChanges,
    resolveId: {
      filter: { id: VIRTUAL_MODULE },
      // Vite's ids have forward slashes on every system, and those of the others are the system's paths.
      handler: (specifier, importer) =>
        (framework === "vite" ? String : systemPathOf)(resolveVirtual(specifier, importer)),
    },
    load: { filter: { id: VIRTUAL_MODULE }, handler: (id) => loadVirtual(id, options) },
    transform,
    rollup: { load: { order: "pre", handler: loadForRollup(options) } },
    vite: {
      config: () => ({
        // Found only after the page had loaded, this import would make Vite reload it.
        optimizeDeps: { include: ["typeseal/helpers"] },
        // Each worker is a build of its own, with only the plugins that are listed here.
        worker: { plugins: () => [bundlerPlugin.vite(given)] },
      }),
      ...devServerHooks(seen),
      ...vitestHooks((id, source) => {
        const isLookedAt =
          MAY_HOLD_CALLS.include.test(id) && !MAY_HOLD_CALLS.exclude.some((pattern) => pattern.test(id));
        return isLookedAt && transformModule(id, source, options).output !== undefined;
      }),
    },
  };
};

/** The plugin for every bundler. */
export const bundlerPlugin = createUnplugin<Options | undefined, false>(createPlugin);
