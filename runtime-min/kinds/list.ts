import { brokenRule, gotNumber, REQUIRED, unwritable } from "../errors/complaints.js";
import { report } from "../errors/faults.js";
import { isPlainlyValid, type Part, partOf } from "../interpret/part.js";
import { blame, complain, enter } from "../interpret/runner.js";
import type { Behavior, Publication, Run, Type } from "../model/runnable.js";
import { filledLength, tupleLengths } from "../model/traits.js";
import type { JsonSchema } from "../public/types.js";
import { boundsNamed, maxItemsRule, minItemsRule } from "../rules/bounds.js";
import { isOpenApi } from "../schema/keywords.js";
import { LONG_LIST, newList } from "../values.js";

/** `partAt` gives the types of a tuple's own positions. */
const buildItems = (
  input: unknown[],
  length: number,
  run: Run,
  depth: number,
  item: Part | undefined,
  partAt?: (index: number) => Part | undefined,
): unknown[] => {
  const output = newList(length);
  // A fault of the list's own length may have reached the limit.
  if (run.errors.length > run.maxErrors) return output;
  for (let index = 0; index < length; index++) {
    const part = partAt?.(index) ?? (item as Part);
    let value = input[index];
    if (!isPlainlyValid(part, value)) {
      const before = run.errors.length;
      if (value === undefined && length > LONG_LIST && !(index in input)) complain(run, REQUIRED);
      else value = part.run(value, run, depth + 1, input, index);
      if (run.writes && value === undefined && run.errors.length === before) complain(run, unwritable(value));
      if (blame(run, before, index)) break;
    }
    output[index] = value;
  }
  return output;
};

/** An array of one type. */
export const listBehavior: Behavior<"list"> = {
  prepare: ({ item }) => {
    const part = partOf(item);
    return {
      accepts: Array.isArray,
      build: (input: unknown[], run, depth) => {
        enter(run, depth);
        return buildItems(input, input.length, run, depth, part);
      },
    };
  },
  schema: ({ item }, publication) => ({ type: "array", items: item.publish(publication) }),
  bounds: /* @__PURE__ */ boundsNamed("minItems", "maxItems"),
};

const anyOf = (schemas: JsonSchema[]): JsonSchema => {
  const distinct = [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {});
};

const itemsSchema = (head: JsonSchema[], rest: JsonSchema[], publication: Publication): JsonSchema => {
  if (isOpenApi(publication)) return { items: anyOf([...head, ...rest]) };
  const others = rest.length > 0 && anyOf(rest);
  if (head.length === 0) return { items: others };
  return publication.target === "draft-07"
    ? { items: head, additionalItems: others }
    : { prefixItems: head, items: others };
};

/** An array with a type for each position. */
export const tupleBehavior: Behavior<"tuple"> = {
  prepare: (type) => {
    const [least, most] = tupleLengths(type);
    const [leniently, strictly] = [filledLength(type), filledLength(type, true)];
    const [head, rest, tail] = [type.head.map(partOf), type.item && partOf(type.item), type.tail.map(partOf)];
    const build = (input: unknown[], run: Run, depth: number): unknown => {
      enter(run, depth);
      const { length } = input;
      if (length < least || length > most) {
        const [rule, value] = length < least ? [minItemsRule, least] : [maxItemsRule, most];
        return report(run.errors, [], brokenRule(rule, { value }), gotNumber(length));
      }
      const tailStart = length - tail.length;
      const partAt = (index: number) =>
        index < head.length ? head[index] : index < tailStart ? rest : tail[index - tailStart];
      return buildItems(input, Math.max(length, run.strict ? strictly : leniently), run, depth, rest, partAt);
    };
    return { accepts: Array.isArray, build };
  },
  schema: (type, publication) => {
    const { head, item, tail } = type;
    const [minItems, maxItems] = tupleLengths(type);
    const publish = (own: Type) => own.publish(publication);
    const items = itemsSchema(head.map(publish), item ? [item, ...tail].map(publish) : [], publication);
    return { type: "array", ...items, minItems, ...(!item && { maxItems }) };
  },
};
