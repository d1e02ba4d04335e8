import type ts from "typescript";
import type { FunctionReference } from "../../../runtime-min/model/node.js";
import { isPlatform, moduleNameOf, type Project, sharePackage, unaliased } from "../project.js";
import { isBuiltWith, mentionsAround, rebased, specifierOfFile } from "./specifiers.js";

// How generated code in the calling file gets hold of a value that is declared elsewhere.

const exportNameIn = (project: Project, module: ts.Symbol | undefined, target: ts.Symbol): string | undefined =>
  module &&
  project.checker
    .getExportsOfModule(module)
    .find((own) => unaliased(project, own).valueDeclaration === target.valueDeclaration)?.name;

/** The module and the export that an import of the caller's own package names. */
const throughImport = (project: Project, caller: ts.SourceFile, alias: ts.Symbol): FunctionReference | undefined => {
  const { ts } = project;
  const binding = alias.declarations?.[0];
  const statement = binding && ts.findAncestor(binding, ts.isImportDeclaration);
  if (!binding || !statement || !isBuiltWith(project, caller, statement.getSourceFile())) return undefined;
  const from = rebased(caller, statement.moduleSpecifier as ts.StringLiteral, statement.getSourceFile());
  const name = ts.isImportSpecifier(binding) ? (binding.propertyName ?? binding.name).text : "default";
  return { place: "module", from, path: ts.isNamespaceImport(binding) ? [] : [name] };
};

/** Only what a package's entry points export can be imported, and the project's imports show which those are. */
const throughEntryPoint = (
  project: Project,
  caller: ts.SourceFile,
  target: ts.Symbol,
): FunctionReference | undefined => {
  for (const { specifier, file } of mentionsAround(project, caller)) {
    const module = project.checker.getSymbolAtLocation(specifier);
    const name = exportNameIn(project, module, target);
    if (name) return { place: "module", from: rebased(caller, specifier, file), path: [name] };
  }
  return undefined;
};

/** The way from the calling file to what a symbol stands for, or why there is none. */
export const referenceTo = (project: Project, caller: ts.SourceFile, symbol: ts.Symbol): FunctionReference | string => {
  const { ts, checker } = project;
  const target = unaliased(project, symbol);
  const declaration = target.valueDeclaration as ts.NamedDeclaration;
  const home = declaration.getSourceFile();
  const name = declaration.name?.getText() ?? "default";
  const isVisibleIn = (scope: ts.SourceFile | undefined) =>
    checker.resolveName(name, scope, ts.SymbolFlags.Value, false)?.valueDeclaration === declaration;
  if (isVisibleIn(undefined)) return { place: "global", path: [name] };
  if (home === caller && isVisibleIn(caller)) return { place: "this file", path: [name] };

  const namespace = ts.findAncestor(declaration.parent, ts.isModuleDeclaration)?.name;
  const holder = namespace && ts.isIdentifier(namespace) && checker.getSymbolAtLocation(namespace);
  if (holder && exportNameIn(project, holder, target)) {
    const outer = referenceTo(project, caller, holder);
    return typeof outer === "string" ? outer : { ...outer, path: [...outer.path, name] };
  }
  if (home === caller) return `${name} does not stand at the top level of its file. Move it there`;
  const known =
    !isBuiltWith(project, caller, home) &&
    (throughImport(project, caller, symbol) ?? throughEntryPoint(project, caller, target));
  if (known) return known;
  const exported = exportNameIn(project, checker.getSymbolAtLocation(home), target);
  const path = ts.isSourceFile(declaration) ? [] : exported && [exported];
  if (!path) return `${name} is not exported, and ${moduleNameOf(project, caller)} needs it. Export it`;
  const from = specifierOfFile(project, caller, home);
  return from
    ? { place: "module", from, path }
    : `no module that this project imports exports ${name}. Export it from its package, beside the type`;
};

/** What a name in a comment stands for. */
export const symbolNamed = (project: Project, name: string, at: ts.Node): ts.Symbol | undefined => {
  const { ts, checker, program } = project;
  const found = checker.resolveName(name, at, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, false);
  const file = at.getSourceFile();
  const isLocal = found?.declarations?.some((node) => node.getSourceFile() === file);
  if (isLocal || !file.isDeclarationFile || isPlatform(project, at)) return found;
  // A declaration file has lost the imports that only its comments used, so the package's own exports are searched.
  const exported = program
    .getSourceFiles()
    .filter((other) => other.isDeclarationFile && !isPlatform(project, other) && sharePackage(project, file, other))
    .flatMap((other) => {
      const module = checker.getSymbolAtLocation(other);
      return module ? checker.getExportsOfModule(module).filter((own) => own.name === name) : [];
    });
  const [only, ...others] = new Set(exported.map((own) => unaliased(project, own)));
  return only ? (others.length === 0 ? only : undefined) : found;
};
