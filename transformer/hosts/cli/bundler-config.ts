import MagicString from "magic-string";
import type typescript from "typescript";
import { indexAfterDirectives } from "../apply/directives.js";
import { ts } from "../workspace/compiler.js";
import type { BundlerRoute } from "./routes.js";

/** The object literal that a config exports: directly, through `defineConfig(…)`, or by a name. */
const exportedObject = (file: typescript.SourceFile): typescript.ObjectLiteralExpression | undefined => {
  const unwrap = (node: typescript.Expression | undefined): typescript.ObjectLiteralExpression | undefined => {
    if (!node || ts.isObjectLiteralExpression(node)) return node;
    if (ts.isCallExpression(node)) return node.arguments.length === 1 ? unwrap(node.arguments[0]) : undefined;
    if (ts.isSatisfiesExpression(node) || ts.isAsExpression(node) || ts.isParenthesizedExpression(node))
      return unwrap(node.expression);
    if (ts.isArrowFunction(node)) return ts.isBlock(node.body) ? undefined : unwrap(node.body);
    const declarations = file.statements
      .filter(ts.isVariableStatement)
      .flatMap(({ declarationList }) => declarationList.declarations);
    return ts.isIdentifier(node)
      ? unwrap(declarations.find(({ name }) => name.getText() === node.text)?.initializer)
      : undefined;
  };
  for (const statement of file.statements) {
    if (ts.isExportAssignment(statement)) return unwrap(statement.expression);
    const assignment = ts.isExpressionStatement(statement) && statement.expression;
    if (assignment && ts.isBinaryExpression(assignment) && assignment.left.getText() === "module.exports")
      return unwrap(assignment.right);
  }
  return undefined;
};

/** The config with typeseal added, or nothing if it is not plain enough to be sure of. */
export const withTypeseal = (fileName: string, source: string, { entry, lines }: BundlerRoute): string | undefined => {
  const file = ts.createSourceFile(fileName, source, ts.ScriptTarget.Latest, true);
  const config = exportedObject(file);
  if (!config || config.properties.some(ts.isSpreadAssignment)) return undefined;
  const newLine = source.includes("\r\n") ? "\r\n" : "\n";
  const text = new MagicString(source);
  const existing = config.properties.find(
    ({ name }) => name?.getText().replace(/["']/g, "") === (lines ? "turbopack" : "plugins"),
  );
  if (!existing) text.appendLeft(config.properties.pos, `${newLine}  ${lines ?? "plugins: [typeseal()]"},`);
  else if (!lines && ts.isPropertyAssignment(existing) && ts.isArrayLiteralExpression(existing.initializer)) {
    const { elements } = existing.initializer;
    text.appendLeft(elements[0]?.getStart() ?? elements.pos, elements.length > 0 ? "typeseal(), " : "typeseal()");
  } else return undefined;
  if (lines) return text.toString();
  const declaration = ts.isExternalModule(file)
    ? `import typeseal from "${entry}";`
    : `const typeseal = require("${entry}");`;
  const first = file.statements[indexAfterDirectives(ts, file.statements)];
  const lastImport = file.statements.findLast(ts.isImportDeclaration);
  return (
    lastImport
      ? text.appendLeft(lastImport.end, newLine + declaration)
      : text.appendLeft(first?.getStart() ?? 0, declaration + newLine)
  ).toString();
};
