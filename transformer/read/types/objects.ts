import type ts from "typescript";
import { dateCodec } from "../../../runtime-min/codecs/date.js";
import { takes } from "../../../runtime-min/interpret/runner.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { toType } from "../../toolkit.js";
import { isPlatform, type Project } from "../project.js";
import { OR_REVIVE, Refusal } from "../refusal.js";
import { ruleTagsBehind } from "../tags/tagged.js";
import { constituentsOf, isMapped, isStructure, lineageOf, partsOf, signaturesOf } from "../type-parts.js";
import { readSignatures, type Signature } from "./indexes.js";
import { intersect } from "./intersect.js";
import { nodeOf, objectNode } from "./nodes.js";
import { membersInOrder } from "./order.js";
import type { Place } from "./place.js";
import { platformCodecOf, readRevived } from "./platform.js";
import { isPruned } from "./policy.js";
import type { Reader } from "./reader.js";

const SUBSTITUTES: Readonly<Record<string, string>> = {
  Map: "Use a Record or an array of entries",
  Set: "Use an array with @uniqueItems",
  Promise: "Use the awaited type",
  RegExp: "Use a string",
  URL: "Use a string with @format uri",
};

/** Throws for a type whose values are more than their public members: a copy of those would be useless. */
const refuseBehaviour = (project: Project, type: ts.Type, members: readonly ts.Symbol[]): void => {
  const { ts, checker } = project;
  if (signaturesOf(project, type).length > 0)
    throw new Refusal("JSON cannot carry a function", "Leave it out with Omit");
  const isMethod = ({ flags }: ts.Symbol) => flags & ts.SymbolFlags.Method;
  const method = members.find(
    (member) => isMethod(member) && member.declarations?.some((node) => isPlatform(project, node)),
  );
  if (method) {
    const name = (method.declarations?.[0]?.parent as ts.NamedDeclaration | undefined)?.name?.getText() ?? "";
    const wayOut = Object.entries(SUBSTITUTES).find(([known]) => name.endsWith(known))?.[1];
    throw new Refusal(
      `JSON cannot carry ${checker.typeToString(type)}`,
      (wayOut ?? "Use a type that holds only data") + (platformCodecOf(project, type) ? OR_REVIVE : ""),
    );
  }
  const isPrivate = ({ valueDeclaration: node, escapedName }: ts.Symbol) =>
    (escapedName as string).startsWith("__#") ||
    (node && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const toJson = members.find(({ name }) => name === "toJSON");
  const writesItself =
    toJson && (members.every(isMethod) || toJson.declarations?.some(({ parent }) => ts.isClassLike(parent)));
  if (writesItself || members.some(isPrivate)) {
    const reason = `${checker.typeToString(type)} is not plain data, as it has ${writesItself ? "toJSON" : "a private member"}`;
    throw new Refusal(reason, "Derive an interface with the members that it has in JSON");
  }
};

/** `{}` and an empty interface say nothing of a value. A type that a mapping left empty says that it has no members. */
const isWrittenEmpty = (project: Project, type: ts.Type): boolean =>
  lineageOf(project, type).every(
    (part) => !isMapped(project, part) && !((part.getSymbol()?.flags ?? 0) & project.ts.SymbolFlags.ObjectLiteral),
  );

/** A member is also a value of each index signature that covers its key. */
const underSignatures = (
  reader: Reader,
  place: Place,
  member: ts.Symbol,
  own: Model,
  signatures: readonly Signature[],
): Model => {
  const { project } = reader;
  const [holder] = place.types as [ts.Type];
  const isStructured = constituentsOf(project, project.checker.getTypeOfSymbol(member)).some((type) =>
    isStructure(project, type),
  );
  return signatures.reduce((model, { key, value, info }) => {
    // In one declaration, the checker has seen to it that the member's type is the narrower one.
    const addsShape = isStructured && lineageOf(project, holder).length > 1;
    const addsTags = () =>
      (info.declaration ? [info.declaration, ...(holder.isIntersection() ? place.context : [])] : place.context).some(
        (node) => ruleTagsBehind(project, node).length > 0,
      );
    return takes(toType(key), member.name) && (addsShape || addsTags())
      ? intersect(reader, model, value, addsShape)
      : model;
  }, own);
};

/** Reads an object type that is not a list. */
export const readObject = (reader: Reader, type: ts.Type, place: Place): Model => {
  const { project } = reader;
  const { ts, checker } = project;
  const members = checker.getPropertiesOfType(type);
  const codec = platformCodecOf(project, type);
  if (codec && (codec === dateCodec || reader.revivesAll)) return readRevived(reader, codec, place);
  refuseBehaviour(project, type, members);

  const infos = checker.getIndexInfosOfType(type);
  if (members.length === 0 && infos.length === 0 && isWrittenEmpty(project, type)) {
    const isObjectOnly = partsOf(type).some(({ flags }) => flags & ts.TypeFlags.NonPrimitive);
    return nodeOf({ kind: "json", scope: isObjectOnly ? "object" : "notNull" });
  }
  const own = membersInOrder(project, type, place.context)
    .filter(({ name }) => name !== "typia.tag")
    .map((member) => [member, reader.readMember(place, member)] as const)
    .filter(([, model]) => !isPruned(reader, model));
  const signatures = readSignatures(reader, place, infos);
  const shape = Object.fromEntries(
    own.map(([member, model]) => [
      member.name,
      signatures.length > 0 ? underSignatures(reader, place, member, model, signatures) : model,
    ]),
  );
  const anyKey = infos.find(({ keyType }) => keyType.flags & ts.TypeFlags.String);
  if (signatures.length === 0 && !(anyKey && anyKey.type.flags & ts.TypeFlags.Never)) return objectNode(shape);
  // Beside named members, a key that no signature covers is unknown like any other.
  const indexes = signatures.map(({ key, value }) => ({ key, value }));
  return nodeOf({ kind: "record", shape, indexes, open: own.length > 0 && !anyKey });
};
