import { createHash } from "node:crypto";
import { toRunnable } from "../workspace/runnable.js";

interface JestOptions {
  readonly supportsStaticESM: boolean;
  readonly configString: string;
  readonly instrument: boolean;
}

const process = (source: string, file: string, { supportsStaticESM }: JestOptions): { code: string } => ({
  code: toRunnable(file, source, supportsStaticESM ? "module" : "commonjs"),
});

/** The cache key is the output itself, so nothing that Jest keeps can be stale. */
export const jestTransformer = {
  process,
  getCacheKey: (source: string, file: string, options: JestOptions): string =>
    createHash("sha256")
      .update(JSON.stringify([file, options.configString, options.instrument, process(source, file, options)]))
      .digest("hex"),
};
