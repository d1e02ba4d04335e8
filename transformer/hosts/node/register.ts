import nodeModule, { createRequire, type LoadFnOutput } from "node:module";
import { pathToFileURL } from "node:url";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { isOwnSource } from "../workspace/transform.js";
import { compileForNode, type Watcher } from "./compile.js";
import { ownSourceAt, specifierForNode } from "./resolve.js";

/** Node has this from 22.15, and deprecates `register` from 26. */
const { registerHooks } = nodeModule as Partial<typeof nodeModule>;

type Compiling = NodeJS.Module & { _compile(code: string, file: string, format?: string): void };

/** Installs the hooks for `import` and for `require`. */
export const register = (entryFile: string): void => {
  const { extensions } = createRequire(entryFile);
  const earlier = { ...extensions };

  /** A watcher restarts the program for the files that were loaded, and those of types alone never are. */
  const watch: Watcher = (files) => {
    // This is how Node's own loaders tell `--watch` of a file.
    if (process.env.WATCH_REPORT_DEPENDENCIES) process.send?.({ "watch:require": files });
    // tsx watches what passes through its hook for `require`, so each file goes there, and its code nowhere.
    if (!process.execArgv.some((word) => /[\\/]tsx[\\/]/.test(word))) return;
    for (const file of files) earlier[".ts"]?.({ id: file, _compile() {} } as unknown as NodeJS.Module, file);
  };

  for (const extension of [".ts", ".tsx", ".cts", ".mts"]) {
    extensions[extension] = (loading, file) => {
      if (!isOwnSource(file)) return (earlier[extension] ?? earlier[".js"])?.(loading, file);
      // Without hooks in this thread, the imports of a required ES module would pass us by.
      const { code, format } = compileForNode(file, registerHooks ? "require" : "commonjs", watch);
      (loading as Compiling)._compile(code, file, format);
    };
  }

  const load = (file: string, isEntry: boolean): LoadFnOutput => {
    const { code, format } = compileForNode(file, isEntry ? "entry" : "import", watch);
    // CommonJS that a hook hands over gets a `require` with no cache, which cannot load an ES module. So it first hands
    // itself to the real loader. The rest is there for Node to find the names of its exports in.
    const handOver =
      'return void (module.exports = process.getBuiltinModule("module").createRequire(__filename)(__filename));';
    return { format, source: format === "module" ? code : handOver + code, shortCircuit: true };
  };

  process.setSourceMapsEnabled(true);
  if (registerHooks) {
    let entry: string | undefined;
    registerHooks({
      resolve: (specifier, context, next) => {
        const isRequired = context.conditions.includes("require");
        const resolved = next(isRequired ? specifier : specifierForNode(specifier, context.parentURL), context);
        if (!context.parentURL) entry ??= resolved.url;
        return resolved;
      },
      load: (url, context, next) => {
        const file = ownSourceAt(url);
        return file ? load(file, url === entry) : next(url, context);
      },
    });
    return;
  }
  const { port1: requests, port2: data } = new MessageChannel();
  requests.on("message", ({ file, isEntry, port }: { file: string; isEntry: boolean; port: MessagePort }) => {
    try {
      port.postMessage({ loaded: load(file, isEntry) });
    } catch (error) {
      port.postMessage({ error });
    }
  });
  requests.unref();
  nodeModule.register("../node/hook-thread.js", { parentURL: pathToFileURL(entryFile), data, transferList: [data] });
};
