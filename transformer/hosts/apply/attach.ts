import { createHash } from "node:crypto";
import type ts from "typescript";
import type { PluginOptions } from "../../options.js";
import type { Plan, TypeScript } from "../../plan.js";
import { hasTags } from "../../read/tags/stripped-comments.js";
import { keepInlineTags, keepTagImports } from "./declarations.js";
import { printWarnings, toDiagnostic } from "./diagnostics.js";
import { guardAgainstCaches } from "./foreign-caches.js";
import { createPlanner, type Planner } from "./planner.js";
import { sharedOutputOf } from "./shared-output.js";
import { treeTransformer } from "./to-tree.js";

// `version`, `writeFile` and `getBindAndCheckDiagnostics` are internals of TypeScript. The host tests cover each version of it.
type VersionedFile = ts.SourceFile & { version?: string; scriptSnapshot?: unknown };
type WritingProgram = ts.Program & { writeFile: ts.WriteFileCallback };
type CheckedProgram = ts.Program & { getBindAndCheckDiagnostics?: ts.Program["getSemanticDiagnostics"] };

/** Stands for all that a plan puts into a file. */
export const digestOf = ({ prelude, links, modules, replacements, diagnostics }: Plan, further: unknown): string => {
  const problems = diagnostics.map(({ file, start, message }) => [file.fileName, start, message]);
  return createHash("sha256")
    .update(JSON.stringify([further, prelude, links, modules, replacements.map(({ text }) => text), problems]))
    .digest("hex")
    .slice(0, 16);
};

/** An incremental build emits a file again when its version changes, so the generated code becomes part of that. */
const stampVersions = (program: ts.Program, planFor: Planner, sharedModules: () => Map<string, unknown>): void => {
  let isFirstSharer = true;
  for (const file of program.getSourceFiles() as VersionedFile[]) {
    // A language service compares versions with its host's, and keeps no output.
    if (file.version === undefined || file.scriptSnapshot) continue;
    const plan = planFor(file);
    if (!plan) continue;
    // A shared module is written along with any file, so one file stands for its text.
    const shared: unknown = isFirstSharer && plan.units.length > 0 && [...sharedModules().values()];
    isFirstSharer &&= !shared;
    const stamp = plan.replacements.length > 0 ? `+typeseal${digestOf(plan, shared)}` : "";
    file.version = file.version.replace(/\+typeseal.*/, "") + stamp;
  }
};

const addDiagnostics = (ts: TypeScript, program: CheckedProgram, planFor: Planner): void => {
  const ownOf = (file: ts.SourceFile): ts.Diagnostic[] => {
    const plan = planFor(file);
    printWarnings(plan?.warnings ?? []);
    return plan?.diagnostics.map((problem) => toDiagnostic(ts, problem)) ?? [];
  };
  for (const method of ["getSemanticDiagnostics", "getBindAndCheckDiagnostics"] as const) {
    const original = program[method];
    program[method] = (file, ...rest) => [
      ...(original?.(file, ...rest) ?? []),
      ...(file ? [file] : program.getSourceFiles()).flatMap(ownOf),
    ];
  }
};

/** Makes a program apply the plans as it emits. */
export const transformOnEmit = (ts: TypeScript, program: ts.Program, planFor: Planner): void => {
  const { emit } = program;
  const options = program.getCompilerOptions();
  const { removeComments } = options;
  // Other projects read the tags from the declarations, so `removeComments` must spare those that have any.
  const setComments =
    (keeps: (text: string) => boolean) =>
    () =>
    <Node extends ts.SourceFile | ts.Bundle>(node: Node): Node => {
      if (removeComments) options.removeComments = !(ts.isSourceFile(node) && keeps(node.text));
      return node;
    };
  program.emit = (file, writeFile, token, onlyDeclarations, given = {}, ...rest) => {
    const before = [treeTransformer(ts, program, planFor), setComments(() => false), ...(given.before ?? [])];
    const afterDeclarations = [
      ...(given.afterDeclarations ?? []),
      keepTagImports(ts),
      keepInlineTags(ts),
      setComments(hasTags),
    ];
    try {
      return emit(file, writeFile, token, onlyDeclarations, { ...given, before, afterDeclarations }, ...rest);
    } finally {
      if (removeComments) options.removeComments = true;
    }
  };
};

/** Writes the shared modules along with a program's first output, and removes any that an earlier build has left. */
const emitShared = (
  ts: TypeScript,
  program: ts.Program,
  sharedModules: () => Map<string, string | undefined>,
): void => {
  const { emit } = program;
  let isWritten = false;
  program.emit = (file, writeFile, token, onlyDeclarations, ...rest) => {
    const result = emit(file, writeFile, token, onlyDeclarations, ...rest);
    const isStopped = result.emitSkipped && program.getCompilerOptions().noEmitOnError;
    if (isWritten || isStopped || onlyDeclarations) return result;
    isWritten = true;
    for (const [fileName, text] of sharedModules()) {
      if (text === undefined) ts.sys.deleteFile?.(fileName);
      else (writeFile ?? (program as WritingProgram).writeFile)(fileName, text, false);
    }
    return result;
  };
};

/** Makes a program report typeseal's errors and emit its code. */
export const attach = (
  ts: TypeScript,
  program: ts.Program,
  options: PluginOptions,
  host?: ts.CompilerHost,
): ts.Program => {
  // A language service emits one file at a time, and its host keeps only that file's output.
  const isService = program.getSourceFiles().some((file: VersionedFile) => file.scriptSnapshot);
  const output = isService ? undefined : sharedOutputOf(ts, program, options);
  const planFor = createPlanner(ts, program, options, {
    lives: program.getCompilerOptions().watch === true,
    sharing: output?.sharing,
  });
  let modules: Map<string, string | undefined> | undefined;
  const sharedModules = () => (modules ??= output?.modulesOf(planFor) ?? new Map());
  stampVersions(program, planFor, sharedModules);
  addDiagnostics(ts, program, planFor);
  transformOnEmit(ts, program, (file: VersionedFile) => {
    const plan = planFor(file);
    return host && file.scriptSnapshot && plan?.replacements.length
      ? guardAgainstCaches(ts, host, program, file, plan)
      : plan;
  });
  emitShared(ts, program, sharedModules);
  return program;
};
