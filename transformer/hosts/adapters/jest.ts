import { createHash } from "node:crypto";
import type typescript from "typescript";
import { SetUpError } from "../../options.js";
import { systemPathOf } from "../../read/paths.js";
import { indexAfterDirectives } from "../apply/directives.js";
import { ts } from "../workspace/compiler.js";
import {
  type Compiled,
  importedSource,
  optionsForNode,
  type Rewrite,
  rewritingSpecifiers,
  transpileOutput,
} from "../workspace/runnable.js";
import { transformText } from "../workspace/transform.js";

interface JestOptions {
  readonly supportsStaticESM: boolean;
  readonly configString: string;
  readonly instrument: boolean;
  readonly config: { readonly moduleNameMapper: readonly [string, unknown][]; readonly resolver?: string };
}

/** The methods whose calls Jest's own transform moves above the imports. */
const HOISTED = ["mock", "unmock", "deepUnmock", "enableAutomock", "disableAutomock"];
const NAMES_A_MODULE = /mock|^requireActual$/i;

/** The methods that an expression calls on `jest`, one after the other. Nothing if it does not begin with `jest`. */
const methodsOfJest = (node: typescript.Expression): string[] | undefined => {
  if (ts.isCallExpression(node)) return methodsOfJest(node.expression);
  const name = ts.isPropertyAccessExpression(node) ? node.name : node;
  if (!ts.isIdentifier(name)) return undefined;
  const file = ts.getOriginalNode(name).getSourceFile();
  if (name.text === "jest" || file?.text.includes(`jest as ${name.text}`)) return [];
  return ts.isPropertyAccessExpression(node) ? methodsOfJest(node.expression)?.concat(name.text) : undefined;
};

const isHoisted = (statement: typescript.Statement): boolean =>
  ts.isExpressionStatement(statement) && !!methodsOfJest(statement.expression)?.some((name) => HOISTED.includes(name));

const loadsJest = (node: typescript.Node): boolean =>
  ts.isStringLiteral(node) ? node.text === "@jest/globals" : !ts.isBlock(node) && !!ts.forEachChild(node, loadsJest);

/** A mock's factory may read a constant that is a plain literal, so those go up with it. */
const isLiteralConstant = (statement: typescript.Statement): boolean => {
  const isLiteral = (node: typescript.Node | undefined): boolean => {
    if (node && ts.isPrefixUnaryExpression(node)) return isLiteral(node.operand);
    if (node && ts.isArrayLiteralExpression(node)) return node.elements.every(isLiteral);
    if (node && ts.isObjectLiteralExpression(node))
      return node.properties.every(
        (own) => ts.isPropertyAssignment(own) && !ts.isComputedPropertyName(own.name) && isLiteral(own.initializer),
      );
    const keywords = [ts.SyntaxKind.TrueKeyword, ts.SyntaxKind.FalseKeyword, ts.SyntaxKind.NullKeyword];
    return !!node && (ts.isLiteralExpression(node) || keywords.includes(node.kind));
  };
  return (
    ts.isVariableStatement(statement) &&
    statement.declarationList.declarations.every(({ initializer }) => isLiteral(initializer))
  );
};

const hoistingMocks: Rewrite = (context) => {
  const reorder = (statements: readonly typescript.Statement[]): typescript.Statement[] => {
    const first = indexAfterDirectives(ts, statements);
    const raised = new Set([
      ...statements.slice(0, first),
      ...statements.filter((statement) => loadsJest(statement) || isLiteralConstant(statement)),
      ...statements.filter(isHoisted),
    ]);
    return [...raised, ...statements.filter((statement) => !raised.has(statement))];
  };
  const visit = (given: typescript.Node): typescript.Node => {
    const node = ts.visitEachChild(given, visit, context);
    if (!(ts.isSourceFile(node) || ts.isBlock(node)) || !node.statements.some(isHoisted)) return node;
    const statements = reorder(node.statements);
    return ts.isBlock(node) ? ts.factory.updateBlock(node, statements) : ts.factory.updateSourceFile(node, statements);
  };
  return (file) => visit(file) as typescript.SourceFile;
};

/** Jest knows neither `./a.js` for `a.ts` nor `paths`. Whatever its config or a package resolves is left to it. */
const resolvingAsCompiler = (importer: string, { moduleNameMapper, resolver }: JestOptions["config"]): Rewrite =>
  rewritingSpecifiers(
    (specifier) => {
      if (resolver || moduleNameMapper.some(([pattern]) => new RegExp(pattern).test(specifier))) return undefined;
      const source = /^[^.]|\.[cm]?jsx?$/.test(specifier) ? importedSource(specifier, importer) : undefined;
      return source && !source.isExternalLibraryImport ? systemPathOf(source.resolvedFileName) : undefined;
    },
    (callee) => NAMES_A_MODULE.test(methodsOfJest(callee)?.at(-1) ?? ""),
  );

const process = (source: string, file: string, { supportsStaticESM, config }: JestOptions): Compiled => {
  const { output = { code: source }, errors } = transformText(file, source, { options: {} });
  if (errors) throw new SetUpError(`cannot compile ${file}.\n${errors.trimEnd()}`);
  // Jest counts the coverage of whatever it is given, unless a comment says not to.
  const code = output.code.replace(/^(?=function __typeseal)/gm, "/* istanbul ignore next */\n");
  const options = { ...optionsForNode(file, supportsStaticESM ? "module" : "commonjs"), removeComments: false };
  return transpileOutput(file, { ...output, code }, options, [resolvingAsCompiler(file, config), hoistingMocks]);
};

/** The cache key is the output itself, so nothing that Jest keeps can be stale. */
export const jestTransformer = {
  process,
  getCacheKey: (source: string, file: string, options: JestOptions): string =>
    createHash("sha256")
      .update(JSON.stringify([file, options.configString, options.instrument, process(source, file, options)]))
      .digest("hex"),
};
