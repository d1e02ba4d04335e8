import type { SourceMap } from "magic-string";
import type { PluginOptions } from "../../options.js";
import type { Plan, TypeScript } from "../../plan.js";
import { formatDiagnostics, printWarnings, toDiagnostic } from "../apply/diagnostics.js";
import { applyToText } from "../apply/to-text.js";
import { ts } from "./compiler.js";
import { planFile, type Shared } from "./workspace.js";

/** Whether a file is TypeScript source of the user's own. */
export const isOwnSource = (file: string): boolean =>
  /\.[cm]?tsx?$/.test(file) && !/\.d\.[cm]?ts$|[\\/]node_modules[\\/]|^\0/.test(file);

/** Code with its source map. */
export interface Output {
  readonly code: string;
  readonly map: SourceMap;
}

/** What transforming one file gave. */
export interface Transformed {
  /** The changed TypeScript, unless the file has no call. */
  readonly output?: Output;
  readonly dependencies: readonly string[];
  /** The compile errors, with their code frames. */
  readonly errors?: string;
}

const outputs = new WeakMap<Plan, Output>();

const outputOf = (compiler: TypeScript, file: string, source: string, plan: Plan): Output => {
  const text = applyToText(compiler, source, plan);
  return { code: text.toString(), map: text.generateMap({ source: file, includeContent: true, hires: "boundary" }) };
};

/** What every host but tspc and the editor does with a file. */
export const transformText = (file: string, given: string, options: PluginOptions, shared?: Shared): Transformed => {
  // Each way to typeseal or to a wrapper begins with an import.
  if (!given.includes("import")) return { dependencies: [] };
  const source = given.replace(/^\uFEFF/, "");
  const { plan, dependencies, compiler } = planFile(file, source, options, shared);
  if (!plan || plan.replacements.length === 0) return { dependencies };
  printWarnings(plan.warnings);
  if (!outputs.has(plan)) outputs.set(plan, outputOf(compiler, file, source, plan));
  const errors = formatDiagnostics(
    ts,
    plan.diagnostics.map((problem) => toDiagnostic(ts, problem)),
  );
  return { output: outputs.get(plan), dependencies, errors: errors || undefined };
};
