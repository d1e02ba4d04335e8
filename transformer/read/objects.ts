import type ts from "typescript";
import { pattern } from "../../runtime-min/checks/constraints.js";
import { annotate } from "../../runtime-min/derived.js";
import { keyStep } from "../../runtime-min/errors.js";
import { objectType } from "../../runtime-min/kinds/object.js";
import { acceptsAnyKey, recordType } from "../../runtime-min/kinds/record.js";
import { absentType, dateType, jsonType, stringType } from "../../runtime-min/kinds/scalars.js";
import type { Index, Model } from "../../runtime-min/model.js";
import { isBrand } from "./arrays.js";
import { constituentsOf, isBuiltIn, type Project, partsOf } from "./project.js";
import type { Reader } from "./reader.js";
import { Refusal } from "./refusal.js";
import { NUMBER_KEY } from "./templates.js";
import { branchesOf, branchOrigin } from "./trace/branches.js";
import { fits } from "./trace/fits.js";
import { indexesOf, orderedKeys, propertyOf } from "./trace/members.js";
import { intersection, mergeRoots, type Origin, opaque, unionOrigin } from "./trace/origin.js";
import { alsoOf } from "./trace/overrides.js";
import { readPosition, underPolicy } from "./types.js";

const isPlatform = (project: Project, node: ts.Node): boolean =>
  isBuiltIn(project, node) ||
  /\/node_modules\/(@types\/node|undici-types|bun-types)\//.test(node.getSourceFile().fileName);

const isPlatformDate = (project: Project, type: ts.Type): boolean =>
  type.getSymbol()?.name === "Date" && !!type.symbol.declarations?.some((node) => isBuiltIn(project, node));

const SUBSTITUTES: Readonly<Record<string, string>> = {
  Map: "Use a Record or an array of entries",
  Set: "Use an array with @uniqueItems",
  Promise: "Use the awaited type",
  RegExp: "Use a string",
  URL: "Use a string with @format uri",
};

/** Throws for a function or for one of the platform's classes, which would come out as an empty husk. */
const refuseBehaviour = (project: Project, type: ts.Type): void => {
  const { ts, checker } = project;
  if (type.getCallSignatures().length > 0 || type.getConstructSignatures().length > 0) {
    throw new Refusal("JSON cannot carry a function", "Leave it out with Omit");
  }
  const method = checker
    .getPropertiesOfType(type)
    .find(
      ({ flags, declarations }) =>
        flags & ts.SymbolFlags.Method && declarations?.some((node) => isPlatform(project, node)),
    );
  if (!method) return;
  const name = (method.declarations?.[0]?.parent as ts.NamedDeclaration | undefined)?.name?.getText() ?? "";
  const wayOut = Object.entries(SUBSTITUTES).find(([known]) => name.endsWith(known))?.[1];
  throw new Refusal(`JSON cannot carry ${checker.typeToString(type)}`, wayOut ?? "Use a type that holds only data");
};

const readMember = (reader: Reader, property: ts.Symbol, origin: Origin): Model => {
  const { ts, checker, program } = reader.project;
  const step = keyStep(property.name);
  const isOptional = (property.flags & ts.SymbolFlags.Optional) !== 0;
  const type = checker.getTypeOfSymbol(property);
  const modifiers = property.valueDeclaration ? ts.getCombinedModifierFlags(property.valueDeclaration) : 0;
  const isHidden =
    modifiers & ts.ModifierFlags.NonPublicAccessibilityModifier ||
    (property.name.startsWith("#") && (property.escapedName as string).startsWith("__#"));
  const refusal = isHidden
    ? new Refusal("a private member is not data", "Derive an interface with the public members")
    : property.flags & ts.SymbolFlags.Method && new Refusal("JSON cannot carry a method", "Leave it out with Omit");

  let member: Model;
  if (refusal) {
    member = underPolicy(reader, step, () => {
      throw refusal;
    });
  } else
    member =
      isOptional && type.flags & ts.TypeFlags.Never ? annotate(absentType()) : readPosition(reader, type, origin, step);
  if (!isOptional) return member;
  // The checker marks a key that may be missing with an `undefined` of its own.
  const takesUndefined = constituentsOf(type).includes(checker.getUndefinedType());
  const exact = member.exact || (program.getCompilerOptions().exactOptionalPropertyTypes === true && !takesUndefined);
  return annotate(member, { flags: { ...member.flags, optional: true }, ...(exact && { exact }) });
};

/** What `read` gives, or nothing if the policy prunes it. */
const unlessPruned = <Value>(reader: Reader, read: () => Value): Value[] => {
  try {
    return [read()];
  } catch (error) {
    if (error instanceof Refusal && !error.fatal && reader.policy === "prune") return [];
    throw error;
  }
};

const readKey = (reader: Reader, keyType: ts.Type, origin: Origin): Model => {
  const key = readPosition(reader, keyType, origin, "[key]");
  if (key.kind !== "num" && !key.members?.some(({ kind }) => kind === "num"))
    return annotate(key, { description: undefined });
  if (key.checks.length > 0 || key.members) {
    throw new Refusal("a key is text, so the tags of a number cannot hold for it", "Use a string key with a @pattern", {
      fatal: true,
    });
  }
  return annotate(stringType(), { checks: [pattern(NUMBER_KEY)] });
};

const readIndexes = (reader: Reader, type: ts.Type, terminals: readonly Origin[], lost: Origin): Index[] => {
  const { project } = reader;
  const { ts, checker } = project;
  const written = indexesOf(project, terminals);
  const infos = checker
    .getIndexInfosOfType(type)
    .filter(({ keyType }) => !(keyType.flags & (ts.TypeFlags.ESSymbolLike | ts.TypeFlags.Never)));
  const indexes = infos.flatMap(({ keyType, type: valueType }) => {
    const isForbidden = (valueType.flags & ts.TypeFlags.Never) !== 0;
    if (isForbidden && keyType.flags & ts.TypeFlags.String) return [];
    const own = written.flatMap(({ key, value }) => {
      const keys = branchesOf(project, key)
        .filter((branch) =>
          branch.type ? branch.type === keyType : fits(project, keyType, branchOrigin(project, branch)),
        )
        .map((branch) => branchOrigin(project, branch));
      return keys.length > 0 ? [{ key: unionOrigin(project, keys), value }] : [];
    });
    const [keys, values] =
      own.length > 0 ? [own.map(({ key }) => key), own.map(({ value }) => value)] : [[lost], [lost]];
    // A mapped type over `A | B`, where both are strings to the checker, takes the keys of either.
    const keyOrigin =
      terminals.length === 1 && terminals[0]?.form === "mapped"
        ? unionOrigin(project, keys)
        : intersection(project, keys);
    return unlessPruned(reader, () => ({
      key: readKey(reader, keyType, keyOrigin),
      value: isForbidden
        ? annotate(absentType(), { flags: { optional: true } })
        : readPosition(reader, valueType, intersection(project, values), "[key]"),
    }));
  });
  const patternOf = ({ key }: Index) => `${key.checks[0]?.argument ?? ""}`;
  if (
    indexes.length > 1 &&
    indexes.some(
      ({ key }) =>
        key.kind !== "str" || key.checks.length > 1 || key.checks.some(({ keyword }) => keyword !== "pattern"),
    )
  ) {
    throw new Refusal("its index signatures cannot be told apart by one pattern each", "Keep one index signature", {
      fatal: true,
    });
  }
  return indexes.sort(
    (a, b) => Number(acceptsAnyKey(a)) - Number(acceptsAnyKey(b)) || (patternOf(a) < patternOf(b) ? -1 : 1),
  );
};

/** A named member that is of the type of an index signature that covers it has that signature's tags too. */
const memberOrigin = (
  project: Project,
  type: ts.Type,
  terminals: readonly Origin[],
  property: ts.Symbol,
  lost: Origin,
): Origin => {
  const { checker } = project;
  const own = propertyOf(project, terminals, property.name) ?? lost;
  const infos = checker.getIndexInfosOfType(type);
  if (infos.length === 0) return own;
  const name = checker.getStringLiteralType(property.name);
  const covers = (key: ts.Type | undefined) =>
    !key ||
    checker.isTypeAssignableTo(name, key) ||
    (key === checker.getNumberType() && new RegExp(NUMBER_KEY).test(property.name));
  const memberType = checker.getNonNullableType(checker.getTypeOfSymbol(property));
  if (!infos.some((info) => covers(info.keyType) && checker.isTypeAssignableTo(memberType, info.type))) return own;
  return indexesOf(project, terminals).reduce(
    (origin, { key, value }) => (covers(key.type) ? alsoOf(project, origin, value) : origin),
    own,
  );
};

export const readObject = (reader: Reader, type: ts.Type, terminals: readonly Origin[]): Model => {
  const { project } = reader;
  const { ts, checker } = project;
  const properties = checker.getPropertiesOfType(type);
  const date = partsOf(type).find((part) => isPlatformDate(project, part));
  if (date && properties.every((property) => isBrand(property) || checker.getPropertyOfType(date, property.name))) {
    return annotate(dateType());
  }
  refuseBehaviour(project, type);

  const lost = opaque(project, mergeRoots(terminals.map(({ roots }) => roots)));
  const byName = new Map(properties.map((property) => [property.name, property]));
  const shape = Object.fromEntries(
    orderedKeys(project, type, terminals).flatMap((name) => {
      const property = byName.get(name) as ts.Symbol;
      return unlessPruned(
        reader,
        () => [name, readMember(reader, property, memberOrigin(project, type, terminals, property, lost))] as const,
      );
    }),
  );
  const infos = checker.getIndexInfosOfType(type);
  if (properties.length === 0 && infos.length === 0) {
    const isObjectOnly = partsOf(type).some(({ flags }) => flags & ts.TypeFlags.NonPrimitive);
    return annotate(jsonType(isObjectOnly ? "object" : "any value but null"));
  }
  const indexes = readIndexes(reader, type, terminals, lost);
  const forbidsKeys = infos.some(
    (info) => info.type.flags & ts.TypeFlags.Never && info.keyType.flags & ts.TypeFlags.String,
  );
  if (indexes.length === 0 && !forbidsKeys) return annotate(objectType(shape));
  // Beside named members, a key that no signature covers is unknown like any other.
  const isOpen = Object.keys(shape).length > 0 && !infos.some(({ keyType }) => keyType.flags & ts.TypeFlags.String);
  return annotate(recordType(indexes, shape, isOpen));
};
