import type ts from "typescript";
import { type Codec, codecContents } from "../../../runtime-min/codecs/codec.js";
import { dateCodec } from "../../../runtime-min/codecs/date.js";
import { CODECS } from "../../../runtime-min/codecs/table.js";
import type { Model } from "../../../runtime-min/model/node.js";
import type { Rule } from "../../../runtime-min/model/runnable.js";
import { uniqueItemsRule } from "../../../runtime-min/rules/unique-items.js";
import { uniqueKeysRule } from "../../../runtime-min/rules/unique-keys.js";
import { isBuiltIn, isPlatform, type Project } from "../project.js";
import { BRAND_SIGN } from "../twins/styles.js";
import { isBrand, partsOf, type Side } from "../type-parts.js";
import { nodeOf } from "./nodes.js";
import { type Place, placeWithin } from "./place.js";
import type { Reader } from "./reader.js";

// The classes of the platform that have a codec.

/** A `Date`, or what a mapping such as `Readonly` makes of one. */
const isDate = (project: Project, members: readonly ts.Symbol[]): boolean => {
  const isOfDate = ({ declarations }: ts.Symbol) =>
    declarations?.some(
      ({ parent }) => (parent as ts.InterfaceDeclaration).name?.text === "Date" && isBuiltIn(project, parent),
    );
  const date = members.find((member) => member.name === "getTime" && isOfDate(member))?.declarations?.[0]?.parent;
  const own = date && project.checker.getTypeAtLocation(date);
  return !!own && members.every((member) => isBrand(member) || project.checker.getPropertyOfType(own, member.name));
};

/** The part of a type that is more than a brand. */
const unbranded = ({ checker }: Side, type: ts.Type): ts.Type | undefined => {
  const isMark = (member: ts.Symbol) => isBrand(member) || member.name.includes(BRAND_SIGN);
  const [only, ...others] = partsOf(type).filter((part) => !checker.getPropertiesOfType(part).every(isMark));
  return others.length === 0 ? only : undefined;
};

/** The codec for a class of the platform's. A user's own type of the same name has none. */
export const platformCodecOf = (project: Project, type: ts.Type): Codec | undefined => {
  const { ts, checker } = project;
  if (isDate(project, checker.getPropertiesOfType(type))) return dateCodec;
  const symbol = (type.isIntersection() ? unbranded(project, type) : type)?.getSymbol();
  const codec = CODECS.find(
    ({ name }) => name === symbol?.name.replace(/^Readonly/, "") && name !== "Date" && name !== "bigint",
  );
  if (!symbol || !codec) return undefined;
  // Runtimes such as Cloudflare's declare these globals in packages of their own.
  const isGlobal = checker.resolveName(symbol.name, undefined, ts.SymbolFlags.Type, false) === symbol;
  const isDeclared = (node: ts.Node) =>
    isPlatform(project, node) || (isGlobal && node.getSourceFile().isDeclarationFile);
  return symbol.declarations?.some(isDeclared) ? codec : undefined;
};

/** Reads a class that has a codec. */
export const readRevived = (reader: Reader, codec: Codec, place: Place): Model => {
  const { project } = reader;
  const argument = (index: number, step: string): Model => {
    const within = placeWithin(project, place, (side, own) => [
      side.checker.getTypeArguments(unbranded(side, own) as ts.TypeReference)[index],
    ]);
    return reader.read(within, step);
  };
  const listOf = (item: Model, { name }: Rule) => nodeOf({ kind: "list", item }, { steps: [{ rule: name }] });
  const input =
    codec.kind === "set"
      ? listOf(argument(0, "[]"), uniqueItemsRule)
      : codec.kind === "map"
        ? listOf(nodeOf({ kind: "tuple", head: [argument(0, "[key]"), argument(1, "[]")], tail: [] }), uniqueKeysRule)
        : undefined;
  return nodeOf(codecContents(codec, input));
};
