import type ts from "typescript";
import type { Plan, Replacement, TypeScript } from "../../plan.js";
import { indexAfterDirectives, indexAfterImports } from "./directives.js";
import type { Planner } from "./planner.js";
import { emitsCommonJs } from "./shared-output.js";

const pruneImport = (ts: TypeScript, node: ts.ImportDeclaration, needed: ReadonlySet<ts.Node>): ts.Node | undefined => {
  const { factory } = ts;
  const bindings = node.importClause?.namedBindings;
  if (needed.size === 0) return undefined;
  if (!bindings || !ts.isNamedImports(bindings) || needed.size === bindings.elements.length) return node;
  const named = factory.updateNamedImports(
    bindings,
    bindings.elements.filter((element) => needed.has(element)),
  );
  const clause = factory.updateImportClause(node.importClause as ts.ImportClause, undefined, undefined, named);
  return factory.updateImportDeclaration(node, node.modifiers, clause, node.moduleSpecifier, node.attributes);
};

/** A function that returns a top-level name. In CommonJS an exported name is rewritten, if it leads back to its declaration. */
const localGetter = (ts: TypeScript, file: ts.SourceFile, name: string, local: string): ts.Statement => {
  const { factory } = ts;
  const find = (node: ts.Node): ts.Node | undefined => {
    const own = (node as ts.NamedDeclaration).name;
    if (own && ts.isIdentifier(own)) return own.text === local && !ts.isTypeAliasDeclaration(node) ? own : undefined;
    return ts.isExpression(node) || ts.isBlock(node) ? undefined : ts.forEachChild(node, find);
  };
  const reference = ts.setOriginalNode(factory.createIdentifier(local), find(ts.getOriginalNode(file)));
  const body = factory.createBlock([factory.createReturnStatement(reference)]);
  return factory.createFunctionDeclaration(undefined, undefined, name, undefined, [], undefined, body);
};

const applyPlan = (
  ts: TypeScript,
  context: ts.TransformationContext,
  file: ts.SourceFile,
  plan: Plan,
  isCommonJs: boolean,
): ts.SourceFile => {
  const { factory } = ts;
  const replacements = new Map<ts.Node, Replacement>(
    plan.replacements.map((replacement) => [replacement.node, replacement]),
  );

  // The printer writes an identifier's text as it is, so generated code is never parsed or transformed.
  const replace = (replacement: Replacement): ts.Expression => {
    const text = factory.createIdentifier(replacement.text);
    if (replacement.form === "expression") return text;
    if (replacement.form === "call")
      return factory.createCallExpression(text, undefined, [visit(replacement.argument) as ts.Expression]);
    const node = ts.visitEachChild(replacement.node, visit, context);
    if (replacement.form === "wrap") return factory.createCallExpression(text, undefined, [node]);
    const { expression, typeArguments, arguments: given = [] } = node as ts.CallExpression;
    return ts.isNewExpression(node)
      ? factory.updateNewExpression(node, expression, typeArguments, [...given, text])
      : factory.updateCallExpression(node as ts.CallExpression, expression, typeArguments, [...given, text]);
  };

  const visit = (node: ts.Node): ts.Node | undefined => {
    const replacement = replacements.get(node);
    if (replacement) return ts.setSourceMapRange(replace(replacement), node);
    const needed = ts.isImportDeclaration(node) && plan.imports.get(node);
    return needed ? pruneImport(ts, node as ts.ImportDeclaration, needed) : ts.visitEachChild(node, visit, context);
  };

  const statements = [...ts.visitEachChild(file, visit, context).statements];
  const addImport = (index: number, name: string, from: string): void => {
    const namespace = factory.createNamespaceImport(factory.createIdentifier(name));
    const clause = factory.createImportClause(undefined, undefined, namespace);
    statements.splice(index, 0, factory.createImportDeclaration(undefined, clause, factory.createStringLiteral(from)));
  };
  for (const { name, from } of plan.modules) {
    const index = indexAfterDirectives(ts, statements);
    if (!isCommonJs) addImport(index, name, from);
    // For an import of a namespace, TypeScript would add a kilobyte of its own helpers to each file.
    else
      statements.splice(
        index,
        0,
        factory.createExpressionStatement(factory.createIdentifier(`const ${name} = require(${JSON.stringify(from)})`)),
      );
  }
  for (const { name, from, local = "" } of plan.links) {
    if (from === undefined) statements.push(localGetter(ts, file, name, local));
    else addImport(indexAfterImports(ts, statements), name, from);
  }
  const changed = factory.updateSourceFile(file, ts.setTextRange(factory.createNodeArray(statements), file.statements));
  // A scoped helper is printed after the directives, whatever `importHelpers` and `noEmitHelpers` say.
  return plan.prelude ? ts.addEmitHelper(changed, { name: "typeseal", scoped: true, text: plan.prelude }) : changed;
};

/** Applies each file's plan while TypeScript emits it. */
export const treeTransformer =
  (ts: TypeScript, program: ts.Program, planFor: Planner): ts.TransformerFactory<ts.SourceFile> =>
  (context) =>
  (file) => {
    const source = ts.getOriginalNode(file, ts.isSourceFile);
    const plan = planFor(source);
    return plan?.replacements.length ? applyPlan(ts, context, file, plan, emitsCommonJs(ts, program, source)) : file;
  };
