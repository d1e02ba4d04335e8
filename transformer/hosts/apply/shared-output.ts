import { createHash } from "node:crypto";
import path from "node:path";
import type ts from "typescript";
import { moduleOf } from "../../compile.js";
import type { PluginOptions } from "../../options.js";
import type { Sharing, TypeScript } from "../../plan.js";
import { relativeFrom } from "../../read/functions/specifiers.js";
import { relativePath } from "../../read/paths.js";
import type { Planner } from "./planner.js";

// A build writes the units of all its files into one module at the root of its output: one for each kind of module.

/** These are internals of TypeScript. The host tests cover each version of it. */
interface EmittingProgram extends ts.Program {
  getCommonSourceDirectory(): string;
  getEmitModuleFormatOfFile(file: ts.SourceFile): ts.ModuleKind;
}

/** Whether a file is emitted as CommonJS. */
export const emitsCommonJs = (ts: TypeScript, program: ts.Program, file: ts.SourceFile): boolean =>
  (program as EmittingProgram).getEmitModuleFormatOfFile(file) === ts.ModuleKind.CommonJS;

/** The modules that a program's files share. */
export interface SharedOutput {
  readonly sharing: Sharing;
  /** The text for each path that a module can have. A module that no file needs has none. */
  readonly modulesOf: (planFor: Planner) => Map<string, string | undefined>;
}

/** Where a program's shared modules go. Nothing if its output is not plain modules, one for each file. */
export const sharedOutputOf = (
  ts: TypeScript,
  program: ts.Program,
  { helpers }: PluginOptions,
): SharedOutput | undefined => {
  const {
    outDir,
    outFile,
    noEmit,
    emitDeclarationOnly,
    module = ts.ModuleKind.ESNext,
    configFilePath = "",
  } = program.getCompilerOptions();
  if (outFile || noEmit || emitDeclarationOnly || (module !== ts.ModuleKind.CommonJS && module < ts.ModuleKind.ES2015))
    return undefined;
  const sourceRoot = (program as EmittingProgram).getCommonSourceDirectory();
  const outputRoot = outDir ?? sourceRoot;
  // Several projects may write into one folder.
  const project = createHash("sha256")
    .update(relativePath(outputRoot, `${configFilePath}`))
    .digest("hex")
    .slice(0, 6);
  const nameOf = (isCommonJs: boolean, letter: string) => `typeseal-${project}${isCommonJs ? "-cjs" : ""}.${letter}js`;
  const nameFor = (file: ts.SourceFile) =>
    nameOf(emitsCommonJs(ts, program, file), /\.([cm])ts$/.exec(file.fileName)?.[1] ?? "");

  const modulesOf: SharedOutput["modulesOf"] = (planFor) => {
    const texts = [false, true].flatMap((isCommonJs) =>
      ["", isCommonJs ? "c" : "m"].map((letter): [string, string | undefined] => {
        const name = nameOf(isCommonJs, letter);
        const all = program.getSourceFiles().flatMap((file) => {
          const units = planFor(file)?.units ?? [];
          return units.length > 0 && nameFor(file) === name ? units : [];
        });
        const units = [...new Map(all.map((unit) => [unit.name, unit])).values()];
        const text =
          units.length > 0 ? moduleOf(units, { isCommonJs, importsHelpers: helpers === "import" }) : undefined;
        return [path.posix.join(outputRoot, name), text];
      }),
    );
    return new Map(texts);
  };
  return {
    sharing: { specifierOf: (file) => relativeFrom(file, path.posix.join(sourceRoot, nameFor(file))) },
    modulesOf,
  };
};
