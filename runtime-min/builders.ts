import { format } from "./checks/constraints.js";
import { isDateTime, isFullDate, isFullTime } from "./checks/date-time.js";
import { isEmail, isHostname, isIpv4, isIpv6, isUri, isUuid } from "./checks/formats.js";
import { demand } from "./errors.js";
import { deferred, lazyType } from "./kinds/lazy.js";
import { listType, tupleType } from "./kinds/list.js";
import { type Members, objectType } from "./kinds/object.js";
import { recordType } from "./kinds/record.js";
import {
  anyType,
  booleanType,
  dateType,
  enumType,
  intType,
  literalType,
  moneyType,
  numberType,
  stringType,
} from "./kinds/scalars.js";
import { unionType } from "./kinds/union.js";
import type { Model } from "./model.js";
import { asType, createType, isType, withCheck } from "./type.js";
import type { Infer, InferShape, JxType, Literal, Shape } from "./types.js";
import { isObject } from "./values.js";

export * from "./rules.js";

/** Users see a model node through its public interface. */
const typed = <Type>(model: Model): Type => model as Type;

/** A string. */
export const str = (): JxType<string> => typed(stringType());

/** A whole number. */
export const int = (): JxType<number> => typed(intType());

/** A finite number. */
export const num = (): JxType<number> => typed(numberType());

/** An amount of money in minor units, such as cents. It is never scaled. */
export const money = (): JxType<number> => typed(moneyType());

/** `true` or `false`. */
export const bool = (): JxType<boolean> => typed(booleanType());

/** Any value, passed through as it is. */
export const json = (): JxType<unknown> => typed(anyType());

/** A `Date`, from an RFC 3339 string or a valid `Date`. */
export const date = (): JxType<Date> => typed(dateType());

const isLiteral = (value: unknown): boolean =>
  value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

/** One of the listed values: `enums(["draft", "sent"])`. */
export const enums = <const Value extends Literal>(
  values: readonly Value[],
): JxType<Value> & { readonly values: readonly Value[] } => {
  demand(Array.isArray(values) && values.length > 0, "enums() needs at least one value");
  demand(values.every(isLiteral), "enums() takes strings, finite numbers, booleans and null");
  return typed(enumType([...new Set(values)]));
};

/** Exactly this value. */
export const literal = <const Value extends Literal>(value: Value): JxType<Value> => {
  demand(isLiteral(value), "literal() takes a string, a finite number, a boolean or null");
  return typed(literalType(value));
};

/** An object with these members. Other keys are stripped. */
export const obj = <Fields extends Shape>(shape: Fields): JxType<InferShape<Fields>> & { readonly shape: Fields } => {
  demand(isObject(shape) && !isType(shape), "obj() takes an object of types");
  return typed(objectType({ ...shape } as unknown as Members));
};

/** Another name for `obj`. */
export const schema: typeof obj = obj;

/** An array of one type. A shape stands for an object: `list({ id: str() })`. */
export function list<Item extends JxType>(item: Item): JxType<Infer<Item>[]> & { readonly item: Item };
export function list<Fields extends Shape>(
  shape: Fields,
): JxType<InferShape<Fields>[]> & { readonly item: JxType<InferShape<Fields>> };
export function list(item: JxType | Shape): JxType {
  const type = isObject(item) && !isType(item) ? obj(item as Shape) : item;
  return typed(listType(asType(type, "the item of list()"), "list"));
}

const asTypes = (types: unknown, builder: string): Model[] => {
  demand(Array.isArray(types), `${builder}() takes an array of types`);
  return types.map((type, index) => asType(type, `item ${index} of ${builder}()`));
};

type InferItems<Items extends readonly JxType[]> = Items extends readonly [
  ...infer Leading extends readonly JxType[],
  infer Last extends JxType & { readonly flags: { readonly optional: true } },
]
  ? [...InferItems<Leading>, Infer<Last>?]
  : { -readonly [Index in keyof Items]: Infer<Items[Index]> };

/** An array with a type for each position, and one for any further items: `tuple([str(), int()])`. */
export function tuple<const Items extends readonly JxType[]>(items: Items): JxType<InferItems<Items>>;
export function tuple<const Items extends readonly JxType[], Rest extends JxType>(
  items: Items,
  rest: Rest,
): JxType<[...InferItems<Items>, ...Infer<Rest>[]]>;
export function tuple(items: readonly JxType[], rest?: JxType): JxType {
  const item = rest === undefined ? undefined : asType(rest, "the rest of tuple()");
  return typed(tupleType(asTypes(items, "tuple"), item, [], "list"));
}

/** Any of these types: `union([str(), int()])`. Objects with a shared literal key are picked by it. */
export const union = <const Types extends readonly JxType[]>(types: Types): JxType<Infer<Types[number]>> => {
  const members = asTypes(types, "union");
  demand(members.length > 0, "union() needs at least one type");
  // What a member does with a missing value, the union does.
  const { optional, default: fallback } = Object.assign({}, ...members.map(({ flags }) => flags).reverse());
  const type = unionType(members);
  return typed(
    optional || fallback !== undefined
      ? createType(type, { flags: fallback === undefined ? { optional } : { default: fallback } })
      : type,
  );
};

/** An object with any keys, or with the keys that `key` accepts: `record(int())`, `record(uuid(), int())`. */
export function record<Value extends JxType>(value: Value): JxType<Record<string, Infer<Value>>>;
export function record<Key extends string, Value extends JxType>(
  key: JxType<Key>,
  value: Value,
): JxType<string extends Key ? Record<string, Infer<Value>> : Partial<Record<Key, Infer<Value>>>>;
export function record(...types: JxType[]): JxType {
  const key = types.length > 1 ? asType(types[0], "the key of record()") : stringType();
  const value = asType(types[types.length - 1], "the value of record()");
  const isText = key.kind === "str" || key.values?.every((name) => typeof name === "string");
  demand(isText, `the key of record() must be a string type, not ${key.kind}`);
  return typed(recordType([{ key, value }]));
}

/** Refers to a type that is defined later, or to itself. `name` is its key under `$defs`. */
export const lazy = <T>(get: () => JxType<T>, name = "Lazy"): JxType<T> => {
  demand(typeof get === "function", "lazy() takes a function that gives a type");
  return typed(lazyType(deferred(name, () => asType(get(), "the result of lazy()"))));
};

const formatted = (name: string, test: (text: string) => boolean): JxType<string> =>
  typed(withCheck(stringType(), format(name, test)));

/** An RFC 3339 date and time, kept as a string. `date()` gives a `Date`. */
export const dateTime = (): JxType<string> => formatted("date-time", isDateTime);

/** A calendar date such as `2027-01-31`, kept as a string. */
export const isoDate = (): JxType<string> => formatted("date", isFullDate);

/** A time of day with its offset, such as `08:30:00Z`. */
export const time = (): JxType<string> => formatted("time", isFullTime);

/** An RFC 5321 email address. */
export const email = (): JxType<string> => formatted("email", isEmail);

/** An RFC 3986 URI, with its scheme. */
export const uri = (): JxType<string> => formatted("uri", isUri);

/** A UUID of any version. */
export const uuid = (): JxType<string> => formatted("uuid", isUuid);

/** An IPv4 address in dotted decimal. */
export const ipv4 = (): JxType<string> => formatted("ipv4", isIpv4);

/** An IPv6 address. */
export const ipv6 = (): JxType<string> => formatted("ipv6", isIpv6);

/** An RFC 1123 host name. */
export const hostname = (): JxType<string> => formatted("hostname", isHostname);
