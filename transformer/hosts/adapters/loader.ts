import type { Options } from "../../../runtime-min/public/types.js";
import { bundlerOptions } from "../../options.js";
import { isOwnSource, transformText } from "../workspace/transform.js";

/** The part of webpack's loader interface that Turbopack has too. */
export interface LoaderContext {
  readonly resourcePath: string;
  getOptions(): Options;
  addDependency(file: string): void;
  callback(error: Error | null, code?: string, map?: unknown): void;
}

/** The loader for webpack and Turbopack. */
export function loader(this: LoaderContext, source: string, map?: unknown): void {
  const file = this.resourcePath;
  const {
    output,
    dependencies = [],
    errors,
  } = isOwnSource(file) ? transformText(file, source, bundlerOptions(this.getOptions())) : {};
  for (const dependency of dependencies) this.addDependency(dependency);
  if (errors) this.callback(Object.assign(new Error(errors), { stack: errors }));
  else this.callback(null, output?.code ?? source, output ? { ...output.map } : map);
}
