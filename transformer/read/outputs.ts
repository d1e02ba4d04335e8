import type ts from "typescript";
import type { Project } from "./project.js";

/** For each file that a project writes, its declarations included, the source. */
export const outputsOf = ({ ts }: Project, config: ts.ParsedCommandLine): [output: string, source: string][] =>
  config.fileNames
    .filter((name) => !/\.d\.[cm]?ts$|\.json$/.test(name))
    .flatMap((source) => {
      const declaring = { ...config, options: { ...config.options, declaration: true } };
      const outputs = ts.getOutputFileNames(declaring, source, !ts.sys.useCaseSensitiveFileNames);
      return outputs.map((output): [string, string] => [output, source]);
    });

/** The projects that a project refers to, however indirectly. */
export const referencedConfigs = ({ program }: Project): ts.ParsedCommandLine[] => {
  const references = new Set(program.getResolvedProjectReferences());
  for (const reference of references) for (const inner of reference?.references ?? []) references.add(inner);
  return [...references].flatMap((reference) => reference?.commandLine ?? []);
};
