import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { idOf, type Project } from "../project.js";
import { Refusal } from "../refusal.js";
import { markingOf } from "../twins/marks.js";
import { type Variant, variantsOf } from "../twins/variants.js";
import { isStructure, itemTypesOf, plainDeclarationOf, withoutUndefined } from "../type-parts.js";
import { readArray } from "./arrays.js";
import { decisionMark, readDecision } from "./decisions.js";
import { applyListMarks, applyMarks } from "./declarations.js";
import { withDefaultMark } from "./defaults.js";
import { define } from "./definitions.js";
import { refuseLostTags } from "./lost-tags.js";
import { definitionName, isNameable, nameOfLoop } from "./names.js";
import { nodeOf } from "./nodes.js";
import { describe } from "./notes.js";
import { applyObjectTags } from "./object-tags.js";
import { readObject } from "./objects.js";
import { inWrittenOrder } from "./order.js";
import { isShownAs, type Place, placeOfNode, placeWithin } from "./place.js";
import { underPolicy, unionUnderPolicy } from "./policy.js";
import type { Reader } from "./reader.js";
import { isImpossible, readPrimitive } from "./scalars.js";
import { instanceNode, isInstanceType, isTransformed } from "./transforms.js";
import { applyTypiaTags } from "./typia.js";
import { refuseAbstract, refuseUnresolvedNames } from "./unknown-types.js";

// Reads a type as the checker gives it. The twins say which tags it has.

/** Equal for places that have one type in the real program and in each twin. */
export const keyOf = (place: Place): string =>
  [place.types, ...(place.isUntagged ? [] : place.witnesses().map(({ types }) => types))]
    .map((types) => types.map(idOf))
    .join(" ");

/** The declaration that an object or a list goes by, and its type arguments. */
const namingOf = (project: Project, type: ts.Type, place: Place): [ts.Node, Place[]] | [] => {
  const { ts, checker } = project;
  const alias = type.aliasSymbol?.declarations?.find(ts.isTypeAliasDeclaration);
  const declaration = alias?.typeParameters
    ? alias
    : type.getSymbol()?.declarations?.find((node) => ts.isInterfaceDeclaration(node) || ts.isClassLike(node));
  if (!isNameable(project, declaration)) return [];
  const given = ((declaration as ts.InterfaceDeclaration).typeParameters ?? []).map((_, index) =>
    placeWithin(project, place, (side, own) => {
      const isReference =
        own.flags & ts.TypeFlags.Object && (own as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
      return [
        declaration === alias
          ? own.aliasTypeArguments?.[index]
          : isReference
            ? side.checker.getTypeArguments(own as ts.TypeReference)[index]
            : undefined,
      ];
    }),
  );
  return checker.isArrayType(type) && declaration !== alias ? [] : [declaration, given];
};

const readStructure = (reader: Reader, type: ts.Type, given: Place): Model => {
  const { project } = reader;
  const plain = plainDeclarationOf(project, type);
  // Its members say all there is to say of a type that is not generic, however it was reached.
  const place = plain ? { ...placeOfNode(project, plain), types: [type] } : given;
  const [declaration, typeArguments] = namingOf(project, type, place);
  const identity = {
    key: plain ? `${idOf(type)}` : keyOf(place),
    symbol: project.checker.isArrayType(type) ? undefined : type.getSymbol(),
    name: declaration && (() => definitionName(reader, declaration, typeArguments)),
    nameOfLoop: () => nameOfLoop(reader, type),
  };
  return define(reader, identity, () => {
    if (declaration) refuseUnresolvedNames(project, declaration);
    if (itemTypesOf(project, type)) return describeAll(reader, declaration, readArray(reader, type, place));
    const readPlain = () => applyObjectTags(reader, type, place, readObject(reader, type, place));
    return describeAll(
      reader,
      declaration,
      decisionMark(project, type) ? readDecision(reader, type, place, readPlain) : readPlain(),
    );
  });
};

/** An interface may be declared several times. The first that has a text describes it. */
const describeAll = (reader: Reader, declaration: ts.Node | undefined, model: Model): Model => {
  const { name } = (declaration ?? {}) as ts.NamedDeclaration;
  const all = (name && reader.project.checker.getSymbolAtLocation(name)?.declarations) || [];
  return all.reduceRight((described, node) => describe(reader, node, described), model);
};

/** The alias that a union or an object type was declared as, unless it is being read from within that alias. */
export const aliasOf = ({ ts }: Project, type: ts.Type, { context }: Place): ts.Node[] =>
  (type.aliasSymbol?.declarations ?? []).filter(
    (alias) =>
      ts.isTypeAliasDeclaration(alias) &&
      !alias.typeParameters &&
      !ts.findAncestor(context.at(-1), (node) => node === alias),
  );

const readVariant = (reader: Reader, holder: Place, variant: Variant): Model => {
  const { project } = reader;
  const { type, witnesses } = variant;
  const place = { ...holder, types: [type], witnesses: () => witnesses, candidates: undefined };
  refuseAbstract(project, type);
  if (type.flags & project.ts.TypeFlags.Unknown) return nodeOf({ kind: "json", scope: "any" }, { exact: true });
  if (!holder.isUntagged) refuseLostTags(project, holder, variant);
  let model: Model;
  if (reader.readsResults && isInstanceType(project, type)) model = instanceNode(reader, type);
  else if (isStructure(project, type)) model = readStructure(reader, type, place);
  else {
    const primitive = applyListMarks(reader, variant, readPrimitive(reader, type));
    const isDecision = primitive.kind === "num" && type.isIntersection() && decisionMark(project, type);
    model = isDecision ? readDecision(reader, type, place, () => primitive) : primitive;
  }
  return applyTypiaTags(reader, type, holder.context[0], model);
};

/** The members of a place's union, each with the tags that its marks stand for. */
export const readComputed = (reader: Reader, place: Place): Model => {
  const { project } = reader;
  const present = withoutUndefined(project, place.types);
  const found = variantsOf(project, present, place.isUntagged ? [] : place.witnesses());
  const possible = found.filter(({ type }) => !isImpossible(project, type, present));
  if (possible.length === 0) {
    return underPolicy(reader, present[0] as ts.Type, () => {
      const reason = `no value is both a primitive and an object, as ${project.checker.typeToString(present[0] as ts.Type)} asks`;
      throw new Refusal(reason, "For a brand, use a symbol, a name such as __brand or a literal type");
    });
  }
  const variants = inWrittenOrder(
    project,
    possible.map((variant) => ({ ...variant, declaration: variant.marks[0]?.declaration })),
    place.context,
  );
  // A mark that every member has was put on the whole union.
  const marked = variants.filter(({ type }) => !(type.flags & project.ts.TypeFlags.Null));
  const shared = (marked[0]?.marks ?? []).filter((mark) => marked.every(({ marks }) => marks.includes(mark)));
  const members = variants.map((variant) => {
    const single = { ...place, types: [variant.type], witnesses: () => variant.witnesses };
    const alias =
      present.length > 1 &&
      isStructure(project, variant.type) &&
      aliasOf(project, variant.type, place).find((node) => isShownAs(project, node, single));
    const own = variant.marks.some((mark) => isTransformed(project, mark.declaration)) ? reader.ofResults() : reader;
    const model = alias
      ? own.read({ ...single, written: alias }, "")
      : underPolicy(own, variant.type, () => readVariant(own, place, variant));
    const isApplied = (mark: Variant["marks"][number]) =>
      shared.includes(mark) || mark.declaration === alias || (variant.type.flags & project.ts.TypeFlags.Null) !== 0;
    return applyMarks(
      reader,
      variant.marks.filter((mark) => !isApplied(mark)),
      model,
      [variant.type],
    );
  });
  const union = withDefaultMark(project, present, unionUnderPolicy(reader, members));
  return applyMarks(reader, shared, union, present);
};

/** The type arguments of the syntax that a place was computed from, if just one of them is of its type. */
export const argumentShownAs = (project: Project, place: Place): ts.Node | undefined => {
  const { ts } = project;
  const { marks } = markingOf(project, undefined);
  const leaves = (node: ts.Node): readonly ts.Node[] =>
    (node as ts.NodeWithTypeArguments).typeArguments?.flatMap((inner) =>
      ts.isTypeReferenceNode(inner) && inner.typeArguments ? leaves(inner) : inner,
    ) ?? [];
  const [first, ...others] = place.context
    .flatMap(leaves)
    .filter((node) => !marks.has(2 * idOf(node)) && isShownAs(project, node, place));
  return others.every((node) => node.getText() === first?.getText()) ? first : undefined;
};
