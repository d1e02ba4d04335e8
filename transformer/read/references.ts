import type ts from "typescript";
import { isBuiltIn, isTypesealFile, type Project, perProject } from "./project.js";

/** The declarations behind a name: each import and re-export on the way, and what they lead to. */
export const declarationsBehind = ({ ts, checker }: Project, named: ts.Symbol | undefined): ts.Node[] => {
  const declarations: ts.Node[] = [];
  let symbol = named;
  for (const seen = new Set<ts.Symbol>(); symbol && !seen.has(symbol);) {
    seen.add(symbol);
    declarations.push(...(symbol.declarations ?? []));
    symbol = symbol.flags & ts.SymbolFlags.Alias ? checker.getImmediateAliasedSymbol(symbol) : undefined;
  }
  return declarations;
};

const referencesOf: (project: Project, root: ts.Node) => ts.Node[] = perProject((project, root: ts.Node) => {
  const { ts } = project;
  const found = new Set<ts.Node>();
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) {
      const declares = (node.parent as ts.NamedDeclaration).name === node;
      if (declares && !ts.isPropertyAccessExpression(node.parent) && !ts.isShorthandPropertyAssignment(node.parent))
        return;
      const symbol = ts.isShorthandPropertyAssignment(node.parent)
        ? project.checker.getShorthandAssignmentValueSymbol(node.parent)
        : project.checker.getSymbolAtLocation(node);
      for (const declaration of declarationsBehind(project, symbol)) {
        if (!isBuiltIn(project, declaration) && !isTypesealFile(project, declaration.getSourceFile()))
          found.add(declaration);
      }
    } else if (!(ts.isBlock(node) && ts.isFunctionLike(node.parent) && node.parent.type)) {
      ts.forEachChild(node, visit);
    }
  };
  // A module or namespace that qualifies a name is only a way to it.
  if (!ts.isSourceFile(root) && !ts.isModuleDeclaration(root)) visit(root);
  return [...found];
});

/** `roots`, and every declaration that they mention, however indirectly. The search does not enter `skipped`. */
export const reachableFrom = (
  project: Project,
  roots: Iterable<ts.Node>,
  skipped?: ReadonlySet<ts.Node>,
): Set<ts.Node> => {
  const reached = new Set(roots);
  for (const node of reached)
    for (const next of referencesOf(project, node)) if (!skipped?.has(next)) reached.add(next);
  return reached;
};

/** The file that an import or a re-export names. */
export const importedFile = ({ ts, checker }: Project, specifier: ts.Node | undefined): ts.SourceFile | undefined =>
  specifier && checker.getSymbolAtLocation(specifier)?.declarations?.find(ts.isSourceFile);

/** Files that can add to any type without being imported. */
export const ambientFiles = perProject(({ ts, program }, _: undefined) =>
  program
    .getSourceFiles()
    .filter((file) => !file.fileName.includes("/node_modules/") && !program.isSourceFileDefaultLibrary(file))
    .filter(
      (file) =>
        !ts.isExternalModule(file) ||
        file.statements.some(
          (statement) =>
            ts.isModuleDeclaration(statement) && (!ts.isIdentifier(statement.name) || statement.name.text === "global"),
        ),
    ),
);

/** The files that hold some declarations, and those that the imports among them lead through. */
export const filesOf = (project: Project, declarations: Iterable<ts.Node>): string[] => {
  const { ts } = project;
  const files = new Set<ts.SourceFile>();
  const barrels = new Set<ts.SourceFile>();
  for (const node of declarations) {
    files.add(node.getSourceFile());
    const statement = ts.findAncestor(
      node,
      (parent) => ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent),
    );
    const imported = importedFile(project, (statement as ts.ImportDeclaration | undefined)?.moduleSpecifier);
    if (imported) barrels.add(imported);
    if (ts.isSourceFile(node)) barrels.add(node);
  }
  // `export *` has no symbol of its own, yet it decides where a name leads.
  for (const barrel of barrels) {
    if (isTypesealFile(project, barrel)) continue;
    files.add(barrel);
    for (const statement of barrel.statements) {
      const target =
        ts.isExportDeclaration(statement) &&
        !statement.exportClause &&
        importedFile(project, statement.moduleSpecifier);
      if (target) barrels.add(target);
    }
  }
  return [...files].map(({ fileName }) => fileName);
};

/** The files whose text decides what `roots` mean. */
export const filesBehind = (project: Project, roots: Iterable<ts.Node>): string[] =>
  filesOf(project, [...ambientFiles(project, undefined), ...reachableFrom(project, roots)]);
