import type { Arbitrary } from "fast-check";
import * as fc from "fast-check";
import { keyStep } from "../../runtime-min/errors/paths.js";
import { runType } from "../../runtime-min/interpret/runner.js";
import type { Type, TypeOf } from "../../runtime-min/model/runnable.js";
import { mayBeAbsent, stepOf, tupleLengths } from "../../runtime-min/model/traits.js";
import { sumRule } from "../../runtime-min/rules/probabilities.js";
import { type Fields, isWithin } from "../../runtime-min/values.js";
import { Bounded, NoValueError, valueFor } from "./bounded.js";
import { countsOf, dates, files, numbers, strings, urls } from "./scalars.js";

/** Where a type stands in the value that is being planned. */
interface Place {
  readonly path: string;
  /** How many more references may be followed, so that recursive values end. */
  readonly levels: number;
  readonly plan: Plan;
}

/** What has been worked out for one root. */
export interface Plan {
  readonly known: Map<Type, Map<number, Inputs>>;
  /** The path of the first part whose own rules no value keeps. */
  blocked?: string;
}

/** Valid inputs for a type. Nothing if there are none, and then a parent does without. */
type Inputs = Arbitrary<unknown> | undefined;

const below = (place: Place, step: string): Place => ({ ...place, path: place.path + step });

const oneOf = (choices: readonly Inputs[]): Inputs => {
  const possible = choices.filter((choice) => choice !== undefined);
  return possible.length > 0 ? fc.oneof(...possible) : undefined;
};

const distinct = (items: readonly unknown[], keyOf: (item: unknown) => unknown): unknown[] => {
  const written = (item: unknown) =>
    JSON.stringify(keyOf(item), (_, own) => (typeof own === "bigint" ? `${own}` : own));
  return [...new Map(items.map((item) => [written(item), item])).values()];
};

/** Arrays of some items. Those that must differ are picked from more, as some will repeat. */
const arrays = (
  item: Inputs,
  [least, most]: readonly [number, number],
  keyOf?: (item: unknown) => unknown,
): Arbitrary<unknown[]> | undefined => {
  if (!item) return least === 0 ? fc.constant([]) : undefined;
  if (!keyOf) return fc.array(item, { minLength: least, maxLength: most });
  const pool = fc.array(item, { minLength: least * 4, maxLength: least * 4 + most - least });
  return pool.map((items) => distinct(items, keyOf).slice(0, most));
};

const lists = (type: TypeOf<"list" | "tuple">, place: Place): Inputs => {
  const at = (item: Type, index: number | string) => inputsFor(item, below(place, `[${index}]`));
  const [head, tail] = [type.head, type.tail].map((items = []) => items.map(at)) as [Inputs[], Inputs[]];
  const [shortest] = tupleLengths(type);
  const [least = 0, most = -1] = countsOf(type, "Items", head.length + tail.length + (place.levels > 1 ? 4 : 2)) ?? [];
  const keyOf = stepOf(type, "uniqueKeys") ? (pair: unknown) => (pair as unknown[])[0] : (item: unknown) => item;
  const isUnique = stepOf(type, "uniqueKeys") || stepOf(type, "uniqueItems");
  const withFirst = (count: number): Inputs => {
    const [first, fixed] = [head.slice(0, count), count + tail.length];
    const item = count === head.length ? type.item && at(type.item, "") : undefined;
    const rest =
      fixed >= shortest && fixed <= most && arrays(item, [Math.max(0, least - fixed), most - fixed], isUnique && keyOf);
    if (!rest || [...first, ...tail].includes(undefined)) return undefined;
    const [before, after] = [first, tail].map((items) => fc.tuple(...(items as Arbitrary<unknown>[])));
    return fc.tuple(before as typeof rest, rest, after as typeof rest).map((parts) => parts.flat());
  };
  return oneOf(Array.from({ length: head.length + 1 }, (_, count) => withFirst(count)));
};

const objects = (type: TypeOf<"obj" | "record">, place: Place): Inputs => {
  const members = Object.entries(type.shape).map(([key, member]) => ({
    key,
    isRequired: !mayBeAbsent(member),
    inputs: inputsFor(member, below(place, keyStep(key))),
  }));
  const counts = countsOf(type, "Properties", members.length + 3);
  if (!counts || members.some(({ isRequired, inputs }) => isRequired && !inputs)) return undefined;
  const entries = members.flatMap(({ key, isRequired, inputs }) => {
    const entry = inputs?.map((value) => [[key, value]]);
    return entry ? (isRequired ? entry : fc.oneof(fc.constant([]), entry)) : [];
  });
  const further = (type.indexes ?? []).map((index) => {
    const [key, value] = [index.key, index.value].map((part) => inputsFor(part, below(place, "[key]")));
    return key && value && fc.tuple(key, value);
  });
  const [least, most] = counts.map((count) => Math.max(0, count - members.length)) as [number, number];
  const others = arrays(oneOf(further), [least, most], (pair) => (pair as unknown[])[0]);
  const required = new Set(members.flatMap(({ key, isRequired }) => (isRequired ? key : [])));
  const withinLimit = (pairs: [string, unknown][]) => {
    const surplus = new Set(pairs.filter(([key]) => !required.has(key)).slice(Math.max(0, counts[1] - required.size)));
    return Object.fromEntries(pairs.filter((pair) => !surplus.has(pair)));
  };
  return others && fc.tuple(others, ...entries).map((parts) => withinLimit(parts.flat() as [string, unknown][]));
};

const unchecked = (scope: string): Inputs => {
  const values = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));
  return new Bounded(values, (value) => scope === "any" || isWithin(value, scope), "");
};

const candidatesFor = (type: Type, place: Place): Inputs => {
  switch (type.kind) {
    case "str":
      return strings(type);
    case "int":
    case "num":
    case "money":
      return numbers(type);
    case "bool":
      return fc.boolean();
    case "absent":
      return undefined;
    case "enum":
    case "literal":
      return fc.constantFrom(...type.values);
    case "date":
      return dates();
    case "bigint":
      return fc.bigInt();
    case "url":
      return urls();
    case "bytes":
      return fc.uint8Array();
    case "file":
    case "blob":
      return files(type);
    case "set":
    case "map":
    case "transform":
      return inputsFor(type.input as Type, place);
    case "json":
      return unchecked(type.scope);
    case "list":
    case "tuple":
      return lists(type, place);
    case "obj":
    case "record":
      return objects(type, place);
    case "union":
      return oneOf(type.members.map((member) => inputsFor(member, place)));
    case "lazy":
      return place.levels > 0 ? inputsFor(type.definition.type, { ...place, levels: place.levels - 1 }) : undefined;
  }
};

const summingToOne = (shares: unknown): unknown => {
  const sum = Object.values(shares as number[]).reduce((total, share) => total + share, 0);
  const entries = Object.entries(shares as Fields).map(([key, share]) => [key, (share as number) / sum] as const);
  return Array.isArray(shares) ? entries.map(([, share]) => share) : Object.fromEntries(entries);
};

/** Whether an arbitrary gives any value at all. */
const givesValues = (inputs: Arbitrary<unknown>): boolean => {
  try {
    valueFor(inputs, 1);
    return true;
  } catch (error) {
    if (error instanceof NoValueError) return false;
    throw error;
  }
};

const planInputs = (type: Type, place: Place): Inputs => {
  const candidates = candidatesFor(type, place);
  let inputs = stepOf(type, sumRule.name) ? candidates?.map(summingToOne) : candidates;
  // Whatever has no rules of its own is valid if its parts are. A union's member can still refuse another's value.
  const isJudged = type.steps.length > 0 || !!(type.input || type.indexes || type.members || type.scope);
  if (inputs && isJudged) {
    inputs = new Bounded(inputs, (input) => runType(type, input).ok, place.path);
    if (!givesValues(inputs)) inputs = undefined;
  }
  if (!inputs && type.steps.length > 0) place.plan.blocked ??= place.path;
  return type.flags.nullable ? oneOf([fc.constant(null), inputs, inputs]) : inputs;
};

/** Valid inputs for a type. */
export const inputsFor = (type: Type, place: Place): Inputs => {
  const byLevels = place.plan.known.get(type) ?? new Map<number, Inputs>();
  place.plan.known.set(type, byLevels);
  if (!byLevels.has(place.levels)) byLevels.set(place.levels, planInputs(type, place));
  return byLevels.get(place.levels);
};
