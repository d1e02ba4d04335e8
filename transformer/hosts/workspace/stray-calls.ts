import type typescript from "typescript";
import { isOperation, OPERATIONS } from "../../operations.js";
import { CODES, type Problem, problemAt } from "../../plan.js";
import { checkerOf } from "../../read/checker.js";
import { ts } from "./compiler.js";

/** Only the scopes of the one file are needed, so nothing else is read. */
const programOf = (file: typescript.SourceFile): typescript.Program => {
  const options = { noLib: true, noResolve: true, allowJs: true, allowNonTsExtensions: true, types: [] };
  return ts.createProgram([file.fileName], options, { ...ts.createCompilerHost(options), getSourceFile: () => file });
};

/** The name that a callee has in typeseal, if it is imported straight from there. */
const importedName = (
  declarationOf: (name: typescript.Node) => typescript.Node | undefined,
  callee: typescript.Node,
) => {
  const declaration = declarationOf(ts.isPropertyAccessExpression(callee) ? callee.expression : callee);
  const from = ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier;
  if (!declaration || !from || !ts.isStringLiteral(from) || from.text !== "typeseal") return undefined;
  if (ts.isPropertyAccessExpression(callee)) return ts.isNamespaceImport(declaration) ? callee.name.text : undefined;
  return ts.isImportSpecifier(declaration) ? (declaration.propertyName ?? declaration.name).text : undefined;
};

/** In a file that was not transformed, the calls that have too few arguments to hold a run-time type, and so would throw. */
export const strayCalls = (fileName: string, text: string, cause: string): Problem[] => {
  if (!/from\s*["']typeseal["']/.test(text)) return [];
  const file = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, true);
  const checker = checkerOf(programOf(file));
  const declarationOf = (name: typescript.Node) =>
    ts.isIdentifier(name) ? checker.getSymbolAtLocation(name)?.declarations?.[0] : undefined;
  const problems: Problem[] = [];
  const visit = (node: typescript.Node): void => {
    ts.forEachChild(node, visit);
    if (!ts.isCallExpression(node) || node.arguments.some(ts.isSpreadElement)) return;
    const name = importedName(declarationOf, node.expression);
    if (!isOperation(name)) return;
    const { typeAt, takesValue } = OPERATIONS[name];
    if (typeAt === undefined || node.arguments.length < (takesValue ? 2 : 1))
      problems.push(problemAt(node, CODES.setUp, `This call of ${name} would throw, as ${cause}.`));
  };
  visit(file);
  return problems;
};
