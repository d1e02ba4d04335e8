import type ts from "typescript";
import type { Replacement } from "../../plan.js";
import { isTypesealFile, type Project, symbolAt } from "../project.js";
import { importedFile } from "../references.js";

/** Typeseal itself, or a module that only passes it on, and so does nothing when it is loaded. */
const onlyGivesTypeseal = (
  project: Project,
  file: ts.SourceFile | undefined,
  seen = new Set<ts.SourceFile>(),
): boolean => {
  const { ts } = project;
  if (!file || isTypesealFile(project, file) || seen.has(file)) return file !== undefined;
  seen.add(file);
  return (
    !file.isDeclarationFile &&
    file.statements.some(ts.isExportDeclaration) &&
    file.statements.every((statement) => {
      if (ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement)) return true;
      if (!ts.isExportDeclaration(statement) && !ts.isImportDeclaration(statement)) return false;
      return (
        !statement.moduleSpecifier || onlyGivesTypeseal(project, importedFile(project, statement.moduleSpecifier), seen)
      );
    })
  );
};

/** The symbols that the file still uses as values once the replacements are made. */
const usedSymbols = (
  project: Project,
  file: ts.SourceFile,
  replacements: readonly Replacement[],
  names: Set<string>,
): Set<ts.Symbol | undefined> => {
  const { ts, checker } = project;
  const replaced = new Map(replacements.map((replacement) => [replacement.node as ts.Node, replacement]));
  const used = new Set<ts.Symbol | undefined>();
  const visit = (node: ts.Node): void => {
    const replacement = replaced.get(node);
    const isType = ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node);
    if (replacement?.form === "expression" || ts.isImportDeclaration(node) || isType) return;
    if (replacement?.form === "call") visit(replacement.argument);
    else if (ts.isExportSpecifier(node)) used.add(checker.getExportSpecifierLocalTargetSymbol(node));
    else if (ts.isIdentifier(node) && names.has(node.text)) {
      const isShorthand = ts.isShorthandPropertyAssignment(node.parent);
      used.add(
        isShorthand ? checker.getShorthandAssignmentValueSymbol(node.parent) : checker.getSymbolAtLocation(node),
      );
    } else ts.forEachChild(node, visit);
  };
  visit(file);
  return used;
};

/** TypeScript would keep an import whose uses were replaced, and so load typeseal at run time. */
export const neededImports = (
  project: Project,
  file: ts.SourceFile,
  replacements: readonly Replacement[],
): Map<ts.ImportDeclaration, Set<ts.Node>> => {
  const { ts, checker } = project;
  const imports = file.statements
    .filter(ts.isImportDeclaration)
    .filter(
      ({ importClause, moduleSpecifier }) =>
        importClause && !importClause.name && onlyGivesTypeseal(project, importedFile(project, moduleSpecifier)),
    );
  const bindingsOf = ({ importClause }: ts.ImportDeclaration): readonly (ts.ImportSpecifier | ts.NamespaceImport)[] => {
    const bindings = importClause?.namedBindings;
    return !bindings ? [] : ts.isNamedImports(bindings) ? bindings.elements : [bindings];
  };
  const used = usedSymbols(
    project,
    file,
    replacements,
    new Set(imports.flatMap(bindingsOf).map(({ name }) => name.text)),
  );
  const isNeeded = (binding: ts.ImportSpecifier | ts.NamespaceImport) =>
    used.has(checker.getSymbolAtLocation(binding.name)) &&
    !ts.isTypeOnlyImportDeclaration(binding) &&
    (symbolAt(project, binding.name)?.flags ?? 0) & ts.SymbolFlags.Value;
  return new Map(
    imports.map((declaration) => [declaration, new Set<ts.Node>(bindingsOf(declaration).filter(isNeeded))]),
  );
};
