import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { idOf, type Project, symbolAt, typesealName } from "../project.js";
import { isTagged } from "../tags/tagged.js";
import {
  annotationOf,
  constituentsOf,
  isStructure,
  plainDeclarationOf,
  referencedName,
  withoutUndefined,
} from "../type-parts.js";
import { readArray } from "./arrays.js";
import { keyOf, readComputed } from "./computed.js";
import { applyDeclaration } from "./declarations.js";
import { withDefault } from "./defaults.js";
import { define } from "./definitions.js";
import { definitionName, isNameable } from "./names.js";
import { describe } from "./notes.js";
import { isAnnotatedAs, placeOfNode } from "./place.js";
import { underPolicy, unionUnderPolicy } from "./policy.js";
import type { Reader } from "./reader.js";
import { isTransformed } from "./transforms.js";
import { refuseUnresolvedNames } from "./unknown-types.js";

// Most types are written out: unions, lists, and names that stand for such. Their syntax leads straight to their tags,
// so they need no twin. Every other form is left to the checker.

/** The nodes of a list's items, if it is written out with no other list spread into it. */
const itemNodesOf = (project: Project, node: ts.TypeNode, type: ts.Type): readonly ts.Node[] | undefined => {
  const { ts, checker } = project;
  if (ts.isArrayTypeNode(node)) return [node.elementType];
  if (ts.isTypeReferenceNode(node))
    return checker.isArrayType(type) && symbolAt(project, node.typeName) === type.symbol
      ? node.typeArguments
      : undefined;
  if (!ts.isTupleTypeNode(node) || !checker.isTupleType(type)) return undefined;
  const items = node.elements.map((element) => {
    if (!ts.isRestTypeNode(element) && !(element as ts.NamedTupleMember).dotDotDotToken) return element;
    const list = (element as ts.RestTypeNode).type;
    return ts.isArrayTypeNode(list) && !isTagged(project, element) ? list.elementType : undefined;
  });
  return items.every((item) => item !== undefined) ? items : undefined;
};

/** The member that `User["email"]` names. */
const indexedMember = ({ ts, checker }: Project, node: ts.TypeNode): ts.Node[] => {
  if (!ts.isIndexedAccessTypeNode(node)) return [];
  const [holder, key] = [checker.getTypeAtLocation(node.objectType), checker.getTypeAtLocation(node.indexType)];
  return (key.isStringLiteral() && checker.getPropertyOfType(holder, key.value)?.declarations) || [];
};

const readForm = (reader: Reader, node: ts.TypeNode): Model => {
  const { project } = reader;
  const { ts, checker } = project;
  if (
    ts.isParenthesizedTypeNode(node) ||
    (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword)
  )
    return readWritten(reader, node.type);
  const place = placeOfNode(project, node);
  const hasValues = (member: ts.Node) =>
    withoutUndefined(project, constituentsOf(project, checker.getTypeAtLocation(member))).some(
      ({ flags }) => !(flags & ts.TypeFlags.Never),
    );
  if (ts.isUnionTypeNode(node) && hasValues(node))
    return unionUnderPolicy(
      reader,
      node.types.filter(hasValues).map((member) => readWritten(reader, member)),
    );

  const [type] = place.types as [ts.Type];
  const items = itemNodesOf(project, node, type);
  if (items) return underPolicy(reader, type, () => readArray(reader, type, { ...place, items }));

  const name = ts.isTypeQueryNode(node) ? undefined : referencedName(project, node);
  const symbol = name && symbolAt(project, name);
  const [defaulted, fallback] =
    (typesealName(project, symbol) === "Default" && (node as ts.TypeReferenceNode).typeArguments) || [];
  if (defaulted && fallback)
    return withDefault(project, checker.getTypeAtLocation(fallback), readWritten(reader, defaulted));
  const named = symbol?.declarations?.find((own) => ts.isTypeAliasDeclaration(own) || ts.isEnumDeclaration(own));
  if (
    named &&
    (ts.isEnumDeclaration(named) ||
      (!(named as ts.TypeAliasDeclaration).typeParameters && isAnnotatedAs(project, named, place)))
  )
    return readWritten(reader, named);
  const isPlain =
    (ts.isTypeLiteralNode(node) || symbol === type.getSymbol()) &&
    plainDeclarationOf(project, type) &&
    (symbol || ts.isTypeLiteralNode(node));
  if (isPlain || ts.isToken(node) || ts.isLiteralTypeNode(node))
    return readComputed(reader, { ...place, isUntagged: true });

  refuseUnresolvedNames(project, node);
  const members = indexedMember(project, node);
  const [member] = members;
  // The member of a type that is written out needs no twin to show where it comes from.
  const holder =
    member && plainDeclarationOf(project, checker.getTypeAtLocation((node as ts.IndexedAccessTypeNode).objectType));
  if (holder && members.length === 1 && member.parent === holder && isAnnotatedAs(project, member, place))
    return reader.read({ ...place, written: member }, "");
  const computed = { ...place, candidates: members, context: [...members, node] };
  const namesItself = place.types.length === 1 && isStructure(project, type) && type.aliasSymbol === symbol;
  if (!isNameable(project, named) || namesItself) return reader.read(computed, "");
  const given = ((node as ts.NodeWithTypeArguments).typeArguments ?? []).map((argument) =>
    placeOfNode(project, argument),
  );
  const identity = {
    key: `${idOf(named)} ${keyOf(place)}`,
    symbol: named,
    name: () => definitionName(reader, named, given),
  };
  return define(reader, identity, () => describe(reader, named, reader.read(computed, "")));
};

/** The type of a declaration or a type node that has no type parameter in it, with its tags. */
export const readWritten = (reader: Reader, node: ts.Node): Model => {
  const { project } = reader;
  const { ts } = project;
  const annotation = annotationOf(project, node);
  const bareReader = isTagged(project, node) && isTransformed(project, node) ? reader.ofResults() : reader;
  if (annotation === node) {
    const model = readForm(bareReader, annotation);
    return isTagged(project, node) ? applyDeclaration(reader, node, model) : model;
  }
  const read = () =>
    applyDeclaration(
      reader,
      node,
      annotation
        ? readWritten(bareReader, annotation)
        : readComputed(reader, { ...placeOfNode(project, node), isUntagged: true }),
    );
  const isNamed = (ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) && isNameable(project, node);
  return isNamed
    ? define(reader, { key: `${idOf(node)}`, symbol: node, name: () => definitionName(reader, node) }, read)
    : read();
};
