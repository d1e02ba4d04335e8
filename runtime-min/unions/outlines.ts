import { contains, placeIn, targetOf } from "../model/graph.js";
import type { Model } from "../model/node.js";
import { mayBeAbsent } from "../model/traits.js";
import type { LooseKeys, Outline, Outlines } from "./claims.js";
import { flatten, literalsOf } from "./members.js";

/** Whether an object cannot pass without a value for this member. */
export const isRequired = (member: Model): boolean =>
  [member, targetOf(member)].every(
    (type) =>
      !mayBeAbsent(type) && !type.flags.nullable && type.kind !== "json" && (!type.decode || isRequired(type.input)),
  );

/** Whether a result of a type can hold keys of its input. */
export const keepsKeys = (type: Model): boolean =>
  contains(type, ({ kind }) => kind === "obj" || kind === "record" || kind === "json");

/** The members of an object type that a value can have. */
const fieldsOf = (type: Model): [string, Model][] =>
  Object.entries(targetOf(type).shape ?? {}).filter(([, { kind }]) => kind !== "absent");

/** For a member with no required key, the keys that show an object to be meant for another member. */
export const looseKeysOf = (member: Model, all: readonly Model[]): LooseKeys | undefined => {
  const fields = fieldsOf(member);
  if (targetOf(member).kind !== "obj" || fields.some(([, field]) => isRequired(field))) return;
  const own = fields.map(([key]) => key);
  if (all.some((other) => targetOf(other).indexes)) return { own, foreign: "any" };
  const foreign = [...new Set(all.flatMap(fieldsOf).map(([key]) => key))].filter((key) => !own.includes(key));
  return foreign.length > 0 ? { own, foreign } : undefined;
};

/** Whether a member may declare a key that another does not. It is never false where that is so. */
export const mayDeclareMore = (member: Model, all: readonly Model[]): boolean => {
  const { kind } = targetOf(member);
  if (kind !== "obj") return kind !== "json" && keepsKeys(member);
  const others = all.filter((other) => other !== member).map((other) => new Map(fieldsOf(other)));
  return fieldsOf(member).some(([key, field]) => others.some((other) => !other.has(key)) || keepsKeys(field));
};

/** Outlines, and the way to add those of some types, which gives their indexes. */
export interface Outliner {
  readonly outlines: Outlines;
  readonly add: (types: readonly Model[]) => number[];
}

/** A table of outlines, which grows by the types that it is asked for. Types with one `keyOf` share an outline. */
export const createOutliner = (keyOf: (type: Model) => unknown = (type) => type): Outliner => {
  const indexes = new Map<unknown, number>();
  const types: Model[] = [];
  const indexOf = (type: Model): number => {
    const index = placeIn(indexes, keyOf(type));
    types[index] ??= type;
    return index;
  };
  const contentsOf = (type: Model): Outline => {
    if (type.kind === "json" || type.input) return { isWhole: true };
    if (!keepsKeys(type)) return {};
    if (type.members) return { anyOf: flatten(type.members).map(indexOf) };
    if (!type.shape)
      return { head: type.head?.map(indexOf), items: [type.item ?? [], type.tail ?? []].flat().map(indexOf) };
    return {
      members: Object.entries(type.shape).map(([key, member]) => [key, indexOf(member)]),
      entries: type.indexes?.map(({ value }) => indexOf(value)),
    };
  };

  const outlines: Outline[] = [];
  const add = (members: readonly Model[]): number[] => {
    const places = members.map(indexOf);
    // The list grows while it is read, as one outline refers to the next.
    for (let type = types[outlines.length]; type; type = types[outlines.length]) {
      const values = type.kind === "absent" ? [] : literalsOf(targetOf(type));
      outlines.push({ ...contentsOf(targetOf(type)), isRequired: isRequired(type) || undefined, values });
    }
    return places;
  };
  return { outlines, add };
};
