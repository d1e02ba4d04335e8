import { targetOf } from "../model/graph.js";
import type { Model } from "../model/node.js";
import { isList, isNumeric, isWorded, kindName } from "../model/traits.js";
import type { Literal } from "../public/types.js";

const addsNoRule = (type: Model): boolean =>
  type.steps.length === 0 && !isWorded(type) && !type.coerce && !("settings" in type);

/** The members of a union, with those of the unions inside it. */
export const flatten = (members: readonly Model[], seen = new Set<Model>()): Model[] =>
  members.flatMap((member) => {
    const target = targetOf(member);
    if (seen.has(target)) return [];
    if (!target.members || !addsNoRule(member) || !addsNoRule(target)) return [member];
    return flatten(target.members, new Set([...seen, target]));
  });

/** Every value of a type that has only literals. */
export const literalsOf = (type: Model): readonly Literal[] | undefined => {
  if (!addsNoRule(type) || type.flags.nullable) return;
  if (!type.members) return type.values;
  const lists = type.members.map(literalsOf);
  return lists.every(Boolean) ? (lists.flat() as Literal[]) : undefined;
};

/**
 * The kinds of value that a type may take: `"array"`, `"object"`, what `typeof` gives for a primitive, the name of a
 * class, or `"literal"` for a primitive that is told by its value.
 */
export const kindsOf = (reference: Model, seen = new Set<Model>()): string[] => {
  const type = targetOf(reference);
  if (seen.has(type)) return [];
  seen.add(type);
  if (type.members) return type.members.flatMap((member) => kindsOf(member, seen));
  if (type.kind === "transform") return [type.input, type.output].flatMap((side) => kindsOf(side, seen));
  if (type.coerce) return ["string", ...kindsOf({ ...type, coerce: undefined })];
  if (type.values) return ["literal"];
  if (type.shape) return ["object"];
  if (isNumeric(type)) return ["number"];
  if (type.wire) return [...type.wire, type.name];
  if (isList(type)) return ["array"];
  if (type.scope === "any" || type.scope === "notNull") return ["array", "object", "literal"];
  return type.scope === "object" ? ["array", "object"] : [kindName(type)];
};
