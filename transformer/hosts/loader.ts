import type { Options } from "../../runtime-min/types.js";
import { isOwnSource, transformText } from "./apply-to-text.js";
import { bundlerOptions } from "./bundlers.js";

/** The part of webpack's loader interface that Turbopack has too. */
export interface LoaderContext {
  readonly resourcePath: string;
  getOptions(): Options;
  addDependency(file: string): void;
  callback(error: Error | null, code?: string, map?: unknown): void;
}

export function loader(this: LoaderContext, source: string, map?: unknown): void {
  const file = this.resourcePath;
  const {
    text,
    dependencies = [],
    errors,
  } = isOwnSource(file) ? transformText(file, source, bundlerOptions(this.getOptions())) : {};
  for (const dependency of dependencies) this.addDependency(dependency);
  if (errors) this.callback(Object.assign(new Error(errors), { stack: errors }));
  else if (text)
    this.callback(null, text.toString(), {
      ...text.generateMap({ source: file, includeContent: true, hires: "boundary" }),
    });
  else this.callback(null, source, map);
}
