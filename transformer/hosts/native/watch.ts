import { system } from "../workspace/compiler.js";
import type { Config } from "../workspace/config.js";

/** An editor saves in several steps, which should lead to one build. */
const PAUSE_MS = 50;

/** What a build read. */
export interface Inputs {
  readonly configs: readonly Config[];
  readonly files: readonly string[];
  /** The folders in which a new file may be an input are watched, but not for these. */
  readonly outputs: ReadonlySet<string>;
}

/** Builds now, and again after each change to an input. TypeScript 7's API has no watching of its own. */
export const buildOnChanges = (build: () => Inputs): void => {
  const watched = new Set<string>();
  let outputs: Inputs["outputs"] = new Set();
  let timer: NodeJS.Timeout | undefined;
  const schedule = (): void => {
    clearTimeout(timer);
    timer = setTimeout(run, PAUSE_MS);
  };
  const onEntry = (name: string): void => {
    if (/\.[cm]?[jt]sx?$|\.json$/.test(name) && !name.includes("/node_modules/") && !outputs.has(name)) schedule();
  };
  const run = (): void => {
    const inputs = build();
    outputs = inputs.outputs;
    const files = [...inputs.files, ...inputs.configs.flatMap(({ sources }) => sources)];
    const folders = inputs.configs.flatMap(({ wildcardDirectories = {} }) => Object.keys(wildcardDirectories));
    for (const name of [...files, ...folders].filter((other) => !watched.has(other) && !outputs.has(other))) {
      watched.add(name);
      if (folders.includes(name)) system.watchDirectory?.(name, onEntry, true);
      else system.watchFile?.(name, schedule);
    }
  };
  run();
};
