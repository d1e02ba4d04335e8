import type ts from "typescript";
import { docOf } from "../comments.js";
import { isBuiltIn, isUnresolved, type Project, perProject, symbolAt } from "../project.js";
import { Refusal } from "../refusal.js";
import { isOwnTag } from "../tag-table.js";
import { awaited } from "./awaited.js";
import { branchesOf } from "./branches.js";
import { evaluateConditional } from "./conditional.js";
import { evaluateMapped } from "./mapped.js";
import { indexedBy, keysOrigin } from "./members.js";
import {
  bind,
  EMPTY_SCOPE,
  intersection,
  leaf,
  listOrigin,
  noted,
  type Origin,
  objectOrigin,
  opaque,
  type Scope,
  scopeKey,
  scopeRoots,
  type TupleElement,
  tupleOrigin,
  unionOrigin,
  withNotes,
  withType,
} from "./origin.js";
import { evaluateIntrinsic, evaluateTemplate } from "./texts.js";

/** Stands for `this` among type parameters. */
export const THIS = {} as ts.Symbol;

/** The type parameters that a node uses and does not declare. A local `typeof` counts as one, with no symbol. */
const freeParameters: (project: Project, root: ts.Node) => ReadonlySet<ts.Symbol | undefined> = perProject(
  (project, root: ts.Node) => {
    const { ts, checker } = project;
    const free = new Set<ts.Symbol | undefined>();
    const isGeneric = ts.findAncestor(
      root.parent,
      (node) =>
        ("typeParameters" in node && !!node.typeParameters) ||
        ts.isMappedTypeNode(node) ||
        ts.isConditionalTypeNode(node),
    );
    const visit = (node: ts.Node): void => {
      if (node.kind === ts.SyntaxKind.ThisType) free.add(THIS);
      if (isGeneric && ts.isTypeQueryNode(node) && ts.findAncestor(node, ts.isBlock)) free.add(undefined);
      if (isGeneric && ts.isTypeReferenceNode(node) && ts.isIdentifier(node.typeName)) {
        const symbol = checker.getSymbolAtLocation(node.typeName);
        const declaration = symbol?.declarations?.find(ts.isTypeParameterDeclaration);
        if (declaration && !ts.findAncestor(declaration, (parent) => parent === root)) free.add(symbol);
      }
      ts.forEachChild(node, visit);
    };
    visit(root);
    return free;
  },
);

export const usesThis = (project: Project, node: ts.Node): boolean => freeParameters(project, node).has(THIS);

/** What a declaration with no annotation gets its type from. Its own comment is not part of that. */
export const inferredFrom = (declaration: ts.Node): ts.Node => {
  const { initializer, body } = declaration as { initializer?: ts.Node; body?: ts.Node };
  return initializer ?? body ?? declaration;
};

const isClosed = (project: Project, node: ts.Node): boolean => freeParameters(project, node).size === 0;

/** The part of a scope that a node can see, so that unrelated arguments do not tell equal origins apart. */
export const narrowed = (project: Project, node: ts.Node, scope: Scope): Scope => {
  const free = freeParameters(project, node);
  if (free.size === 0) return EMPTY_SCOPE;
  const bindings = new Map([...scope.bindings].filter(([symbol]) => free.has(symbol)));
  return { bindings, lost: bindings.size === free.size ? [] : scope.lost };
};

/** The type that a declaration is annotated with, under the declaration's doc comment. */
export const declaredBy = (
  project: Project,
  declaration: ts.Node & { readonly type?: ts.TypeNode },
  outer: Scope,
  note: { names?: boolean; overriddenBy?: readonly ts.Node[] } = {},
): Origin => {
  const { type: node } = declaration;
  const scope = node ? narrowed(project, node, outer) : outer;
  const within = { key: scopeKey(scope), roots: scopeRoots(declaration, scope) };
  const origin = noted(project, { declaration, ...note }, within, () =>
    node ? evaluate(project, node, scope) : opaque(project, scopeRoots(inferredFrom(declaration), scope)),
  );
  return withType(origin, node && isClosed(project, node) ? project.checker.getTypeFromTypeNode(node) : undefined);
};

/** The type parameters of a declaration, bound to `given` and then to their defaults. */
export const bindParameters = (
  project: Project,
  parameters: readonly ts.TypeParameterDeclaration[],
  given: readonly Origin[],
  outer: Scope = EMPTY_SCOPE,
): Scope =>
  parameters.reduce((scope, parameter, index) => {
    const origin = given[index] ?? (parameter.default && evaluate(project, parameter.default, scope));
    const symbol = project.checker.getSymbolAtLocation(parameter.name);
    return origin && symbol ? bind(scope, symbol, origin) : scope;
  }, outer);

export const isArraySymbol = (project: Project, symbol: ts.Symbol): boolean =>
  /^(Readonly)?Array$/.test(symbol.name) && !!symbol.declarations?.some((node) => isBuiltIn(project, node));

const evaluateReference = (
  project: Project,
  node: ts.NodeWithTypeArguments,
  name: ts.Node,
  scope: Scope,
): Origin | undefined => {
  const { ts, checker } = project;
  const symbol = symbolAt(project, name);
  if (!symbol?.declarations?.length) {
    if (!isUnresolved(project, checker.getTypeAtLocation(node))) return undefined;
    throw new Refusal(`${name.getText()} did not resolve`, "Mend its import or its name", { fatal: true });
  }
  if (symbol.flags & ts.SymbolFlags.TypeParameter) return scope.bindings.get(symbol) ?? opaque(project, scope.lost);
  if (symbol.flags & (ts.SymbolFlags.Enum | ts.SymbolFlags.EnumMember)) {
    const values = leaf(project, checker.getTypeAtLocation(node));
    const declaration = symbol.declarations.find(ts.isEnumDeclaration);
    return declaration ? withNotes(project, [{ declaration, names: true }], values) : values;
  }
  const given = (node.typeArguments ?? []).map((argument) => evaluate(project, argument, scope));
  if (given[0] && isArraySymbol(project, symbol)) return listOrigin(project, given[0]);

  // A type declared inside a generic function also sees that function's parameters.
  const isLocal = symbol.declarations.some((declaration) => ts.findAncestor(declaration, ts.isBlock));
  const outer = isLocal ? scope : EMPTY_SCOPE;
  const alias = symbol.declarations.find(ts.isTypeAliasDeclaration);
  if (alias) {
    if (alias.type.kind === ts.SyntaxKind.IntrinsicKeyword)
      return given[0] && evaluateIntrinsic(project, symbol.name, given[0]);
    if (given[0] && symbol.name === "Awaited" && isBuiltIn(project, alias)) return awaited(project, given[0]);
    const inner = bindParameters(project, alias.typeParameters ?? [], given, outer);
    return declaredBy(project, alias, inner, { names: !isBuiltIn(project, alias) });
  }
  const declaration = symbol.declarations.find((node) => ts.isInterfaceDeclaration(node) || ts.isClassLike(node));
  return (
    declaration &&
    objectOrigin(project, symbol, bindParameters(project, declaration.typeParameters ?? [], given, outer))
  );
};

const evaluateTuple = (project: Project, node: ts.TupleTypeNode, scope: Scope): Origin | undefined => {
  const { ts } = project;
  const elements: TupleElement[] = [];
  for (const element of node.elements) {
    const isWrapped = ts.isNamedTupleMember(element) || ts.isRestTypeNode(element) || ts.isOptionalTypeNode(element);
    const origin = isWrapped ? declaredBy(project, element, scope) : evaluate(project, element, scope);
    if (!ts.isRestTypeNode(element) && !(ts.isNamedTupleMember(element) && element.dotDotDotToken)) {
      elements.push({ origin, rest: false });
      continue;
    }
    const [branch, ...others] = branchesOf(project, origin);
    const spread = others.length === 0 && branch?.terminals.length === 1 ? branch.terminals[0] : undefined;
    // A rule on the array that is spread has no array left to hold for.
    if (
      branch?.notes.some(({ declaration }) => docOf(project, declaration).tags.some(({ name }) => /Items$/.test(name)))
    ) {
      return undefined;
    }
    if (spread?.form === "tuple") elements.push(...spread.elements);
    else if (spread?.form === "list") elements.push({ origin: spread.item, rest: true });
    else return undefined;
  }
  return tupleOrigin(project, elements);
};

const evaluateQuery = (project: Project, node: ts.TypeQueryNode): Origin | undefined => {
  const { ts } = project;
  const declaration = symbolAt(project, node.exprName)?.valueDeclaration;
  const isAnnotated = declaration && (ts.isVariableDeclaration(declaration) || ts.isPropertySignature(declaration));
  return isAnnotated && declaration.type && isClosed(project, declaration.type)
    ? declaredBy(project, declaration, EMPTY_SCOPE)
    : undefined;
};

const evaluateForm = (project: Project, node: ts.TypeNode, scope: Scope): Origin | undefined => {
  const { ts, checker } = project;
  const inner = (child: ts.TypeNode) => evaluate(project, child, scope);
  if (ts.isTypeReferenceNode(node)) return evaluateReference(project, node, node.typeName, scope);
  if (ts.isExpressionWithTypeArguments(node)) return evaluateReference(project, node, node.expression, scope);
  if (ts.isImportTypeNode(node) && node.qualifier && !node.isTypeOf)
    return evaluateReference(project, node, node.qualifier, scope);
  if (ts.isParenthesizedTypeNode(node)) return inner(node.type);
  if (ts.isUnionTypeNode(node)) return unionOrigin(project, node.types.map(inner));
  if (ts.isIntersectionTypeNode(node)) return intersection(project, node.types.map(inner));
  if (ts.isArrayTypeNode(node)) return listOrigin(project, inner(node.elementType));
  if (ts.isTupleTypeNode(node)) return evaluateTuple(project, node, scope);
  if (ts.isMappedTypeNode(node)) return evaluateMapped(project, node, scope);
  if (ts.isConditionalTypeNode(node)) return evaluateConditional(project, node, scope);
  if (ts.isIndexedAccessTypeNode(node)) return indexedBy(project, inner(node.objectType), inner(node.indexType));
  if (ts.isTemplateLiteralTypeNode(node)) return evaluateTemplate(project, node, inner);
  if (ts.isThisTypeNode(node))
    return scope.bindings.get(THIS) ?? opaque(project, [...scope.lost, ts.findAncestor(node, ts.isStatement) ?? node]);
  if (ts.isTypeQueryNode(node)) return evaluateQuery(project, node);
  if (ts.isTypeOperatorNode(node)) {
    return node.operator === ts.SyntaxKind.KeyOfKeyword ? keysOrigin(project, inner(node.type)) : inner(node.type);
  }
  if (ts.isTypeLiteralNode(node)) {
    const type = checker.getTypeFromTypeNode(node);
    return node.members.length > 0 ? objectOrigin(project, type.symbol, scope) : leaf(project, type);
  }
  const isPrimitive = ts.isLiteralTypeNode(node) || ts.isToken(node);
  return isPrimitive ? leaf(project, checker.getTypeFromTypeNode(node)) : undefined;
};

/** Whether a comment with our tags stands right before a type, as in `Array</** @minimum 1 *\/ number>`. */
const hasOwnNote = (project: Project, node: ts.TypeNode): boolean =>
  node.pos !== node.parent.pos &&
  node.getStart() - node.pos > 4 &&
  docOf(project, node).tags.some(({ name }) => isOwnTag(name));

export const evaluate = (project: Project, node: ts.TypeNode, outer: Scope): Origin => {
  const scope = narrowed(project, node, outer);
  const type = scope === EMPTY_SCOPE ? project.checker.getTypeAtLocation(node) : undefined;
  const origin = withType(evaluateForm(project, node, scope) ?? opaque(project, scopeRoots(node, scope), type), type);
  return hasOwnNote(project, node) ? withNotes(project, [{ declaration: node }], origin) : origin;
};
