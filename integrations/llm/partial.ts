import { runType } from "../../runtime-min/interpret/runner.js";
import { targetOf } from "../../runtime-min/model/graph.js";
import type { Type } from "../../runtime-min/model/runnable.js";
import { isList, stepOf } from "../../runtime-min/model/traits.js";
import { type Fields, isObject, setOwn } from "../../runtime-min/values.js";
import { choicesAmong, conform, itemTypesAt, memberTypesAt, objectsFitting } from "./conform.js";
import { OpenString } from "./loose-json.js";

/** The types of some types' results, with no union among them. A transform or a `Set` stays whole. */
const resultChoices = (types: readonly Type[]): Type[] =>
  types.map(targetOf).flatMap((type) => (type.members ? resultChoices(type.members) : type));

/** Half of a free text is a text. Half of an address, a code or an enum's value is another value. */
const isFreeText = (type: Type): boolean => type.kind === "str" && !stepOf(type, "format") && !stepOf(type, "pattern");

const checked = (types: readonly Type[], value: unknown): unknown =>
  types.map((type) => runType(type, value, {}, { skipsRefinements: true })).find(({ ok }) => ok)?.value;

/** As much of a value as is certain, in the form that a result has. `open` holds the containers that have not closed. */
export const certainPart = (types: readonly Type[], given: unknown, open: ReadonlySet<unknown>): unknown => {
  const choices = resultChoices(types);
  if (given instanceof OpenString)
    return choices.some(isFreeText) ? given.text.replace(/[\ud800-\udbff]$/, "") : undefined;
  const value = typeof given === "string" ? conform(types, given) : given;
  const containers = choices.filter((own) => (Array.isArray(value) ? isList(own) : isObject(value) && own.shape));
  if (containers.length === 0) return open.has(value) ? undefined : checked(types, conform(types, value));

  if (Array.isArray(value)) {
    const items: unknown[] = [];
    // A list that goes on has no last items yet. Past a gap, the others would stand in the wrong places.
    const length = open.has(value) ? Number.POSITIVE_INFINITY : value.length;
    for (const [index, item] of value.entries()) {
      const part = certainPart(itemTypesAt(containers, index, length), item, open);
      if (part === undefined) break;
      items.push(part);
    }
    return items;
  }
  const objects = objectsFitting(choicesAmong(containers), value as Fields);
  const output: Fields = {};
  for (const [key, member] of Object.entries(value as Fields)) {
    const part = certainPart(memberTypesAt(objects, key), member, open);
    if (part !== undefined) setOwn(output, key, part);
  }
  return output;
};
