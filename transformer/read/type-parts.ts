import type ts from "typescript";
import type { Project } from "./project.js";

// What a type is made of, as the checker gives it.

/** The real program, or a twin of it. */
export type Side = Pick<Project, "ts" | "checker">;

/** The members of a union. `NoInfer<T>` counts as `T`, and `{ kind: "a" } & { kind: "b" }` as `never`. */
export const constituentsOf = (side: Side, type: ts.Type): readonly ts.Type[] => {
  if (!constituents.has(type)) constituents.set(type, findConstituents(side, type));
  return constituents.get(type) as readonly ts.Type[];
};

const constituents = new WeakMap<ts.Type, readonly ts.Type[]>();

const findConstituents = (side: Side, type: ts.Type): readonly ts.Type[] => {
  const { ts, checker } = side;
  const members = (type.isUnion() ? type.types : [type]).flatMap((member) => {
    if (member.flags & ts.TypeFlags.Substitution) return constituentsOf(side, (member as ts.SubstitutionType).baseType);
    return member.isIntersection() && checker.isTypeAssignableTo(member, checker.getNeverType()) ? [] : member;
  });
  return members.length > 0 ? members : [checker.getNeverType()];
};

/** The parts of an intersection, or any other type alone. */
export const partsOf = (type: ts.Type): readonly ts.Type[] => (type.isIntersection() ? type.types : [type]);

/** The members of a union that are values. */
export const withoutUndefined = ({ ts }: Side, types: readonly ts.Type[]): readonly ts.Type[] =>
  types.filter(({ flags }) => !(flags & ts.TypeFlags.VoidLike));

/** Whether two unions have the very same members, apart from `undefined`. */
export const haveSameMembers = (side: Side, first: readonly ts.Type[], second: readonly ts.Type[]): boolean => {
  const [own, other] = [withoutUndefined(side, first), new Set(withoutUndefined(side, second))];
  return own.length === other.size && own.every((type) => other.has(type));
};

/** The checker stands in for what it could not resolve with an `any` of its own. */
export const isUnresolved = ({ ts, checker }: Side, type: ts.Type): boolean =>
  (type.flags & ts.TypeFlags.Any) !== 0 &&
  type !== checker.getAnyType() &&
  /error|unresolved/.test((type as { intrinsicName?: string }).intrinsicName ?? "");

/** Whether a type is a primitive or a literal. */
export const isPrimitive = ({ ts }: Side, type: ts.Type): boolean => {
  const { StringLike, NumberLike, BooleanLike, BigIntLike, ESSymbolLike, EnumLike, Null } = ts.TypeFlags;
  return (type.flags & (StringLike | NumberLike | BooleanLike | BigIntLike | ESSymbolLike | EnumLike | Null)) !== 0;
};

/** An object or an array, and not a primitive with a brand. */
export const isStructure = (side: Side, type: ts.Type): boolean => {
  const { TypeFlags } = side.ts;
  return partsOf(type).every(({ flags }) => flags & (TypeFlags.Object | TypeFlags.NonPrimitive));
};

/** Whether a mapped type made a type. */
export const isMapped = ({ ts }: Side, type: ts.Type): boolean =>
  !!(type.flags & ts.TypeFlags.Object && (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped);

/** Whether a member's key is a symbol. */
export const isSymbolKey = (property: ts.Symbol): boolean => (property.escapedName as string).startsWith("__@");

/** A member that only marks a type: its key is a symbol, or a name such as `__brand`. */
export const isBrand = (property: ts.Symbol): boolean =>
  isSymbolKey(property) || /^_(?!id$)|brand$|^typia\.tag$/i.test(property.name);

/** Whether a member has a question mark. */
export const isOptional = ({ ts }: Side, property: ts.Symbol): boolean =>
  (property.flags & ts.SymbolFlags.Optional) !== 0;

/** The ways in which a value of a type can be called. */
export const signaturesOf = ({ ts, checker }: Side, type: ts.Type): ts.Signature[] =>
  [ts.SignatureKind.Call, ts.SignatureKind.Construct].flatMap((kind) => checker.getSignaturesOfType(type, kind));

/** The types that an object type gets its members from: the parts of an intersection, each after what it extends. */
export const lineageOf = (side: Side, type: ts.Type): ts.Type[] =>
  partsOf(type).flatMap((part) => {
    const { ts, checker } = side;
    const declared = (part as ts.TypeReference).target ?? part;
    const isExtendable =
      declared.flags & ts.TypeFlags.Object && (declared as ts.ObjectType).objectFlags & ts.ObjectFlags.ClassOrInterface;
    const bases = isExtendable ? checker.getBaseTypes(declared as ts.InterfaceType) : [];
    return [...bases.flatMap((base) => lineageOf(side, base)), part];
  });

/** The arrays and tuples that a type is, or that it extends. */
export const arraysBehind = (side: Side, type: ts.Type): ts.TypeReference[] =>
  (side.checker.isArrayType(type) || side.checker.isTupleType(type) ? [type] : lineageOf(side, type)).filter(
    (part) => side.checker.isArrayType(part) || side.checker.isTupleType(part),
  ) as ts.TypeReference[];

/** The type of each position of a tuple, or the one type of an array's items. Nothing for another type. */
export const itemTypesOf = (side: Side, type: ts.Type): readonly ts.Type[] | undefined => {
  const { ts, checker } = side;
  const arrays = arraysBehind(side, type);
  const tuple = arrays.find((array) => checker.isTupleType(array)) as ts.TupleTypeReference | undefined;
  if (tuple) return checker.getTypeArguments(tuple).slice(0, tuple.target.elementFlags.length);
  const index =
    arrays.length > 0 && checker.getIndexInfosOfType(type).find(({ keyType }) => keyType.flags & ts.TypeFlags.Number);
  return index ? [index.type] : undefined;
};

/** The type that a declaration is annotated with. The key of a mapped type stands for its member, and a type for itself. */
export const annotationOf = ({ ts }: Pick<Side, "ts">, node: ts.Node): ts.TypeNode | undefined => {
  const { type, parameters } = node as Partial<ts.SignatureDeclaration>;
  if (node.kind === ts.SyntaxKind.TypeParameter) return ts.isMappedTypeNode(node.parent) ? node.parent.type : undefined;
  if (node.kind === ts.SyntaxKind.SetAccessor) return parameters?.[0]?.type;
  const isElement = ts.isNamedTupleMember(node) || ts.isRestTypeNode(node) || ts.isOptionalTypeNode(node);
  if (isElement || ts.isGetAccessor(node) || ts.isIndexSignatureDeclaration(node)) return type;
  return ts.isTypeNode(node) ? node : parameters ? undefined : type;
};

/** The name that a type node refers to another declaration by. */
export const referencedName = ({ ts }: Pick<Side, "ts">, node: ts.Node): ts.Node | undefined => {
  if (ts.isTypeReferenceNode(node)) return node.typeName;
  if (ts.isExpressionWithTypeArguments(node)) return node.expression;
  return ts.isTypeQueryNode(node) ? node.exprName : ts.isImportTypeNode(node) ? node.qualifier : undefined;
};

/** The interface, class or type literal that an object type is, with nothing in place of any type parameter. */
export const plainDeclarationOf = ({ ts, checker }: Side, type: ts.Type): ts.Node | undefined =>
  type
    .getSymbol()
    ?.declarations?.find(
      (node) =>
        (ts.isTypeLiteralNode(node) ||
          ((ts.isInterfaceDeclaration(node) || ts.isClassDeclaration(node)) && !node.typeParameters)) &&
        checker.getTypeAtLocation(node) === type,
    );
