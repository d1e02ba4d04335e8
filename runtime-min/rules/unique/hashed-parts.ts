import { targetOf } from "../../model/graph.js";
import type { Model } from "../../model/node.js";
import { isNumeric, mayBeAbsent } from "../../model/traits.js";

/** A part of an item that is sure to be there and is cheap to hash: the item itself, or its member `key`. */
export interface HashedPart {
  readonly key?: string;
  readonly holds: "text" | "number" | "date";
}

const HASHED_MEMBERS = 4;

const partsOf = (reference: Model, key?: string): HashedPart[] => {
  const type = targetOf(reference);
  if ([reference, type].some((own) => mayBeAbsent(own) || own.flags.nullable || own.values?.length === 1)) return [];
  if (type.kind === "str" || type.values?.every((value) => typeof value === "string")) return [{ key, holds: "text" }];
  if (isNumeric(type) || type.kind === "date") return [{ key, holds: type.kind === "date" ? "date" : "number" }];
  const members = type.kind === "obj" && key === undefined ? Object.entries(type.shape) : [];
  return members.flatMap(([name, member]) => partsOf(member, name)).slice(0, HASHED_MEMBERS);
};

/** What a quick hash of a list's items can be made of. */
export const hashedPartsOf = (type: Model): HashedPart[] => (type.kind === "list" ? partsOf(type.item) : []);
