import type ts from "typescript";
import { annotate } from "../../runtime-min/derived.js";
import { absentType, jsonType } from "../../runtime-min/kinds/scalars.js";
import type { Model } from "../../runtime-min/model.js";
import { arrayBehind, readArray } from "./arrays.js";
import { docOf } from "./comments.js";
import { decisionMark, readDecision } from "./decisions.js";
import { define, definitionName, finishDefinitions, tooBig } from "./definitions.js";
import { applyNote, withoutDefault } from "./notes.js";
import { readObject } from "./objects.js";
import {
  byPosition,
  constituentsOf,
  idOf,
  isBuiltIn,
  isTypesealFile,
  isUnresolved,
  type Project,
  partsOf,
} from "./project.js";
import type { Reader } from "./reader.js";
import { Refusal } from "./refusal.js";
import { isPrimitive, readPrimitive } from "./scalars.js";
import { refuseStrippedTags } from "./stripped-comments.js";
import type { Subject } from "./tag-table.js";
import { branchesOf, branchOrigin } from "./trace/branches.js";
import { fits, isWider } from "./trace/fits.js";
import { anchored } from "./trace/members.js";
import { mergeRoots, type Origin, opaque } from "./trace/origin.js";
import { suspectsOf } from "./trace/suspects.js";
import { unionOf } from "./unions.js";

/** How often one type may be open with different origins before they are given up as endless. */
const MAX_REVISITS = 6;

const unchecked = (): Model => annotate(jsonType("any value"), { exact: true });

/** Reads one place in a type. A refusal learns its path here, and `"pass"` takes effect. */
export const underPolicy = (reader: Reader, step: string, read: () => Model): Model => {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.fatal && reader.policy === "pass" && step !== "") return unchecked();
    error.path = step + error.path;
    throw error;
  }
};

/** Where the trail ends, a tag that may belong here must be reported. */
const refuseLostTags = (project: Project, terminals: readonly Origin[], on: Subject): void => {
  const suspect = terminals
    .flatMap((terminal) => (terminal.form === "opaque" ? suspectsOf(project, terminal) : []))
    .find((found) => found.on === on);
  if (!suspect) return;
  const { declaration, tag } = suspect;
  const name = (declaration as ts.NamedDeclaration).name?.getText() ?? "a type";
  throw new Refusal(
    `the @${tag} of ${name} may apply here, but cannot be traced through this form of type`,
    "Write the type of this member out, so that its tags are certain",
    { fatal: true },
  );
};

const refuseAbstract = (project: Project, type: ts.Type): void => {
  const { ts, checker } = project;
  if (isUnresolved(project, type))
    throw new Refusal("its type did not resolve", "Mend its import or its name", { fatal: true });
  if (type.flags & ts.TypeFlags.Any)
    throw new Refusal("any says nothing to check", "Use unknown to let a value through");
  if (type.flags & ts.TypeFlags.Never)
    throw new Refusal("no value is of the type never", "Make the member optional to forbid it");
  const isOpen = (part: ts.Type) => part.flags & (ts.TypeFlags.InstantiableNonPrimitive | ts.TypeFlags.Index);
  const isOpenMapped = (part: ts.Type) =>
    part.aliasTypeArguments?.some(isOpen) &&
    (part as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped &&
    checker.getPropertiesOfType(part).length === 0;
  if (partsOf(type).some((part) => isOpen(part) || isOpenMapped(part))) {
    throw new Refusal(
      `${checker.typeToString(type)} depends on a type parameter, which is not known here`,
      "Give the function an optional parameter of the type Derived<T>, and use that",
      { fatal: true },
    );
  }
};

/** The interface or class that a type is an instance of, if the user can name it. */
const declarationOf = (project: Project, type: ts.Type): ts.Declaration | undefined => {
  const { ts } = project;
  const declaration = type
    .getSymbol()
    ?.declarations?.find((node) => ts.isInterfaceDeclaration(node) || ts.isClassLike(node));
  return declaration && !isBuiltIn(project, declaration) && !isTypesealFile(project, declaration.getSourceFile())
    ? declaration
    : undefined;
};

const readStructure = (reader: Reader, type: ts.Type, written: readonly Origin[]): Model => {
  const { project } = reader;
  const isEndless = reader.frames.filter((frame) => frame.type === type).length >= MAX_REVISITS;
  const followed = isEndless ? [opaque(project, mergeRoots(written.map(({ roots }) => roots)))] : written;
  const terminals = followed.flatMap((terminal) =>
    anchored(project, terminal, followed.length === 1 ? type : terminal.type),
  );
  const isArray = partsOf(type).some((part) => arrayBehind(project, part));
  const declaration = declarationOf(project, type);
  const key = `${idOf(type)} ${terminals.map(({ id }) => id)}`;
  const symbol = project.checker.isArrayType(type) ? undefined : type.getSymbol();

  return define(reader, { key, type, symbol, name: declaration && definitionName(reader, declaration) }, () => {
    if (isArray) refuseLostTags(project, terminals, "arrays");
    if (declaration) refuseStrippedTags(project, declaration);
    const plain = () => (isArray ? readArray(reader, type, terminals) : readObject(reader, type, terminals));
    const model = !isArray && decisionMark(project, type) ? readDecision(reader, type, terminals, plain) : plain();
    const description =
      declaration && type.symbol.declarations?.map((node) => docOf(project, node).description).find(Boolean);
    return description ? annotate(model, { description }) : model;
  });
};

/** A type that is no union, beside the terminals that it was written as. */
const readSingle = (reader: Reader, type: ts.Type, written: readonly Origin[]): Model => {
  const { project } = reader;
  refuseAbstract(project, type);
  if (type.flags & project.ts.TypeFlags.Unknown) return unchecked();
  // Where the evaluation came to something else than the checker did, it was not to be trusted.
  const isTraced = written.some((terminal) => agrees(project, type, terminal));
  const terminals = written.map((terminal) =>
    agrees(project, type, terminal) || (isTraced && isWider(project, type, terminal))
      ? terminal
      : opaque(project, terminal.roots),
  );
  if (!partsOf(type).some((part) => isPrimitive(project, part))) return readStructure(reader, type, terminals);

  const model = readPrimitive(project, type);
  if (model.kind === "num" && type.isIntersection() && decisionMark(project, type)) {
    return readDecision(reader, type, terminals, () => model);
  }
  if (model.kind === "str" || model.kind === "num") {
    const holdsNumber = model.checks.length > 0 && /\$\{number\}/.test(project.checker.typeToString(type));
    refuseLostTags(project, terminals, model.kind === "str" ? "strings" : "numbers");
    if (holdsNumber) refuseLostTags(project, terminals, "numbers");
  }
  return model;
};

const agrees = (project: Project, type: ts.Type, terminal: Origin): boolean => {
  const parts = partsOf(type);
  if (terminal.form === "list" || terminal.form === "tuple") return parts.some((part) => arrayBehind(project, part));
  if (terminal.form !== "object" && terminal.form !== "mapped") return true;
  const declaration = terminal.form === "mapped" ? terminal.node : terminal.symbol.declarations?.[0];
  return parts.some(
    (part) => isPrimitive(project, part) || part.getSymbol()?.declarations?.includes(declaration as ts.Declaration),
  );
};

/** An order that does not depend on what the checker happened to see first. */
const inStableOrder = ({ ts, checker }: Project, types: readonly ts.Type[]): readonly ts.Type[] => {
  if (types.length < 2) return types;
  const rank = ({ flags }: ts.Type) => {
    const { StringLike, NumberLike, BooleanLike, Null } = ts.TypeFlags;
    return flags & Null ? 5 : [StringLike, NumberLike, BooleanLike, ~0].findIndex((kind) => flags & kind);
  };
  const text = (type: ts.Type) => checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
  return [...types].sort(
    (a, b) =>
      rank(a) - rank(b) ||
      byPosition(a.getSymbol()?.declarations?.[0], b.getSymbol()?.declarations?.[0]) ||
      (a.isNumberLiteral() && b.isNumberLiteral() ? a.value - b.value : text(a) < text(b) ? -1 : 1),
  );
};

/** The members of a union that one written member accounts for. */
const claimedBy = (project: Project, types: readonly ts.Type[], member: Origin): readonly ts.Type[] => {
  const { ts, checker } = project;
  const own = member.type
    ? constituentsOf(member.type).filter(({ flags }) => !(flags & (ts.TypeFlags.VoidLike | ts.TypeFlags.Never)))
    : undefined;
  // The checker folds `"a" | Email` into `string`, where the literal would lose to the alias's tags.
  const isFolded = (type: ts.Type) =>
    isPrimitive(project, type) &&
    types.some((wider) => !(wider.flags & ts.TypeFlags.Object) && checker.isTypeAssignableTo(type, wider));
  const present = new Set(types);
  const exact = own?.filter((type) => present.has(type) || isFolded(type));
  return exact && (exact.length > 0 || own?.length === 0) ? exact : types.filter((type) => fits(project, type, member));
};

const readUnion = (reader: Reader, types: readonly ts.Type[], origin: Origin, members: readonly Origin[]): Model => {
  const { project } = reader;
  const claims = members.map((member) => ({ member, claimed: claimedBy(project, types, member) }));
  const taken = new Set(claims.flatMap(({ claimed }) => claimed));
  const rest = { member: opaque(project, origin.roots), claimed: types.filter((type) => !taken.has(type)) };
  return unionOf(
    [...claims, rest].flatMap(({ member, claimed }) =>
      claimed.length > 0 ? [readTypes(reader, claimed, member)] : [],
    ),
  );
};

/** The members of a union, none of them `undefined`, beside the way that they were written. */
const readTypes = (reader: Reader, types: readonly ts.Type[], origin: Origin): Model => {
  const { project } = reader;
  switch (origin.form) {
    case "patch":
      return withoutDefault(readTypes(reader, types, origin.inner));
    case "union":
      return readUnion(reader, types, origin, origin.members);
    case "noted": {
      const { declaration, names } = origin.note;
      const read = () => applyNote(reader, origin.note, readTypes(reader, types, origin.inner()));
      refuseStrippedTags(project, declaration);
      if (!names || isTypesealFile(project, declaration.getSourceFile())) return read();
      const key = `${types.map(idOf)} ${origin.id}`;
      return define(
        reader,
        { key, type: undefined, symbol: declaration, name: definitionName(reader, declaration) },
        read,
      );
    }
    default: {
      const branches =
        origin.form === "intersection" ? branchesOf(project, origin) : [{ notes: [], terminals: [origin] }];
      const [only] = branches;
      if (!only || branches.length > 1 || only.notes.length > 0) {
        const members = branches.map((branch) => branchOrigin(project, branch));
        const model =
          only && members.length === 1
            ? readTypes(reader, types, members[0] as Origin)
            : readUnion(reader, types, origin, members);
        return origin.form === "intersection" && origin.parts.some(({ form }) => form === "patch")
          ? withoutDefault(model)
          : model;
      }
      return unionOf(inStableOrder(project, types).map((type) => readSingle(reader, type, only.terminals)));
    }
  }
};

/** The type of a member, an item or a call. `step` is how a path names the place. */
export const readPosition = (reader: Reader, type: ts.Type, origin: Origin, step: string): Model => {
  const all = constituentsOf(type);
  const present = all.filter(({ flags }) => !(flags & reader.project.ts.TypeFlags.VoidLike));
  const model =
    present.length === 0 ? annotate(absentType()) : underPolicy(reader, step, () => readTypes(reader, present, origin));
  return present.length < all.length ? annotate(model, { flags: { ...model.flags, optional: true } }) : model;
};

/** The type argument of a call. Throws a `Refusal` if it cannot be derived. */
export const readRoot = (reader: Reader, type: ts.Type, origin: () => Origin): Model => {
  if (type.flags & reader.project.ts.TypeFlags.Unknown) {
    throw new Refusal("a bare unknown says nothing to check", "Name the type that you expect", { fatal: true });
  }
  try {
    return finishDefinitions(reader, readPosition(reader, type, origin(), ""));
  } catch (error) {
    throw error instanceof RangeError ? tooBig("nested deeper than the compiler's stack") : error;
  }
};
