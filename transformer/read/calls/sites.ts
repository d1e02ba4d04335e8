import type ts from "typescript";
import { isOperation, OPERATIONS, type Operation } from "../../operations.js";
import { type Project, perProject, symbolAt, typesealName } from "../project.js";
import { isBuilder, isModifier } from "./chains.js";
import { bare } from "./constants.js";
import { type Invocation, mayHaveWrappers, type OmittedType, omittedTypes } from "./wrappers.js";

/** A place in a file that the transformer has work at. */
export type Site =
  /** `validate<T>(x)`. */
  | { readonly form: "static"; readonly node: ts.CallExpression; readonly operation: Operation }
  /** `validate(type, x)`. */
  | { readonly form: "dynamic"; readonly node: ts.CallExpression; readonly operation: Operation }
  /** `validate<T>`, which is passed on and not called. */
  | { readonly form: "uncalled"; readonly node: ts.Expression; readonly operation: Operation }
  /** The outermost call of a builder chain. */
  | { readonly form: "chain"; readonly node: ts.CallExpression }
  | { readonly form: "wrapper"; readonly node: Invocation; readonly omitted: readonly OmittedType[] }
  /** A use of an export that has no `<T>` but can be copied in, such as `formatErrors`. */
  | { readonly form: "helper"; readonly node: ts.Expression; readonly name: string };

/** The file's own names for typeseal's exports, and for modules that may hold some. */
const importedNames = (project: Project, file: ts.SourceFile): Set<string> => {
  const { ts } = project;
  const names = new Set<string>();
  const isRelevant = (name: ts.Identifier) => {
    const symbol = symbolAt(project, name);
    return typesealName(project, symbol) !== undefined || ((symbol?.flags ?? 0) & ts.SymbolFlags.Module) !== 0;
  };
  for (const statement of file.statements) {
    const clause = ts.isImportDeclaration(statement) ? statement.importClause : undefined;
    const bindings = clause?.namedBindings;
    const declared = [
      clause,
      ts.isImportEqualsDeclaration(statement) ? statement : undefined,
      ...(bindings && ts.isNamedImports(bindings) ? bindings.elements : [bindings]),
    ];
    for (const declaration of declared)
      if (declaration?.name && isRelevant(declaration.name)) names.add(declaration.name.text);
  }
  return names;
};

const isRunTimeType = ({ checker }: Project, node: ts.Expression): boolean => {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
  return ["~standard", "kind", "flags"].every((name) => checker.getPropertyOfType(type, name));
};

/** Whether a call passes a run-time type. Without a `<T>`, its arguments leave no other reading. */
const passesType = (project: Project, call: ts.CallExpression, operation: Operation): boolean => {
  const { arguments: given, typeArguments } = call;
  const { typeAt, takesValue } = OPERATIONS[operation];
  const first = typeAt === undefined ? undefined : given[typeAt];
  if (!first) return false;
  if (typeAt || operation === "buildDefault") return true;
  if (project.ts.isSpreadElement(first)) return !typeArguments;
  if (takesValue && given.length < 2) return false;
  if (!typeArguments && !takesValue) return !project.ts.isObjectLiteralExpression(bare(project, first));
  return (
    isRunTimeType(project, first) ||
    (!typeArguments && (project.checker.getTypeAtLocation(first).flags & project.ts.TypeFlags.Any) !== 0)
  );
};

/** The places in a file that the transformer has work at. */
export const findSites = perProject((project, file: ts.SourceFile): readonly Site[] => {
  const { ts, checker } = project;
  const imported = importedNames(project, file);
  const hasWrappers = mayHaveWrappers(project, undefined);
  const sites: Site[] = [];

  const isImported = (node: ts.Expression): boolean =>
    ts.isIdentifier(node)
      ? imported.has(node.text)
      : ts.isPropertyAccessExpression(node) && isImported(node.expression);

  /** The typeseal function or method that a call calls. Only likely calls are put to the checker. */
  const calledName = (call: ts.CallExpression): string | undefined => {
    const callee = bare(project, call.expression);
    if (isImported(callee)) return typesealName(project, symbolAt(project, callee));
    if (imported.size > 0 && ts.isPropertyAccessExpression(callee) && isModifier(callee.name.text)) {
      return typesealName(project, symbolAt(project, callee));
    }
    return call.typeArguments && typesealName(project, checker.getTypeAtLocation(callee).getSymbol());
  };

  const isFunction = (call: ts.CallExpression): boolean =>
    !!((checker.getTypeAtLocation(bare(project, call.expression)).getSymbol()?.flags ?? 0) & ts.SymbolFlags.Function);

  const visit = (node: ts.Node, inChain: boolean): void => {
    let staysInChain = inChain && !ts.isBlock(node);
    const name = ts.isCallExpression(node) ? calledName(node) : undefined;
    if (ts.isCallExpression(node) && name !== undefined) {
      if (isOperation(name) && isFunction(node)) {
        sites.push({ form: passesType(project, node, name) ? "dynamic" : "static", node, operation: name });
      } else if (name === "formatErrors" || name === "fieldErrors")
        sites.push({ form: "helper", node: node.expression, name });
      else if (isBuilder(name) || isModifier(name)) {
        if (!inChain) sites.push({ form: "chain", node });
        staysInChain = true;
      }
    } else if (hasWrappers && (ts.isCallExpression(node) || ts.isNewExpression(node))) {
      const omitted = omittedTypes(project, node);
      if (omitted.length > 0) sites.push({ form: "wrapper", node, omitted });
    } else if (ts.isExpressionWithTypeArguments(node) && isImported(node.expression)) {
      const operation = typesealName(project, symbolAt(project, node.expression));
      if (isOperation(operation)) sites.push({ form: "uncalled", node, operation });
    } else if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword) {
      const isOurs =
        isImported(node.right) && typesealName(project, symbolAt(project, node.right)) === "ValidationError";
      if (isOurs) sites.push({ form: "helper", node: node.right, name: "ValidationError" });
    }
    ts.forEachChild(node, (child) => visit(child, staysInChain));
  };
  visit(file, false);
  return sites;
});

/** Whether a program may read or write JSON by a run-time type. A wrong guess costs only bytes or time. */
export const jsonByValue = perProject((project, _: undefined) => {
  const mentions = (pattern: RegExp) =>
    project.program.getSourceFiles().some(({ text, isDeclarationFile }) => !isDeclarationFile && pattern.test(text));
  return {
    readsJson: mentions(/\bvalidateJson\(|typeseal\/fastify/),
    writesJson: mentions(/(?<!JSON\.)\bstringify\(|typeseal\/fastify/),
  };
});
