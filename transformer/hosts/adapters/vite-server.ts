import { fileNameOf } from "../../read/paths.js";

/** A module that was transformed. */
export interface Seen {
  readonly file: string;
  readonly dependencies: readonly string[];
  /** Whether it would now get other code. */
  readonly hasChanged: () => boolean;
}

interface ModuleGraph {
  onFileChange(file: string): void;
  getModuleById(id: string): object | undefined;
}

interface DevServer {
  readonly watcher: { on(event: "all", listener: (event: string, file: string) => void): void };
  readonly environments?: Record<string, { readonly moduleGraph: ModuleGraph }>;
  readonly moduleGraph: ModuleGraph;
}

/** The hooks that keep Vite's dev server fresh. `seen` holds the modules by their ids. */
export const devServerHooks = (seen: ReadonlyMap<string, Seen>): object => {
  const dependentsOf = (changed: string) =>
    [...seen].filter(([, own]) => own.dependencies.includes(fileNameOf(changed)));
  return {
    // When a module that a file imports changes, Vite reuses that file's transformed code.
    configureServer: (server: DevServer) => {
      server.watcher.on("all", (_, changed) => {
        for (const { moduleGraph } of Object.values(server.environments ?? { server }))
          for (const [, { file }] of dependentsOf(changed)) moduleGraph.onFileChange(file);
      });
    },
    // A component takes its own update, which so never reaches the files that use its types.
    hotUpdate: {
      order: "post",
      handler(this: { environment: { moduleGraph: ModuleGraph } }, update: { file: string; modules: object[] }) {
        const stale = dependentsOf(update.file).filter(([, own]) => own.hasChanged());
        const modules = stale.flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? []);
        return modules.length > 0 ? [...new Set([...update.modules, ...modules])] : undefined;
      },
    },
  };
};

type DefineKey = (generate: (given: { id: string; sourceCode: string }) => false | undefined) => void;

/** Vitest keeps transformed modules on the disk, by their own text. One that has calls rests on other files too, and so stays out. */
export const vitestHooks = (hasCalls: (id: string, source: string) => boolean): object => ({
  configureVitest: (context: {
    defineCacheKeyGenerator?: DefineKey;
    experimental_defineCacheKeyGenerator?: DefineKey;
  }) => {
    const define = context.defineCacheKeyGenerator ?? context.experimental_defineCacheKeyGenerator;
    define?.(({ id, sourceCode }) => (hasCalls(id, sourceCode) ? false : undefined));
  },
});
