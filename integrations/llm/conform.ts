import { alternativesOf } from "../../runtime-min/forms/form-plan.js";
import { exactNumber } from "../../runtime-min/forms/text.js";
import type { Type } from "../../runtime-min/model/runnable.js";
import { acceptsNull, isList, isNumeric } from "../../runtime-min/model/traits.js";
import { type Fields, hasOwn, isObject } from "../../runtime-min/values.js";
import { numberIn, wholeValueIn } from "./loose-json.js";

/** The types that any of some types can be, with no union among them. */
export const choicesAmong = (types: readonly Type[]): Type[] => [
  ...new Set(types.flatMap((type) => alternativesOf(type))),
];

/** The types that the item at an index of a list can have. */
export const itemTypesAt = (choices: readonly Type[], index: number, length: number): Type[] =>
  choices.flatMap(({ head = [], tail = [], item }) => head[index] ?? tail[index - length + tail.length] ?? item ?? []);

/** The object types among some choices that no literal in a value rules out. */
export const objectsFitting = (choices: readonly Type[], value: Fields): Type[] => {
  const objects = choices.filter(({ shape }) => shape);
  const fitting = objects.filter(({ shape = {} }) =>
    Object.entries(shape).every(
      ([key, { values }]) =>
        !values || !hasOwn(value, key) || isObject(value[key]) || values.map(String).includes(`${value[key]}`),
    ),
  );
  return fitting.length > 0 ? fitting : objects;
};

/** The types that the member at a key can have. */
export const memberTypesAt = (objects: readonly Type[], key: string): Type[] =>
  objects.flatMap(({ shape = {}, indexes = [] }) =>
    hasOwn(shape, key) ? (shape[key] as Type) : indexes.map(({ value }) => value),
  );

/** What a string stands for, where no string will do and it spells a value that will. */
const unquoted = (types: readonly Type[], text: string): unknown => {
  const choices = choicesAmong(types);
  if (choices.some((own) => own.accepts(text) || own.wire?.includes("string"))) return text;
  // A number that a double would round stays as it was sent, and is refused.
  const value = numberIn(text.trim()) === undefined ? wholeValueIn(text) : exactNumber(text);
  if (value === null) return types.some(acceptsNull) ? null : text;
  const fits = (own: Type) =>
    typeof value === "number"
      ? isNumeric(own) || own.accepts(value)
      : Array.isArray(value)
        ? isList(own)
        : own.accepts(value);
  return value !== undefined && choices.some(fits) ? value : text;
};

const MAX_DEPTH = 1000;

/** A value in which the numbers, booleans and nested JSON that were sent as strings are themselves. */
export const conform = (types: readonly Type[], given: unknown, depth = 0): unknown => {
  if (types.length === 0 || depth > MAX_DEPTH) return given;
  const value = typeof given === "string" ? unquoted(types, given) : given;
  if (typeof value !== "object" || value === null) return value;
  const choices = choicesAmong(types);
  if (Array.isArray(value))
    return value.map((item, index) => conform(itemTypesAt(choices, index, value.length), item, depth + 1));
  const objects = objectsFitting(choices, value as Fields);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, conform(memberTypesAt(objects, key), member, depth + 1)]),
  );
};
