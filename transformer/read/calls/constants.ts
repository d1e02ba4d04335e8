import type ts from "typescript";
import type { Options } from "../../../runtime-min/public/types.js";
import { optionProblem } from "../../options.js";
import { CODES, type Problem, problemAt } from "../../plan.js";
import { parsesCleanly } from "../checker.js";
import { type Project, symbolAt } from "../project.js";

/** An expression without the parentheses and type assertions around it. */
export const bare = (project: Project, node: ts.Expression): ts.Expression => {
  const { ts } = project;
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return isWrapper ? bare(project, node.expression) : node;
};

/** The value of a string, number, boolean or null that is written out. */
export const literalValue = (
  project: Project,
  written: ts.Expression,
): string | number | boolean | null | undefined => {
  const { ts } = project;
  const node = bare(project, written);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (
    ts.isPrefixUnaryExpression(node) &&
    node.operator === ts.SyntaxKind.MinusToken &&
    ts.isNumericLiteral(node.operand)
  ) {
    return -Number(node.operand.text);
  }
  if (node.kind === ts.SyntaxKind.NullKeyword) return null;
  return node.kind === ts.SyntaxKind.TrueKeyword || (node.kind === ts.SyntaxKind.FalseKeyword ? false : undefined);
};

/** What a `const` that the name refers to was given, if its source is at hand. */
export const constInitializer = (project: Project, name: ts.Expression): ts.Expression | undefined => {
  const { ts } = project;
  const declaration = symbolAt(project, name)?.valueDeclaration;
  if (!declaration || !ts.isVariableDeclaration(declaration) || declaration.getSourceFile().isDeclarationFile)
    return undefined;
  return (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.BlockScoped) === ts.NodeFlags.Const
    ? declaration.initializer
    : undefined;
};

/** The plain data that a text of JSON or JavaScript spells out. Throws for any other text. */
export const parseLiteral = (project: Project, text: string): unknown => {
  const { ts } = project;
  const read = (node: ts.Node | undefined): unknown => {
    if (node && ts.isArrayLiteralExpression(node)) return node.elements.map(read);
    if (node && ts.isObjectLiteralExpression(node)) {
      return Object.fromEntries(
        node.properties.map((own) => [
          keyOf(project, own) ?? read(undefined),
          read((own as ts.PropertyAssignment).initializer),
        ]),
      );
    }
    const value = node && literalValue(project, node as ts.Expression);
    if (value === undefined) throw new SyntaxError("not a literal");
    return value;
  };
  const source = `[${text}\n]`;
  const file = ts.createSourceFile("literal.ts", source, ts.ScriptTarget.Latest);
  const [statement] = file.statements;
  const isWhole = statement?.end === source.length && parsesCleanly(file);
  const [only, ...others] = read(isWhole ? (statement as ts.ExpressionStatement).expression : undefined) as unknown[];
  return others.length === 0 && only !== undefined ? only : read(undefined);
};

/** The key of a property, unless it is computed. */
export const keyOf = ({ ts }: Project, { name }: ts.ObjectLiteralElementLike): string | undefined =>
  name && (ts.isIdentifier(name) || ts.isStringLiteralLike(name) || ts.isNumericLiteral(name)) ? name.text : undefined;

/** The options of a call, or why they cannot be read at compile time. */
export const readOptions = (project: Project, written: ts.Expression | undefined): Options | Problem => {
  const { ts } = project;
  if (!written) return {};
  const node = bare(project, written);
  const notLiteral = (at: ts.Node) =>
    problemAt(
      at,
      CODES.setUp,
      'Options are read at compile time. Write them out as literals here, such as { unknownKeys: "reject" }, or set them in the plugin entry.',
    );
  if (!ts.isObjectLiteralExpression(node)) return notLiteral(node);
  const options: Record<string, unknown> = {};
  for (const property of node.properties) {
    const name = keyOf(project, property);
    const value = ts.isPropertyAssignment(property) ? literalValue(project, property.initializer) : undefined;
    if (name === undefined || value === undefined) return notLiteral(property);
    const problem = optionProblem(name, value);
    if (problem) return problemAt(property, CODES.setUp, `${problem}.`);
    options[name] = value;
  }
  return options;
};

/** Tells a problem from the options that were asked for. */
export const isProblem = (value: object): value is Problem => "code" in value;
