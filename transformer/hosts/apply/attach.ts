import { createHash } from "node:crypto";
import type ts from "typescript";
import type { PluginOptions } from "../../options.js";
import type { Plan, TypeScript } from "../../plan.js";
import { hasTags } from "../../read/tags/stripped-comments.js";
import { keepInlineTags, keepTagImports } from "./declarations.js";
import { printWarnings, toDiagnostic } from "./diagnostics.js";
import { guardAgainstCaches } from "./foreign-caches.js";
import { createPlanner, type Planner } from "./planner.js";
import { treeTransformer } from "./to-tree.js";

// `version` and `getBindAndCheckDiagnostics` are internals of TypeScript. The host tests cover each version of it.
type VersionedFile = ts.SourceFile & { version?: string; scriptSnapshot?: unknown };
type CheckedProgram = ts.Program & { getBindAndCheckDiagnostics?: ts.Program["getSemanticDiagnostics"] };

const digestOf = ({ prelude, links, replacements, diagnostics }: Plan): string => {
  const problems = diagnostics.map(({ file, start, message }) => [file.fileName, start, message]);
  return createHash("sha256")
    .update(JSON.stringify([prelude, links, replacements.map(({ text }) => text), problems]))
    .digest("hex")
    .slice(0, 16);
};

/** An incremental build emits a file again when its version changes, so the generated code becomes part of that. */
const stampVersions = (program: ts.Program, planFor: Planner): void => {
  for (const file of program.getSourceFiles() as VersionedFile[]) {
    // A language service compares versions with its host's, and keeps no output.
    if (file.version === undefined || file.scriptSnapshot) continue;
    const plan = planFor(file);
    if (plan)
      file.version =
        file.version.replace(/\+typeseal.*/, "") + (plan.replacements.length > 0 ? `+typeseal${digestOf(plan)}` : "");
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

const transformOnEmit = (ts: TypeScript, program: ts.Program, planFor: Planner): void => {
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
    const before = [treeTransformer(ts, planFor), setComments(() => false), ...(given.before ?? [])];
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

/** Makes a program report typeseal's errors and emit its code. */
export const attach = (
  ts: TypeScript,
  program: ts.Program,
  options: PluginOptions,
  host?: ts.CompilerHost,
): ts.Program => {
  const planFor = createPlanner(ts, program, options, program.getCompilerOptions().watch === true);
  stampVersions(program, planFor);
  addDiagnostics(ts, program, planFor);
  transformOnEmit(ts, program, (file: VersionedFile) => {
    const plan = planFor(file);
    return host && file.scriptSnapshot && plan?.replacements.length
      ? guardAgainstCaches(ts, host, program, file, plan)
      : plan;
  });
  return program;
};
