import type ts from "typescript";
import { byPosition, type Project, partsOf } from "../project.js";
import { type Branch, branchesOf } from "./branches.js";
import { declaredBy, evaluate, inferredFrom, THIS, usesThis } from "./evaluate.js";
import { mappedIndexes, mappedKeys, mappedProperty } from "./mapped.js";
import {
  bind,
  intersection,
  leaf,
  type Origin,
  type OriginOf,
  objectOrigin,
  opaque,
  unionOrigin,
  withNotes,
  withType,
} from "./origin.js";
import { overriding } from "./overrides.js";

/** An index signature as it was written. */
export interface IndexOrigin {
  readonly key: Origin;
  readonly value: Origin;
}

/** The text of a literal type, as a key or a template holds it. */
export const literalText = ({ ts, checker }: Project, type: ts.Type | undefined): string | undefined => {
  if (type?.isStringLiteral() || type?.isNumberLiteral()) return `${type.value}`;
  const isWord = type && type.flags & (ts.TypeFlags.BooleanLiteral | ts.TypeFlags.Null | ts.TypeFlags.Undefined);
  return isWord ? checker.typeToString(type) : undefined;
};

/** `keyof T & string` is its literals; any other intersection stays as it is. */
export const keyType = (project: Project, { type, terminals }: Branch): ts.Type | undefined =>
  type ?? terminals.find((terminal) => literalText(project, terminal.type) !== undefined)?.type;

export const isSymbolKey = (property: ts.Symbol): boolean => (property.escapedName as string).startsWith("__@");

const basesOf = (project: Project, { symbol, scope }: OriginOf<"object">): Origin[] => {
  const { ts } = project;
  return (symbol.declarations ?? [])
    .flatMap((node) => (ts.isInterfaceDeclaration(node) || ts.isClassLike(node) ? (node.heritageClauses ?? []) : []))
    .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
    .flatMap(({ types }) => types.map((base) => evaluate(project, base, scope)));
};

/** The terminals that an interface or class extends. */
export const inherited = (project: Project, origin: OriginOf<"object">): Origin[] =>
  basesOf(project, origin).flatMap((base) => branchesOf(project, base).flatMap(({ terminals }) => terminals));

const ownProperties = ({ ts }: Project, symbol: ts.Symbol): ts.Symbol[] =>
  [...(symbol.members?.values() ?? [])].filter(({ flags }) => flags & ts.SymbolFlags.ClassMember);

/** Picks the trail up again where the checker's type names its own declaration. */
export const anchored = (project: Project, origin: Origin, type: ts.Type | undefined): Origin[] => {
  const { ts } = project;
  if (origin.form !== "opaque" || !type) return [origin];
  return partsOf(type).map((part) => {
    const declarations = part.flags & ts.TypeFlags.Object ? (part.getSymbol()?.declarations ?? []) : [];
    const isInstance =
      ((part as ts.ObjectType).objectFlags & (ts.ObjectFlags.ClassOrInterface | ts.ObjectFlags.Reference)) !== 0;
    const isDeclared = declarations.some(
      (node) => ts.isTypeLiteralNode(node) || (isInstance && (ts.isInterfaceDeclaration(node) || ts.isClassLike(node))),
    );
    if (!isDeclared || project.checker.isArrayType(part)) return opaque(project, origin.roots, part);
    const isGeneric =
      (part as ts.ObjectType).objectFlags & ts.ObjectFlags.Instantiated ||
      (part as ts.TypeReference).typeArguments?.length;
    const scope = { bindings: new Map(), lost: isGeneric ? origin.roots : [] };
    return withType(objectOrigin(project, part.symbol, scope), part);
  });
};

const namesInOrder = ({ checker }: Project, type: ts.Type): string[] =>
  checker
    .getPropertiesOfType(type)
    .filter((property) => !isSymbolKey(property))
    .sort((a, b) => byPosition(a.declarations?.[0], b.declarations?.[0]) || (a.name < b.name ? -1 : 1))
    .map(({ name }) => name);

/** The names of a terminal's members in written order, those of its bases first. */
const terminalKeys = (project: Project, origin: Origin): string[] | undefined => {
  if (origin.form === "object") {
    const own = ownProperties(project, origin.symbol).filter((property) => !isSymbolKey(property));
    const bases = keysOf(project, inherited(project, origin));
    // A member with a computed name is known only to the checker.
    const declared = namesInOrder(project, project.checker.getDeclaredTypeOfSymbol(origin.symbol));
    return bases && [...bases, ...own.map(({ name }) => name), ...declared];
  }
  if (origin.form === "leaf") return [];
  const written = origin.form === "mapped" ? mappedKeys(project, origin)?.map(({ name }) => name) : undefined;
  return written ?? (origin.type && namesInOrder(project, origin.type));
};

export const keysOf = (project: Project, terminals: readonly Origin[]): string[] | undefined => {
  const lists = terminals.map((terminal) => terminalKeys(project, terminal));
  return lists.includes(undefined) ? undefined : [...new Set(lists.flat() as string[])];
};

/** The names of a type's members: in written order as far as it is known, and then by declaration. */
export const orderedKeys = (project: Project, type: ts.Type, terminals: readonly Origin[]): string[] => {
  const written = terminals.flatMap((terminal) => terminalKeys(project, terminal) ?? []);
  const names = new Set(namesInOrder(project, type));
  return [...new Set([...written.filter((name) => names.has(name)), ...names])];
};

const objectProperty = (
  project: Project,
  origin: OriginOf<"object">,
  name: string,
  whole: readonly Origin[],
): Origin | undefined => {
  const { ts, checker } = project;
  const own = origin.symbol.declarations ?? [];
  const declared = own.some(ts.isTypeLiteralNode)
    ? checker.getTypeAtLocation(own[0] as ts.Node)
    : checker.getDeclaredTypeOfSymbol(origin.symbol);
  const isOwn = (node: ts.Node) =>
    own.includes((ts.isParameter(node) ? node.parent.parent : node.parent) as ts.Declaration);
  const declarations = (checker.getPropertyOfType(declared, name)?.declarations ?? []).filter(isOwn);
  const fromBases = propertyOf(project, inherited(project, origin), name, whole);
  if (declarations.length === 0) return fromBases;

  const written = declarations.map((node) => {
    const scope = usesThis(project, node) ? bind(origin.scope, THIS, intersection(project, whole)) : origin.scope;
    const given = ts.isSetAccessor(node) && node.parameters[0];
    return given
      ? withNotes(project, [{ declaration: node, partial: true }], declaredBy(project, given, scope))
      : declaredBy(project, node, scope);
  });
  const member = intersection(project, written);
  return fromBases ? overriding(project, member, fromBases, declarations) : member;
};

/** A member of a type whose form could not be followed, from the declaration that the checker gives. */
const opaqueProperty = (project: Project, { type, roots }: Origin, name: string): Origin | undefined => {
  const { ts, checker } = project;
  if (!type) return opaque(project, roots);
  const property = checker.getPropertyOfType(type, name);
  if (!property) return undefined;
  const unknown = opaque(project, roots, checker.getTypeOfSymbol(property));
  const declaration = property.declarations?.[0];
  if (!declaration) return unknown;
  // A mapped member keeps its source's declaration, even where it no longer has its type.
  const mapped = type.getSymbol()?.declarations?.find(ts.isMappedTypeNode);
  if (
    mapped &&
    !(mapped.type && ts.isIndexedAccessTypeNode(mapped.type) && ts.isTypeReferenceNode(mapped.type.objectType))
  ) {
    return unknown;
  }
  if (ts.isEnumMember(declaration)) return leaf(project, checker.getTypeAtLocation(declaration));
  const isWritten = (ts.isPropertySignature(declaration) || ts.isPropertyDeclaration(declaration)) && declaration.type;
  if (!isWritten)
    return withNotes(
      project,
      [{ declaration }],
      opaque(project, mapped ? roots : [inferredFrom(declaration)], unknown.type),
    );
  const isDirect = !mapped && property === checker.getSymbolAtLocation(declaration.name);
  return isDirect || !mapped
    ? declaredBy(project, declaration, { bindings: new Map(), lost: roots })
    : withNotes(project, [{ declaration, partial: true }], unknown);
};

const terminalProperty = (
  project: Project,
  origin: Origin,
  name: string,
  whole: readonly Origin[],
): Origin | undefined => {
  switch (origin.form) {
    case "object":
      return objectProperty(project, origin, name, whole);
    case "mapped":
      return mappedProperty(project, origin, name);
    case "tuple": {
      const isFixed = !origin.elements.some(({ rest }) => rest);
      if (name !== "length") return origin.elements[Number(name)]?.origin;
      return isFixed ? leaf(project, project.checker.getNumberLiteralType(origin.elements.length)) : undefined;
    }
    case "list":
      return name === "length" ? leaf(project, project.checker.getNumberType()) : origin.item;
    case "opaque": {
      const [first, ...others] = anchored(project, origin, origin.type);
      return first?.form === "opaque" && others.length === 0
        ? opaqueProperty(project, first, name)
        : propertyOf(project, [first as Origin, ...others], name);
    }
    default:
      return undefined;
  }
};

/** The member `name` of an intersection of terminals. `whole` is what `this` means in it. */
export const propertyOf = (
  project: Project,
  terminals: readonly Origin[],
  name: string,
  whole = terminals,
): Origin | undefined => {
  const found = terminals.flatMap((terminal) => terminalProperty(project, terminal, name, whole) ?? []);
  return found.length > 0 ? intersection(project, found) : undefined;
};

export const indexesOf = (project: Project, terminals: readonly Origin[]): IndexOrigin[] =>
  terminals.flatMap((origin): IndexOrigin[] => {
    const { ts, checker } = project;
    if (origin.form === "mapped") return mappedIndexes(project, origin);
    if (origin.form === "opaque") {
      const infos = origin.type ? checker.getIndexInfosOfType(origin.type) : [];
      return infos.map(({ keyType, type }) => ({
        key: opaque(project, origin.roots, keyType),
        value: opaque(project, origin.roots, type),
      }));
    }
    if (origin.form !== "object") return [];
    const own = (origin.symbol.declarations ?? [])
      .flatMap((node): readonly ts.Node[] => (node as ts.InterfaceDeclaration).members ?? [])
      .filter(ts.isIndexSignatureDeclaration)
      .flatMap((node) =>
        node.parameters.map((key) => ({
          key: declaredBy(project, key, origin.scope),
          value: declaredBy(project, node, origin.scope),
        })),
      );
    return [...indexesOf(project, inherited(project, origin)), ...own];
  });

/** The items of an array or a tuple. */
export const itemsOf = (project: Project, origin: Origin): Origin[] => {
  const { checker } = project;
  if (origin.form === "list") return [origin.item];
  if (origin.form === "tuple") return origin.elements.map((element) => element.origin);
  if (origin.form === "object") return inherited(project, origin).flatMap((base) => itemsOf(project, base));
  if (
    origin.form !== "opaque" ||
    !origin.type ||
    !(checker.isTupleType(origin.type) || checker.isArrayType(origin.type))
  )
    return [];
  return checker
    .getTypeArguments(origin.type as ts.TypeReference)
    .map((type) =>
      literalText(project, type) === undefined ? opaque(project, origin.roots, type) : leaf(project, type),
    );
};

/** `keyof origin`, where its keys are known. */
export const keysOrigin = (project: Project, origin: Origin): Origin | undefined => {
  const { checker } = project;
  const branches = branchesOf(project, origin);
  const lists = branches.map(({ terminals }) =>
    terminals.some(({ form }) => form === "list" || form === "tuple") ? undefined : keysOf(project, terminals),
  );
  const [first] = lists;
  if (!first || lists.includes(undefined)) return undefined;
  const indexes = branches.flatMap(({ terminals }) => indexesOf(project, terminals));
  if (indexes.length > 0 && branches.length > 1) return undefined;
  const shared = first.filter((name) => lists.every((list) => list?.includes(name)));
  // `{ 1: T }` and `{ "1": T }` have different keys, which only the checker tells apart.
  if (shared.some((name) => `${Number(name)}` === name) && !origin.type) return undefined;
  const literalOf = (name: string): ts.Type => {
    const declaration = origin.type && checker.getPropertyOfType(origin.type, name)?.valueDeclaration;
    const written = (declaration as ts.NamedDeclaration | undefined)?.name;
    return written && project.ts.isNumericLiteral(written)
      ? checker.getNumberLiteralType(Number(name))
      : checker.getStringLiteralType(name);
  };
  return unionOrigin(project, [
    ...shared.map((name) => leaf(project, literalOf(name))),
    ...indexes.map(({ key }) => key),
  ]);
};

const indexedBranch = (project: Project, { terminals }: Branch, key: Branch): Origin[] => {
  const name = literalText(project, key.type);
  const property = name === undefined ? undefined : propertyOf(project, terminals, name);
  if (property) return [property];
  if (!key.type) return [];
  const keyType = key.type;
  const items = terminals.flatMap((terminal) => itemsOf(project, terminal));
  if (items.length > 0) return items;
  const values = indexesOf(project, terminals)
    .filter(
      (index) =>
        !index.key.type ||
        !(index.key.type.flags & project.ts.TypeFlags.Number) ||
        keyType.flags & project.ts.TypeFlags.NumberLike,
    )
    .map(({ value }) => value);
  return values.length > 0 ? [intersection(project, values)] : [];
};

/** `object[index]`, where each member that it names can be found. */
export const indexedBy = (project: Project, object: Origin, index: Origin): Origin | undefined => {
  const keys = branchesOf(project, index);
  const found = branchesOf(project, object).flatMap((branch) => keys.map((key) => indexedBranch(project, branch, key)));
  return found.some(({ length }) => length === 0) ? undefined : unionOrigin(project, found.flat());
};
