import path from "node:path";
import type ts from "typescript";
import { outputsOf, referencedConfigs } from "../outputs.js";
import { isBuiltIn, isInstalled, isTypesealFile, type Project, perProject } from "../project.js";
import { reachableFrom } from "../references.js";
import { Refusal } from "../refusal.js";
import { OWN_TAGS } from "./tag-table.js";

const TAGGED_COMMENT = new RegExp(`[\\s*]@(${OWN_TAGS.filter((tag) => tag !== "deprecated").join("|")})\\b`);

/** Whether a source text may have a tag that matters. */
export const hasTags = (text: string): boolean => TAGGED_COMMENT.test(text);

/** A declaration file's source, and whether its project removes comments. */
interface Origin {
  readonly source: string;
  readonly removesComments?: boolean;
}

const originsIn = (project: Project, config: ts.ParsedCommandLine | undefined): [string, Origin][] =>
  (config ? outputsOf(project, config) : []).map(([output, source]) => [
    output,
    { source, removesComments: config?.options.removeComments },
  ]);

/** Whether a comment with tags, which stands on one line between `{` or `;` and a member, is missing from the declarations. */
const lacksInlineTags = (source: string, declarations: string): boolean =>
  [...source.matchAll(/[{;][ \t]*(\/\*\*(?:(?!\*\/).)*\*\/)[ \t]*(?:readonly )?([\w$]+\??:)/g)].some(
    ([, comment = "", member = ""]) =>
      hasTags(comment) && declarations.includes(member) && !declarations.includes(comment),
  );

/** The origins that the tsconfigs in a folder, or in the nearest above it, name, as a workspace's package need not be a reference. */
const originsAbove: (project: Project, directory: string) => ReadonlyMap<string, Origin> = perProject(
  (project, directory: string) => {
    const { ts } = project;
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
    const own = ts.sys
      .readDirectory(directory, [".json"], undefined, ["tsconfig*.json"], 1)
      .filter((file) => file !== project.program.getCompilerOptions().configFilePath)
      .flatMap((file) => originsIn(project, ts.getParsedCommandLineOfConfigFile(file, undefined, host)));
    const parent = path.posix.dirname(directory);
    const isTop = parent === directory || own.length > 0;
    return new Map([...own, ...(isTop ? [] : originsAbove(project, parent))]);
  },
);

/** The declaration files of a program that have lost their tags, each with its source. */
const strippedFiles = perProject((project, _: undefined) => {
  const { ts, program } = project;
  const referenced = new Map(referencedConfigs(project).flatMap((config) => originsIn(project, config)));
  const roots = new Set(program.getRootFileNames());
  const entries = program.getSourceFiles().flatMap((file): [ts.SourceFile, Origin][] => {
    const { fileName, text, isDeclarationFile } = file;
    if (
      !isDeclarationFile ||
      isInstalled(file) ||
      isBuiltIn(project, file) ||
      roots.has(fileName) ||
      isTypesealFile(project, file)
    )
      return [];
    const origin = referenced.get(fileName) ?? originsAbove(project, path.posix.dirname(fileName)).get(fileName);
    const source = (origin && ts.sys.readFile(origin.source)) ?? "";
    const hasLost = origin?.removesComments && !text.includes("/**") ? hasTags(source) : lacksInlineTags(source, text);
    return origin && hasLost ? [[file, origin]] : [];
  });
  return new Map(entries);
});

/** A project that is built without the transformer can lose tags from its declarations. */
export const refuseStrippedTags = (project: Project, roots: readonly ts.Node[]): void => {
  const stripped = strippedFiles(project, undefined);
  for (const node of stripped.size > 0 ? reachableFrom(project, roots) : []) {
    const origin = stripped.get(node.getSourceFile());
    if (!origin) continue;
    const [cause, otherWay] = origin.removesComments
      ? ["removeComments took the tags", "turn removeComments off there"]
      : ["TypeScript left the tags that share a line with code", "give each such comment a line of its own"];
    throw new Refusal(
      `${cause} out of the declarations of ${path.basename(origin.source)}`,
      `Add the typeseal plugin to that project's tsconfig, or ${otherWay}`,
      { fatal: true },
    );
  }
};
