import { statSync } from "node:fs";
import type ts from "typescript";
import type { Plan, TypeScript } from "../../plan.js";

// ts-loader and ts-jest keep what a language service emitted, until the file or a near import changes.
// A validator can depend on a file that is further away.

/** ts-loader makes a file depend on whatever it was last asked to resolve for that file. */
const declareDependencies = (
  ts: TypeScript,
  host: ts.CompilerHost,
  program: ts.Program,
  file: ts.SourceFile,
  types: readonly string[],
): void => {
  const imports = ts.preProcessFile(file.text).importedFiles.map(({ fileName }) => fileName);
  host.resolveModuleNames?.(
    [...imports, ...types],
    file.fileName,
    undefined,
    undefined,
    program.getCompilerOptions(),
    file,
  );
};

/** Nothing reaches ts-jest's cache key, so code that it has kept too long refuses to run. */
const freshnessCheck = (types: readonly string[]): string => {
  const stamps = types.map((type) => [type, statSync(type, { throwIfNoEntry: false })?.mtimeMs]);
  return `if (typeof jest !== "undefined") for (const [file, time] of ${JSON.stringify(stamps)}) {
  if (time && process.getBuiltinModule("fs").statSync(file).mtimeMs !== time) {
    throw new Error("typeseal: " + file + " has changed, but ts-jest kept the old validators. Run jest --clearCache, or use typeseal/jest as the transform.");
  }
}`;
};

/** The plan to emit for a file of a language service. */
export const guardAgainstCaches = (
  ts: TypeScript,
  host: ts.CompilerHost,
  program: ts.Program,
  file: ts.SourceFile,
  plan: Plan,
): Plan => {
  const types = plan.dependencies().filter((type) => type !== file.fileName);
  declareDependencies(ts, host, program, file, types);
  return process.env.JEST_WORKER_ID && types.length > 0
    ? { ...plan, prelude: `${plan.prelude}\n${freshnessCheck(types)}` }
    : plan;
};
