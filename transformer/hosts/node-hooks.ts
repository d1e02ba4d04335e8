import { readFileSync } from "node:fs";
import type { LoadHook, ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SetUpError } from "../options.js";
import { isOwnSource, transformText, transpile } from "./apply-to-text.js";
import { system, ts } from "./compiler.js";
import { configFor } from "./workspace.js";

const ownSourceAt = (url: string | undefined): string | undefined => {
  const file = url?.startsWith("file:") ? fileURLToPath(url) : undefined;
  return file && isOwnSource(file) ? file : undefined;
};

const AS_BUNDLER = { module: ts.ModuleKind.Preserve, moduleResolution: ts.ModuleResolutionKind.Bundler };

/** Imports between TypeScript files resolve as the compiler resolves them: `./a.js`, `./a` and `paths`. */
export const resolve: ResolveHook = (specifier, context, next) => {
  const parent = ownSourceAt(context.parentURL);
  const resolved = parent && ts.resolveModuleName(specifier, parent, { ...configFor(parent).options, ...AS_BUNDLER }, system).resolvedModule;
  const isOwn = resolved && !resolved.isExternalLibraryImport && isOwnSource(resolved.resolvedFileName);
  return next(isOwn ? pathToFileURL(resolved.resolvedFileName).href : specifier, context);
};

export const formatOf = (file: string): "module" | "commonjs" =>
  ts.getImpliedNodeFormatForFile(file, undefined, system, { moduleResolution: ts.ModuleResolutionKind.NodeNext }) === ts.ModuleKind.ESNext
    ? "module"
    : "commonjs";

export const load: LoadHook = (url, context, next) => {
  const file = ownSourceAt(url);
  if (!file) return next(url, context);
  const source = readFileSync(file, "utf8");
  const { text, errors } = transformText(file, source, {});
  if (errors) throw new SetUpError(`\n${errors}`);
  const format = formatOf(file);
  const { outputText } = transpile(file, text?.toString() ?? source, {
    module: format === "module" ? ts.ModuleKind.ESNext : ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2022,
    inlineSourceMap: true,
    verbatimModuleSyntax: false,
    ...(configFor(file).options.jsx === ts.JsxEmit.Preserve && { jsx: ts.JsxEmit.ReactJSX }),
  });
  return { format, source: outputText, shortCircuit: true };
};
