import path from "node:path";
import type typescript from "typescript";
import type { TypeScript } from "../../plan.js";
import type { ChangedProgram, SelfChanging } from "../../read/checker.js";
import { ts as bundled } from "../workspace/compiler.js";
import { type Config, readConfig, referencedPaths } from "../workspace/config.js";
import type { Recipe, RemoteProgram, Snapshot } from "./api.js";
import { checkerView } from "./checker.js";
import { fromRemote } from "./diagnostics.js";

/** A TypeScript 7 program, with as much of the shape of `ts.Program` as the reader and the planner use. */
export interface NativeProgram extends typescript.Program {
  readonly ts: TypeScript;
  readonly remote: RemoteProgram;
  /** A further program, with new texts for some files. */
  readonly variant: (files: Record<string, string>, options?: typescript.CompilerOptions) => RemoteProgram;
  /** Frees the program and its variants. */
  readonly dispose: () => void;
}

/** The compiler that made a program. */
export const compilerOf = (program: typescript.Program): TypeScript => (program as NativeProgram).ts ?? bundled;

const referencesOf = (config: Config): unknown[] =>
  referencedPaths(config)
    .map(readConfig)
    .map((commandLine) => ({ commandLine, references: referencesOf(commandLine) }));

/** As TypeScript decides it: by the file's ending or its package where those say so, and else by the option. */
const formatOf = (
  { ModuleKind }: TypeScript,
  { module = ModuleKind.ESNext }: typescript.CompilerOptions,
  remote: RemoteProgram,
  { fileName }: typescript.SourceFile,
): typescript.ModuleKind => {
  const { impliedNodeFormat, packageJsonType } = remote.getSourceFileMetadata(fileName);
  const followsNode = module >= ModuleKind.Node16 && module <= ModuleKind.NodeNext;
  const isStated = /\.[cm][jt]s$/.test(fileName) || packageJsonType === "module" || packageJsonType === "commonjs";
  return followsNode || isStated ? impliedNodeFormat : module;
};

/** The view of a program in a snapshot, which it then owns. */
export const programView = (
  ts: TypeScript,
  config: Config,
  recipe: Recipe,
  snapshot: Snapshot,
  remote = snapshot.operation.createdPrograms[0],
): NativeProgram => {
  const snapshots = [snapshot];
  // The API leaves the settings out of a plugin entry.
  const options = { ...recipe.compilerOptions, plugins: config.options.plugins };
  const variant: NativeProgram["variant"] = (files, overrides) => {
    const added = Object.keys(files).filter((name) => !remote.getSourceFile(name));
    const compilerOptions = { ...recipe.compilerOptions, ...overrides };
    const changed = snapshot.update({
      fileSystem: { kind: "layer", files },
      createPrograms: [{ ...recipe, rootFiles: [...recipe.rootFiles, ...added], compilerOptions }],
    });
    snapshots.push(changed);
    return changed.operation.createdPrograms[0];
  };
  const change: SelfChanging["change"] = (texts, added): ChangedProgram => {
    const files = Object.fromEntries([...texts].map(([file, text]) => [file.fileName, text]));
    const changed = variant({ ...files, [added.fileName]: added.text });
    return {
      checker: checkerView(ts, changed),
      fileFor: (file) => (texts.has(file) && changed.getSourceFile(file.fileName)) || file,
    };
  };
  const factsOf = ({ fileName }: typescript.SourceFile) => remote.getSourceFileMetadata(fileName);
  let files: typescript.SourceFile[] | undefined;
  const checker = checkerView(ts, remote);
  return {
    ts,
    remote,
    variant,
    change,
    dispose: () => {
      for (const each of snapshots) each.dispose();
    },
    getTypeChecker: () => checker,
    getCompilerOptions: () => options,
    getCurrentDirectory: () => remote.getCurrentDirectory(),
    getSyntacticDiagnostics: ({ fileName }: typescript.SourceFile) =>
      fromRemote(remote.getSyntacticDiagnostics(fileName)),
    getRootFileNames: () => recipe.rootFiles,
    getResolvedProjectReferences: () => (recipe.options?.projectReferences ? referencesOf(config) : undefined),
    getSourceFile: (fileName: string) => remote.getSourceFile(fileName),
    // Nothing searches the standard library, whose trees are large to fetch.
    getSourceFiles: () =>
      (files ??= remote
        .getSourceFileNames()
        .filter((name) => !(/\/lib\.[^/]*d\.ts$/.test(name) && remote.getSourceFileMetadata(name).isDefaultLibrary))
        .flatMap((name) => remote.getSourceFile(name) ?? [])),
    isSourceFileDefaultLibrary: (file: typescript.SourceFile) => factsOf(file).isDefaultLibrary,
    isSourceFileFromExternalLibrary: (file: typescript.SourceFile) => factsOf(file).isFromExternalLibrary,
    getCommonSourceDirectory: () => recipe.compilerOptions.rootDir ?? path.posix.dirname(config.sources[0] ?? "."),
    getEmitModuleFormatOfFile: (file: typescript.SourceFile) => formatOf(ts, recipe.compilerOptions, remote, file),
  } as unknown as NativeProgram;
};
