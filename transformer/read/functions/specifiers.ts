import path from "node:path";
import type ts from "typescript";
import { outputsOf, referencedConfigs } from "../outputs.js";
import { componentNamedBy, relativePath } from "../paths.js";
import { manifestOf, type Project, perProject, sharePackage } from "../project.js";
import { importedFile } from "../references.js";

// How the calling file can import a module.

/** An import or a re-export, with its specifier. */
interface Mention {
  readonly specifier: ts.StringLiteralLike;
  readonly file: ts.SourceFile;
}

const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** The relative specifier from a file to a path. */
export const relativeFrom = (caller: ts.SourceFile, target: string): string =>
  relativePath(path.posix.dirname(caller.fileName), target).replace(/^(?!\.\.(\/|$))/, "./");

/** Whether a file is source code that is built together with the calling file. */
export const isBuiltWith = (project: Project, caller: ts.SourceFile, file: ts.SourceFile): boolean =>
  !file.isDeclarationFile && sharePackage(project, caller, file);

const mentionsIn = perProject(({ ts }, file: ts.SourceFile): Mention[] =>
  file.statements.flatMap((statement) => {
    const specifier = (statement as ts.ImportDeclaration).moduleSpecifier;
    return specifier && ts.isStringLiteralLike(specifier) ? { specifier, file } : [];
  }),
);

/** The imports of the calling file, and then those of the rest of its package. */
export const mentionsAround = (project: Project, caller: ts.SourceFile): Mention[] =>
  [caller, ...project.program.getSourceFiles().filter((file) => isBuiltWith(project, caller, file))].flatMap((file) =>
    mentionsIn(project, file),
  );

/** A specifier of another file, as the calling file must write it. */
export const rebased = (caller: ts.SourceFile, { text }: ts.StringLiteralLike, file: ts.SourceFile): string =>
  isRelative(text) ? relativeFrom(caller, path.posix.join(path.posix.dirname(file.fileName), text)) : text;

/** A path as a specifier. It ends as the project's own relative imports do, since its tools resolve those. */
const withEnding = (project: Project, caller: ts.SourceFile, whole: string): string => {
  const { ts, program } = project;
  const { moduleResolution, module, jsx, allowImportingTsExtensions, rewriteRelativeImportExtensions } =
    program.getCompilerOptions();
  if (/\.d\.[cm]?ts$/.test(whole)) return whole.replace(/\.d(\.[cm]?)ts$/, "$1js");
  const samples = mentionsAround(project, caller).filter(
    ({ specifier }) => isRelative(specifier.text) && /\.tsx?$/.test(importedFile(project, specifier)?.fileName ?? ""),
  );
  // Nothing ever loads an import of types, so its ending proves less.
  const sample = (samples.find(({ specifier }) => !/^\w+ type\b/.test(specifier.parent.getText())) ?? samples[0])
    ?.specifier.text;
  if (sample && /\.tsx?$/.test(sample) && (allowImportingTsExtensions || rewriteRelativeImportExtensions)) return whole;
  const isBundled = moduleResolution === ts.ModuleResolutionKind.Bundler || module === ts.ModuleKind.Preserve;
  const isBare = sample ? !/\.[jt]sx?$/.test(sample) : isBundled;
  return (
    isBare ? whole.replace(/\.tsx?$/, "") : whole.replace(/tsx$/, jsx === ts.JsxEmit.Preserve ? "jsx" : "js")
  ).replace(/(?<=\.[cm]?)ts$/, "js");
};

const referencedSources = perProject(
  (project, _: undefined) => new Map(referencedConfigs(project).flatMap((config) => outputsOf(project, config))),
);

/** The specifier that leads straight to a file. Nothing for a file of a package that has entry points of its own. */
export const specifierOfFile = (project: Project, caller: ts.SourceFile, file: ts.SourceFile): string | undefined => {
  const { fileName } = file;
  const component = !project.ts.sys.fileExists(fileName) && componentNamedBy(fileName);
  if (component) return relativeFrom(caller, component);
  if (sharePackage(project, caller, file))
    return withEnding(
      project,
      caller,
      relativeFrom(caller, referencedSources(project, undefined).get(fileName) ?? fileName),
    );
  const { name, directory = "", exports: entryPoints } = manifestOf(project, file) ?? {};
  return name && entryPoints === undefined
    ? withEnding(project, caller, `${name}/${relativePath(directory, fileName)}`)
    : undefined;
};
