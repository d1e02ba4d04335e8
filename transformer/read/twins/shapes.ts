import type ts from "typescript";
import {
  constituentsOf,
  isOptional,
  isStructure,
  isSymbolKey,
  itemTypesOf,
  partsOf,
  type Side,
  withoutUndefined,
} from "../type-parts.js";
import { BRAND_SIGN, MARKS_FILE, readBrandKey } from "./styles.js";
import type { Twin } from "./twins.js";

// Types from two checkers share no objects, so they are compared by their shapes, without the marks.

/** One member of a union, taken apart into its marks and the rest. */
export interface Unmarked {
  readonly type: ts.Type;
  /** The innermost first. */
  readonly marks: readonly number[];
  /** The marks of the lists that it is an item of. */
  readonly listMarks: readonly number[];
  /** Set if it is nothing but a mark that stands beside the other members. */
  readonly sibling?: number;
  /** Equal for equal primitives, for objects with the same keys, and for lists with as many positions. */
  readonly signature: string;
  /** Its parts, other than marks. */
  readonly parts: readonly ts.Type[];
}

const markDeclarationOf = (type: ts.Type): ts.Node | undefined =>
  type.getSymbol()?.declarations?.find((node) => node.getSourceFile().fileName === MARKS_FILE);

/** A subtype mark is a template with one branded placeholder. */
const openParts = (side: Side, type: ts.Type): readonly ts.Type[] =>
  partsOf(type).flatMap((part) => {
    const { texts, types: [placeholder, ...others] = [] } = part as ts.TemplateLiteralType;
    const isMark =
      texts?.join("") === "" && others.length === 0 && partsOf(placeholder as ts.Type).some(markDeclarationOf);
    return isMark ? openParts(side, placeholder as ts.Type) : part;
  });

const membersOf = ({ checker }: Side, type: ts.Type): ts.Symbol[] =>
  checker.getPropertiesOfType(type).filter((member) => !isSymbolKey(member) && !member.name.includes(BRAND_SIGN));

const signatureOf = (side: Side, type: ts.Type, parts: readonly ts.Type[]): string => {
  if (isStructure(side, type)) {
    const items = itemTypesOf(side, type);
    return items
      ? `[${items.length}]`
      : `{${JSON.stringify(
          membersOf(side, type)
            .map(({ name }) => name)
            .sort(),
        )}}`;
  }
  const textOf = (part: ts.Type) =>
    part.isLiteral() ? `=${typeof part.value} ${part.value}` : side.checker.typeToString(part);
  const texts = parts.map(textOf).filter((text) => text !== "number");
  const isNumber = partsOf(type).some(
    (part) => part.flags & side.ts.TypeFlags.Number || (part.flags & side.ts.TypeFlags.Enum && markDeclarationOf(part)),
  );
  return [...new Set([...texts, ...(isNumber ? ["number"] : [])])].sort().join(" & ");
};

const known = new WeakMap<ts.Type, Unmarked>();

/** A twin's type, taken apart into its marks and the rest. */
export const unmark = (side: Side, type: ts.Type): Unmarked => {
  if (known.has(type)) return known.get(type) as Unmarked;
  const { ts, checker } = side;
  const all = openParts(side, type);
  const brands = all
    .flatMap((part) => (part.flags & ts.TypeFlags.Object ? checker.getPropertiesOfType(part) : []))
    .flatMap(({ name }) => readBrandKey(name) ?? []);
  const enums = all
    .flatMap((part) => (part.flags & ts.TypeFlags.Enum && markDeclarationOf(part)) || [])
    .map((node) => {
      const names = [node.parent.parent, node.parent.parent.parent.parent].map(
        (holder) => (holder as ts.ModuleDeclaration).name.text,
      );
      const role = names[0]?.startsWith("m") ? "own" : names[0];
      return { id: Number(names[Number(role !== "own")]?.slice(1)), role };
    });
  const marks = [...enums, ...brands.map(({ id, isOnItem }) => ({ id, role: isOnItem ? "item" : "own" }))];
  const idsOf = (wanted: string) => marks.flatMap(({ id, role }) => (role === wanted ? id : []));
  const parts = all.filter((part) => !markDeclarationOf(part));
  const unmarked = {
    type,
    marks: idsOf("own"),
    listMarks: idsOf("item"),
    sibling: idsOf("sibling")[0],
    signature: signatureOf(side, type, parts),
    parts,
  };
  known.set(type, unmarked);
  return unmarked;
};

/** The signatures within a type, to some depth, each with its path. */
const featuresOf = (side: Side, type: ts.Type, depth: number): string[] => {
  const { checker } = side;
  if (depth === 0 || !isStructure(side, type)) return [];
  const children =
    itemTypesOf(side, type)?.map((item, index) => [index, item] as const) ??
    membersOf(side, type).map(
      (member) => [`${member.name}${isOptional(side, member) ? "?" : ""}`, checker.getTypeOfSymbol(member)] as const,
    );
  return children.flatMap(([key, child]) =>
    withoutUndefined(side, constituentsOf(side, child))
      .filter((member) => unmark(side, member).sibling === undefined)
      .flatMap((member) => [unmark(side, member).signature, ...featuresOf(side, member, depth - 1)])
      .map((feature) => `${key} ${feature}`),
  );
};

const MOST_LEVELS_COMPARED = 4;

const knownFeatures = new WeakMap<ts.Type, Set<string>[]>();

const featureSet = (side: Side, type: ts.Type, depth: number): Set<string> => {
  const sets = knownFeatures.get(type) ?? [];
  knownFeatures.set(type, sets);
  sets[depth] ??= new Set(featuresOf(side, type, depth));
  return sets[depth];
};

const declarationsOf = (type: ts.Type): ts.Node[] =>
  partsOf(type).flatMap((part) => part.getSymbol()?.declarations?.[0] ?? []);

/** Which of the real types with its signature a twin's type stands for. Nothing if that cannot be told. */
export const counterpartOf = (
  real: Side,
  candidates: readonly ts.Type[],
  twin: Twin,
  type: ts.Type,
): ts.Type | undefined => {
  const nearest = (among: readonly ts.Type[], distanceTo: (candidate: ts.Type) => number): readonly ts.Type[] => {
    const distances = among.length > 1 ? among.map(distanceTo) : [0];
    const least = Math.min(...distances);
    return among.filter((_, index) => distances[index] === least);
  };
  let closest = nearest(
    candidates,
    (candidate) =>
      declarationsOf(candidate).filter((node) => !declarationsOf(type).includes(twin.nodeFor(node))).length,
  );
  for (let depth = 1; depth <= MOST_LEVELS_COMPARED; depth++) {
    closest = nearest(closest, (candidate) => {
      const [own, other] = [featureSet(real, candidate, depth), featureSet(twin, type, depth)];
      return own.size + other.size - 2 * [...own].filter((feature) => other.has(feature)).length;
    });
  }
  return closest.length === 1 ? closest[0] : undefined;
};
