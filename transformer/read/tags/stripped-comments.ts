import path from "node:path";
import type ts from "typescript";
import { outputsOf, referencedConfigs } from "../outputs.js";
import { isBuiltIn, isInstalled, type Project, perProject } from "../project.js";
import { reachableFrom } from "../references.js";
import { Refusal } from "../refusal.js";
import { OWN_TAGS } from "./tag-table.js";

const TAGGED_COMMENT = new RegExp(`[\\s*]@(${OWN_TAGS.filter((tag) => tag !== "deprecated").join("|")})\\b`);

/** Whether a source text may have a tag that matters. */
export const hasTags = (text: string): boolean => TAGGED_COMMENT.test(text);

/** For each declaration file that a project which removes comments writes, its source. */
const strippedOutputs = (project: Project, config: ts.ParsedCommandLine | undefined): [string, string][] =>
  config?.options.removeComments ? outputsOf(project, config) : [];

/** The same for the tsconfigs in a folder and in those above it, as a workspace's package need not be a reference. */
const strippedAbove: (project: Project, directory: string) => ReadonlyMap<string, string> = perProject(
  (project, directory: string) => {
    const { ts } = project;
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
    const own = ts.sys
      .readDirectory(directory, [".json"], undefined, ["tsconfig*.json"], 1)
      .filter((file) => file !== project.program.getCompilerOptions().configFilePath)
      .flatMap((file) => strippedOutputs(project, ts.getParsedCommandLineOfConfigFile(file, undefined, host)));
    const parent = path.posix.dirname(directory);
    const isTop = parent === directory || own.length > 0;
    return new Map([...own, ...(isTop ? [] : strippedAbove(project, parent))]);
  },
);

/** The declaration files of a program that have lost their tags, each with its source. */
const strippedFiles = perProject((project, _: undefined) => {
  const { ts, program } = project;
  const referenced = new Map(referencedConfigs(project).flatMap((config) => strippedOutputs(project, config)));
  const roots = new Set(program.getRootFileNames());
  const entries = program.getSourceFiles().flatMap((file): [ts.SourceFile, string][] => {
    const { fileName, text, isDeclarationFile } = file;
    if (
      !isDeclarationFile ||
      isInstalled(file) ||
      isBuiltIn(project, file) ||
      text.includes("/**") ||
      roots.has(fileName)
    )
      return [];
    const source = referenced.get(fileName) ?? strippedAbove(project, path.posix.dirname(fileName)).get(fileName);
    return source && hasTags(ts.sys.readFile(source) ?? "") ? [[file, source]] : [];
  });
  return new Map(entries);
});

/** A project that is built with `removeComments` and without the transformer loses its tags. */
export const refuseStrippedTags = (project: Project, roots: readonly ts.Node[]): void => {
  const stripped = strippedFiles(project, undefined);
  for (const node of stripped.size > 0 ? reachableFrom(project, roots) : []) {
    const source = stripped.get(node.getSourceFile());
    if (!source) continue;
    throw new Refusal(
      `removeComments took the tags out of the declarations of ${path.basename(source)}`,
      "Add the typeseal plugin to that project's tsconfig, or turn removeComments off there",
      { fatal: true },
    );
  }
};
