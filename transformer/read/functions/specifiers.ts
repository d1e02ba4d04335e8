import path from "node:path";
import type ts from "typescript";
import { type Project, perProject, sharePackage } from "../project.js";
import { importedFile } from "../references.js";

// How the calling file can import a module.

/** An import or a re-export, with its specifier. */
interface Mention {
  readonly specifier: ts.StringLiteralLike;
  readonly file: ts.SourceFile;
}

const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

const relativeFrom = (caller: ts.SourceFile, target: string): string =>
  path.posix.relative(path.posix.dirname(caller.fileName), target).replace(/^(?!\.\.(\/|$))/, "./");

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

/** The specifier for a source file. It ends as the project's own relative imports do, since its tools resolve those. */
export const specifierOfSource = (project: Project, caller: ts.SourceFile, target: ts.SourceFile): string => {
  const { ts, program } = project;
  const { moduleResolution, module, jsx, allowImportingTsExtensions, rewriteRelativeImportExtensions } =
    program.getCompilerOptions();
  const sample = mentionsAround(project, caller).find(
    ({ specifier }) =>
      isRelative(specifier.text) && importedFile(project, specifier)?.fileName.match(/(?<!\.d)\.tsx?$/),
  )?.specifier.text;
  const whole = relativeFrom(caller, target.fileName);
  if (sample && /\.tsx?$/.test(sample) && (allowImportingTsExtensions || rewriteRelativeImportExtensions)) return whole;
  const isBundled = moduleResolution === ts.ModuleResolutionKind.Bundler || module === ts.ModuleKind.Preserve;
  if (sample ? !/\.[jt]sx?$/.test(sample) : isBundled)
    return whole.replace(/\.tsx?$/, "").replace(/(?<=\.[cm])ts$/, "js");
  return whole.replace(/tsx$/, jsx === ts.JsxEmit.Preserve ? "jsx" : "js").replace(/ts$/, "js");
};
