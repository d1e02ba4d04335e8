import { demand } from "../errors/thrown.js";
import { lazyBehavior } from "../kinds/lazy.js";
import { listBehavior, tupleBehavior } from "../kinds/list.js";
import { objectBehavior } from "../kinds/object.js";
import { recordBehavior } from "../kinds/record.js";
import {
  booleanBehavior,
  choiceBehavior,
  intBehavior,
  moneyBehavior,
  numberBehavior,
  stringBehavior,
  uncheckedBehavior,
} from "../kinds/scalars.js";
import { unionBehavior } from "../kinds/union.js";
import { deferred } from "../model/graph.js";
import type { Members } from "../model/node.js";
import type { Runnable, Type } from "../model/runnable.js";
import type { Infer, InferInput, InferShape, InputShape, JxType, Literal, Shape } from "../public/types.js";
import { publishNamed } from "../schema/references.js";
import { isObject } from "../values.js";
import { asType, build, isType } from "./create.js";

/** A string. */
export const str = (): JxType<string, string> => build({ kind: "str" }, stringBehavior);

/** A whole number. */
export const int = (): JxType<number, number> => build({ kind: "int" }, intBehavior);

/** A finite number. */
export const num = (): JxType<number, number> => build({ kind: "num" }, numberBehavior);

/** An amount of money in minor units, such as cents. It is never scaled. */
export const money = (): JxType<number, number> => build({ kind: "money" }, moneyBehavior);

/** `true` or `false`. */
export const bool = (): JxType<boolean, boolean> => build({ kind: "bool" }, booleanBehavior);

/** Any value, passed through as it is. */
export const json = (): JxType<unknown, unknown> => build({ kind: "json", scope: "any" }, uncheckedBehavior);

const isLiteral = (value: unknown): boolean =>
  value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

/** One of the listed values: `enums(["draft", "sent"])`. */
export const enums = <const Value extends Literal>(
  values: readonly Value[],
): JxType<Value, Value> & { readonly values: readonly Value[] } => {
  demand(Array.isArray(values) && values.length > 0, "enums() needs at least one value");
  demand(values.every(isLiteral), "enums() takes strings, finite numbers, booleans and null");
  return build({ kind: "enum", values: Object.freeze([...new Set(values)]) }, choiceBehavior);
};

/** Exactly this value. */
export const literal = <const Value extends Literal>(value: Value): JxType<Value, Value> => {
  demand(isLiteral(value), "literal() takes a string, a finite number, a boolean or null");
  return build({ kind: "literal", values: Object.freeze([value]) }, choiceBehavior);
};

/** An object with these members. Other keys are stripped. */
export const obj = <Fields extends Shape>(
  shape: Fields,
): JxType<InferShape<Fields>, InputShape<Fields>> & { readonly shape: Fields } => {
  demand(isObject(shape) && !isType(shape), "obj() takes an object of types");
  for (const [key, member] of Object.entries(shape)) asType(member, `member "${key}"`);
  return build({ kind: "obj", shape: Object.freeze({ ...shape }) as unknown as Members<Runnable> }, objectBehavior);
};

/** Another name for `obj`. */
export const schema: typeof obj = obj;

/** An array of one type. A shape stands for an object: `list({ id: str() })`. */
export function list<Item extends JxType>(
  item: Item,
): JxType<Infer<Item>[], InferInput<Item>[]> & { readonly item: Item };
export function list<Fields extends Shape>(
  shape: Fields,
): JxType<InferShape<Fields>[], InputShape<Fields>[]> & { readonly item: JxType<InferShape<Fields>> };
export function list(item: JxType | Shape): JxType {
  const type = isObject(item) && !isType(item) ? obj(item as Shape) : item;
  return build({ kind: "list", item: asType(type, "the item of list()") }, listBehavior);
}

const asTypes = (types: unknown, builder: string): Type[] => {
  demand(Array.isArray(types), `${builder}() takes an array of types`);
  return types.map((type, index) => asType(type, `item ${index} of ${builder}()`));
};

type Side = "input" | "output";

type Of<Given extends JxType, Which extends Side> = NonNullable<Given["~standard"]["types"]>[Which];

type RecordOf<Key extends string, Value> = string extends Key ? Record<string, Value> : Partial<Record<Key, Value>>;

type InferItems<Items extends readonly JxType[], Which extends Side> = Items extends readonly [
  ...infer Leading extends readonly JxType[],
  infer Last extends JxType & { readonly flags: { readonly optional: true } },
]
  ? [...InferItems<Leading, Which>, Of<Last, Which>?]
  : { -readonly [Index in keyof Items]: Of<Items[Index], Which> };

/** An array with a type for each position, and one for any further items: `tuple([str(), int()])`. */
export function tuple<const Items extends readonly JxType[]>(
  items: Items,
): JxType<InferItems<Items, "output">, InferItems<Items, "input">>;
export function tuple<const Items extends readonly JxType[], Rest extends JxType>(
  items: Items,
  rest: Rest,
): JxType<[...InferItems<Items, "output">, ...Infer<Rest>[]], [...InferItems<Items, "input">, ...InferInput<Rest>[]]>;
export function tuple(items: readonly JxType[], rest?: JxType): JxType {
  const item = rest === undefined ? undefined : asType(rest, "the rest of tuple()");
  return build({ kind: "tuple", head: asTypes(items, "tuple"), item, tail: [] }, tupleBehavior);
}

/** Any of these types: `union([str(), int()])`. Objects with a shared literal key are picked by it. */
export const union = <const Types extends readonly JxType[]>(
  types: Types,
): JxType<Infer<Types[number]>, InferInput<Types[number]>> => {
  const members = asTypes(types, "union");
  demand(members.length > 0, "union() needs at least one type");
  // What a member does with a missing value, the union does.
  const { optional, default: fallback } = Object.assign({}, ...members.map(({ flags }) => flags).reverse());
  const flags = fallback !== undefined ? { default: fallback } : optional ? { optional } : {};
  return build({ kind: "union", members }, unionBehavior, { flags });
};

/** An object with any keys, or with the keys that `key` accepts: `record(int())`, `record(uuid(), int())`. */
export function record<Value extends JxType>(
  value: Value,
): JxType<Record<string, Infer<Value>>, Record<string, InferInput<Value>>>;
export function record<Key extends string, Value extends JxType>(
  key: JxType<Key>,
  value: Value,
): JxType<RecordOf<Key, Infer<Value>>, RecordOf<Key, InferInput<Value>>>;
export function record(...types: JxType[]): JxType {
  const key = asType(types.length > 1 ? types[0] : str(), "the key of record()");
  const value = asType(types[types.length - 1], "the value of record()");
  const isText = key.kind === "str" || key.values?.every((name) => typeof name === "string");
  demand(
    !key.checks.some(({ rule }) => rule.change),
    "the key of record() is checked as it stands, and cannot be changed",
  );
  demand(isText, `the key of record() must be a string type, not ${key.kind}`);
  return build({ kind: "record", shape: Object.freeze({}), indexes: [{ key, value }] }, recordBehavior);
}

/** Refers to a type that is defined later, or to itself. `name` is its key under `$defs`. */
export const lazy = <T, In = T>(get: () => JxType<T, In>, name = "Lazy"): JxType<T, In> => {
  demand(typeof get === "function", "lazy() takes a function that gives a type");
  const definition = deferred(name, () => asType(get(), "the result of lazy()"));
  return build({ kind: "lazy", definition }, lazyBehavior, { publish: publishNamed });
};
