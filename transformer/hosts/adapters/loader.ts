import type { Options } from "../../../runtime-min/public/types.js";
import { bundlerOptions } from "../../options.js";
import { systemPathOf } from "../../read/paths.js";
import { transformText } from "../workspace/transform.js";

/** The part of webpack's loader interface that Turbopack has too. */
export interface LoaderContext {
  readonly resourcePath: string;
  getOptions(): Options;
  addDependency(file: string): void;
  callback(error: Error | null, code?: string, map?: unknown): void;
}

/** The loader for webpack and Turbopack. */
export function loader(this: LoaderContext, source: string, map?: unknown): void {
  const options = bundlerOptions(this.getOptions());
  const { output, dependencies, errors } = transformText(this.resourcePath, source, { options });
  for (const dependency of dependencies) this.addDependency(systemPathOf(dependency));
  if (errors) this.callback(Object.assign(new Error(errors), { stack: errors }));
  else this.callback(null, output?.code ?? source, output ? { ...output.map } : map);
}
