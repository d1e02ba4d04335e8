import path from "node:path";
import type ts from "typescript";
import { type Project, perProject } from "./project.js";
import { Refusal } from "./refusal.js";
import { OWN_TAGS } from "./tag-table.js";

const TAGGED_COMMENT = new RegExp(`[\\s*]@(${OWN_TAGS.filter((tag) => tag !== "deprecated").join("|")})\\b`);

export const hasTags = (text: string): boolean => TAGGED_COMMENT.test(text);

/** For each declaration file of a referenced project that removes comments, its source. */
const strippedSources = perProject(({ ts, program }, _: undefined) => {
  const sources = new Map<string, string>();
  const references = new Set(program.getResolvedProjectReferences());
  for (const reference of references) {
    for (const inner of reference?.references ?? []) references.add(inner);
    if (!reference?.commandLine.options.removeComments) continue;
    const { commandLine } = reference;
    for (const source of commandLine.fileNames.filter((name) => !/\.d\.[cm]?ts$|\.json$/.test(name))) {
      for (const output of ts.getOutputFileNames(commandLine, source, !ts.sys.useCaseSensitiveFileNames))
        sources.set(output, source);
    }
  }
  return sources;
});

const lostIn = perProject((project, file: ts.SourceFile) => {
  const source = file.isDeclarationFile ? strippedSources(project, undefined).get(file.fileName) : undefined;
  return source && !file.text.includes("/**") && hasTags(project.ts.sys.readFile(source) ?? "") ? source : undefined;
});

/** A project that is built with `removeComments` and without the transformer loses its tags. */
export const refuseStrippedTags = (project: Project, declaration: ts.Node): void => {
  const source = lostIn(project, declaration.getSourceFile());
  if (!source) return;
  throw new Refusal(
    `removeComments took the tags out of the declarations of ${path.basename(source)}`,
    "Add the typeseal plugin to that project's tsconfig, or turn removeComments off there",
    { fatal: true },
  );
};
