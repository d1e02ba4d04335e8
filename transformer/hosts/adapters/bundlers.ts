import { readFileSync } from "node:fs";
import { createUnplugin, type UnpluginOptions } from "unplugin";
import type { Options } from "../../../runtime-min/public/types.js";
import { bundlerOptions, type PluginOptions } from "../../options.js";
import { ts } from "../workspace/compiler.js";
import { fileNameOf } from "../workspace/config.js";
import { transpile } from "../workspace/runnable.js";
import { isOwnSource, type Transformed, transformText } from "../workspace/transform.js";
import { resolveVirtual, VIRTUAL_MODULE } from "../workspace/virtual.js";
import { expectChanges, loadVirtual } from "../workspace/workspace.js";

interface Context {
  addWatchFile(file: string): void;
  error(message: string): void;
}

interface DevServer {
  readonly watcher: { on(event: "all", listener: (event: string, file: string) => void): void };
  readonly environments?: Record<string, { readonly moduleGraph: DevServer["moduleGraph"] }>;
  readonly moduleGraph: { onFileChange(file: string): void };
}

const transformIn = (context: Context, file: string, source: string, options: PluginOptions): Transformed => {
  const result = transformText(file, source, options, "common");
  for (const dependency of result.dependencies) context.addWatchFile(dependency);
  if (result.errors) context.error(result.errors);
  return result;
};

/** Rollup's TypeScript plugins compile a file as they load it, so its types must be read before that. */
const loadForRollup = (options: PluginOptions) =>
  function load(this: Context, id: string): { code: string; map: string | undefined } | undefined {
    if (VIRTUAL_MODULE.test(id)) return { code: loadVirtual(id, options) ?? "", map: undefined };
    const output = isOwnSource(id) && transformIn(this, id, readFileSync(id, "utf8"), options).output;
    if (!output) return undefined;
    const { outputText, sourceMapText } = transpile(id, output.code, { module: ts.ModuleKind.ESNext, sourceMap: true });
    // The changes keep each line where it was, so this map serves for the original too.
    const map =
      sourceMapText && JSON.stringify({ ...JSON.parse(sourceMapText), sourcesContent: output.map.sourcesContent });
    return { code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""), map };
  };

/** The plugin for every bundler. */
export const bundlerPlugin = createUnplugin<Options | undefined, false>((given, { framework }): UnpluginOptions => {
  const options = bundlerOptions(given);
  const shared: UnpluginOptions = {
    name: "typeseal",
    enforce: "pre",
    buildStart: expectChanges,
    watchChange: expectChanges,
    resolveId: { filter: { id: VIRTUAL_MODULE }, handler: resolveVirtual },
    load: { filter: { id: VIRTUAL_MODULE }, handler: (id) => loadVirtual(id, options) },
  };
  if (framework === "rollup") return { ...shared, rollup: { load: { order: "pre", handler: loadForRollup(options) } } };

  const dependenciesOf = new Map<string, readonly string[]>();
  return {
    ...shared,
    transform: {
      filter: { id: /\.[cm]?tsx?(\?.*)?$/ },
      handler(source, id) {
        const [file = "", query = ""] = id.split("?");
        if (!isOwnSource(file) || /(^|&)(raw|url)\b/.test(query)) return undefined;
        const { output, dependencies } = transformIn(this, file, source, options);
        dependenciesOf.set(fileNameOf(file), dependencies);
        return output && { code: output.code, map: { ...output.map } };
      },
    },
    vite: {
      // Found only after the page had loaded, this import would make Vite reload it.
      config: () => ({ optimizeDeps: { include: ["typeseal/helpers"] } }),
      // When a module that a file imports changes, Vite reuses that file's transformed code.
      configureServer: (server: DevServer) => {
        server.watcher.on("all", (_, changed) => {
          const fileName = fileNameOf(changed);
          const graphs = Object.values(server.environments ?? { server }).map(({ moduleGraph }) => moduleGraph);
          for (const [file, dependencies] of dependenciesOf) {
            if (dependencies.includes(fileName)) for (const graph of graphs) graph.onFileChange(file);
          }
        });
      },
    },
  };
});
