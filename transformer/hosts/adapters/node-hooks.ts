import { readFileSync, writeSync } from "node:fs";
import type { LoadHook, ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SetUpError } from "../../options.js";
import { system, ts } from "../workspace/compiler.js";
import { importedSource, toRunnable } from "../workspace/runnable.js";
import { isOwnSource } from "../workspace/transform.js";

const ownSourceAt = (url: string | undefined): string | undefined => {
  const file = url?.startsWith("file:") ? fileURLToPath(url) : undefined;
  return file && isOwnSource(file) ? file : undefined;
};

/** Thrown, a fault in the user's files would be buried in a trace of Node's loader. */
const reportingFaults = <Result>(work: () => Result): Result => {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SetUpError)) throw error;
    writeSync(2, `${error.message}\n`);
    return process.exit(1);
  }
};

/** Node's hook that finds the file for an import. */
export const resolve: ResolveHook = (specifier, context, next) => {
  const parent = ownSourceAt(context.parentURL);
  const source = parent && reportingFaults(() => importedSource(specifier, parent));
  return next(source ? pathToFileURL(source).href : specifier, context);
};

/** Node's hook that gives a TypeScript file as transformed JavaScript. */
export const load: LoadHook = (url, context, next) => {
  const file = ownSourceAt(url);
  if (!file) return next(url, context);
  const implied = ts.getImpliedNodeFormatForFile(file, undefined, system, {
    moduleResolution: ts.ModuleResolutionKind.NodeNext,
  });
  const format = implied === ts.ModuleKind.ESNext ? "module" : "commonjs";
  return {
    format,
    source: reportingFaults(() => toRunnable(file, readFileSync(file, "utf8"), format)),
    shortCircuit: true,
  };
};
