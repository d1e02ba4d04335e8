import MagicString from "magic-string";
import type typescript from "typescript";
import { indexAfterDirectives } from "../apply/directives.js";
import { ts } from "../workspace/compiler.js";

/** Something to put first in a list or an object of a tool's config. */
export interface Addition {
  /** The keys that lead to that list or object. Those that are missing are added. */
  readonly at: readonly string[];
  /** An element, or with `isMember` a member. */
  readonly text: string;
  readonly isMember?: boolean;
  /** The default import that the text needs. */
  readonly imports?: { readonly name: string; readonly from: string };
}

/** What an expression gives: through `defineConfig(…)`, a function that only returns it, or a top-level name. */
const resolved = (node: typescript.Node | undefined, file: typescript.SourceFile): typescript.Node | undefined => {
  if (!node) return undefined;
  if (ts.isCallExpression(node)) return node.arguments.length === 1 ? resolved(node.arguments[0], file) : undefined;
  if (ts.isSatisfiesExpression(node) || ts.isAsExpression(node) || ts.isParenthesizedExpression(node))
    return resolved(node.expression, file);
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return resolved(node.body, file);
  if (ts.isBlock(node)) {
    const last = node.statements.at(-1);
    const isOnlyReturn = last && ts.isReturnStatement(last) && !/\breturn\b/.test(file.text.slice(node.pos, last.pos));
    return isOnlyReturn && last.expression && !ts.isIdentifier(last.expression)
      ? resolved(last.expression, file)
      : undefined;
  }
  if (!ts.isIdentifier(node)) return node;
  // A name that is declared twice, or whose value is set again, may not have that value here.
  const settings = new RegExp(
    `(?:const|let|var)\\s+${node.text}\\b|\\b${node.text}(?:\\.\\w+)*\\s*=(?![=>])`.replaceAll("$", "\\$"),
    "g",
  );
  if ((file.text.match(settings)?.length ?? 0) > 1) return undefined;
  const declarations = file.statements
    .filter(ts.isVariableStatement)
    .flatMap((own) => own.declarationList.declarations);
  return resolved(declarations.find(({ name }) => name.getText() === node.text)?.initializer, file);
};

const exportedBy = (statement: typescript.Statement): typescript.Expression | undefined => {
  if (ts.isExportAssignment(statement)) return statement.expression;
  const assignment = ts.isExpressionStatement(statement) ? statement.expression : undefined;
  return assignment && ts.isBinaryExpression(assignment) && assignment.left.getText() === "module.exports"
    ? assignment.right
    : undefined;
};

/** An addition as a member of the object that its keys start from. */
export const asMember = ({ at, text, isMember }: Addition): string =>
  at.reduceRight(
    (inner, key, index) => `${key}: ${isMember || index < at.length - 1 ? `{ ${inner} }` : `[${inner}]`}`,
    text,
  );

/** Says whether the addition could be made. */
const addTo = (text: MagicString, node: typescript.Node | undefined, addition: Addition): boolean => {
  const [key, ...rest] = addition.at;
  if (node && ts.isArrayLiteralExpression(node) && key === undefined && !addition.isMember) {
    const [first] = node.elements;
    text.appendLeft(first?.getStart() ?? node.elements.pos, first ? `${addition.text}, ` : addition.text);
    return true;
  }
  if (!node || !ts.isObjectLiteralExpression(node) || (key === undefined && !addition.isMember)) return false;
  const { properties } = node;
  const at = properties.findLastIndex(({ name }) => key !== undefined && name?.getText().replace(/["']/g, "") === key);
  // What is spread in may have the key too.
  if (key !== undefined && properties.slice(at + 1).some(ts.isSpreadAssignment)) return false;
  const member = properties[at];
  if (member) {
    const value = ts.isPropertyAssignment(member) ? member.initializer : member.name;
    const isCalled = value && ts.isCallExpression(value);
    return !isCalled && addTo(text, resolved(value, node.getSourceFile()), { ...addition, at: rest });
  }
  const lineStart = /\r?\n[ \t]*(?=\S)/.exec(text.original.slice(properties.pos, node.end))?.[0];
  const indent = properties.length === 0 && lineStart ? "  " : "";
  text.appendLeft(properties.pos, `${lineStart ?? " "}${indent}${asMember(addition)},`);
  return true;
};

/** A config with the additions made, or nothing if it is not plain enough to be sure of. */
export const withAdditions = (fileName: string, source: string, additions: readonly Addition[]): string | undefined => {
  const file = ts.createSourceFile(fileName, source, ts.ScriptTarget.Latest, true);
  const exported = resolved(file.statements.map(exportedBy).find(Boolean), file);
  const configs = exported && ts.isArrayLiteralExpression(exported) ? exported.elements : [exported];
  const text = new MagicString(source);
  if (!configs.every((config) => additions.every((addition) => addTo(text, resolved(config, file), addition))))
    return undefined;

  const newLine = source.includes("\r\n") ? "\r\n" : "\n";
  const first = file.statements[indexAfterDirectives(ts, file.statements)];
  const lastImport = file.statements.findLast(ts.isImportDeclaration);
  for (const { name, from } of additions.flatMap(({ imports }) => imports ?? [])) {
    const line = ts.isExternalModule(file) ? `import ${name} from "${from}";` : `const ${name} = require("${from}");`;
    if (lastImport) text.appendLeft(lastImport.end, newLine + line);
    // Above a comment, which may give the type of the config.
    else text.appendLeft(first?.getStart(file, true) ?? 0, line + newLine);
  }
  return text.toString();
};
