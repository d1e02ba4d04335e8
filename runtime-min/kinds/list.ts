import { itemCount } from "../checks/constraints.js";
import { blame, complain, enter } from "../interpret.js";
import { badValue, unwritable } from "../messages.js";
import { type Model, mayBeAbsent, type Projection, type Run } from "../model.js";
import { isOpenApi } from "../schema/project.js";
import { createType } from "../type.js";
import type { JsonSchema } from "../types.js";
import { LONG_LIST, newList } from "../values.js";
import { isPlainlyValid, type Part, partOf } from "./part.js";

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
  // Its length may have been the last straw.
  if (run.errors.length > run.maxErrors) return output;
  for (let index = 0; index < length; index++) {
    const part = partAt?.(index) ?? (item as Part);
    let value = input[index];
    if (!isPlainlyValid(part, value)) {
      const before = run.errors.length;
      if (value === undefined && length > LONG_LIST && !(index in input)) complain(run, "required");
      else value = part.run(value, run, depth + 1, input, index);
      if (run.writes && value === undefined && run.errors.length === before) complain(run, unwritable(value));
      if (blame(run, before, index)) break;
    }
    output[index] = value;
  }
  return output;
};

export const listType = (item: Model, expected = "array"): Model => {
  const part = partOf(item);
  return createType({
    kind: "list",
    item,
    expected,
    measure: "Items",
    accepts: Array.isArray,
    build: (input: unknown[], run, depth) => {
      enter(run, depth);
      return buildItems(input, input.length, run, depth, part);
    },
    schema: (projection) => ({ type: "array", items: item.publish(projection) }),
  });
};

/** How many items a tuple takes. */
export const tupleLengths = ({ head = [], item, tail = [] }: Partial<Model>): [number, number] => {
  let least = head.length;
  // `[T | undefined]` needs its item; `[T?]` and a builder's optional item do not.
  while (tail.length === 0 && least > 0 && isOmissible(head[least - 1] as Model)) least--;
  return [least + tail.length, item ? Number.POSITIVE_INFINITY : head.length];
};

const isOmissible = (type: Model): boolean => (type.derived ? !!type.omissible : mayBeAbsent(type));

/** How many of a tuple's first items its result holds at least: those up to the last default. */
export const filledLength = (head: readonly Model[]): number =>
  head.reduce((length, { flags }, index) => (flags.default === undefined ? length : index + 1), 0);

const anyOf = (schemas: JsonSchema[]): JsonSchema => {
  const distinct = [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {});
};

const itemsSchema = (head: JsonSchema[], rest: JsonSchema[], projection: Projection): JsonSchema => {
  if (isOpenApi(projection)) return { items: anyOf([...head, ...rest]) };
  const others = rest.length > 0 && anyOf(rest);
  if (head.length === 0) return { items: others };
  return projection.target === "draft-07"
    ? { items: head, additionalItems: others }
    : { prefixItems: head, items: others };
};

export const tupleType = (
  head: readonly Model[],
  item?: Model,
  tail: readonly Model[] = [],
  expected = "array",
): Model => {
  const [least, most] = tupleLengths({ head, item, tail });
  const filled = filledLength(head);
  const [leading, rest, trailing] = [head.map(partOf), item && partOf(item), tail.map(partOf)];
  return createType({
    kind: "tuple",
    head,
    item,
    tail,
    expected,
    accepts: Array.isArray,
    build: (input: unknown[], run, depth) => {
      enter(run, depth);
      const { length } = input;
      if (length < least || length > most) {
        const wanted = length < least ? itemCount("least", least) : itemCount("most", most);
        return complain(run, badValue(wanted, length));
      }
      const tailStart = length - tail.length;
      return buildItems(
        input,
        run.strict && head[0]?.derived ? length : Math.max(length, filled),
        run,
        depth,
        rest,
        (index) => (index < leading.length ? leading[index] : index < tailStart ? rest : trailing[index - tailStart]),
      );
    },
    schema: (projection) => {
      const publish = (type: Model) => type.publish(projection);
      return {
        type: "array",
        ...itemsSchema(head.map(publish), item ? [item, ...tail].map(publish) : [], projection),
        minItems: least,
        ...(!item && { maxItems: most }),
      };
    },
  });
};
