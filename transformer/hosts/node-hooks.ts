import { readFileSync, writeSync } from "node:fs";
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
const resolveSource: ResolveHook = (specifier, context, next) => {
  const parent = ownSourceAt(context.parentURL);
  const resolved = parent && ts.resolveModuleName(specifier, parent, { ...configFor(parent).options, ...AS_BUNDLER }, system).resolvedModule;
  const isOwn = resolved && !resolved.isExternalLibraryImport && isOwnSource(resolved.resolvedFileName);
  return next(isOwn ? pathToFileURL(resolved.resolvedFileName).href : specifier, context);
};

const formatOf = (file: string): "module" | "commonjs" =>
  ts.getImpliedNodeFormatForFile(file, undefined, system, { moduleResolution: ts.ModuleResolutionKind.NodeNext }) === ts.ModuleKind.ESNext
    ? "module"
    : "commonjs";

const loadSource: LoadHook = (url, context, next) => {
  const file = ownSourceAt(url);
  if (!file) return next(url, context);
  const source = readFileSync(file, "utf8");
  const { text, errors } = transformText(file, source, {});
  if (errors) throw new SetUpError(`cannot compile ${file}.\n${errors.trimEnd()}`);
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

/** Thrown, a fault in the user's files would be buried in a trace of Node's loader. */
const reportingFaults =
  <Arguments extends unknown[], Result>(hook: (...given: Arguments) => Result) =>
  (...given: Arguments): Result => {
    try {
      return hook(...given);
    } catch (error) {
      if (!(error instanceof SetUpError)) throw error;
      writeSync(2, `${error.message}\n`);
      return process.exit(1);
    }
  };

export const resolve: ResolveHook = reportingFaults(resolveSource);
export const load: LoadHook = reportingFaults(loadSource);
