/** An object whose members are not known. */
export type Fields = Record<string, unknown>;

/** Whether an object has a key of its own. */
export const hasOwn = (object: unknown, key: string): boolean =>
  // biome-ignore lint/suspicious/noPrototypeBuiltins: V8 folds this form inside for-in, and older engines have it
  Object.prototype.hasOwnProperty.call(object, key);

/** An object that is no array. */
export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

/** An object that keeps its contents in properties, which a `Map` or a `Date` does not. */
export const isPlain = (value: unknown): value is Fields =>
  isObject(value) && (value.constructor === Object || tagOf(value) === "Object");

/** True across realms too. */
export const isDate = (value: unknown): value is Date => value instanceof Date || tagOf(value) === "Date";

/** Whether a value is of a kind that `typeof` names, or is an instance of a global class, from any realm. */
export const isWithin = (value: unknown, scope: string): boolean => {
  if (value == null || scope === "any" || scope === "notNull") return value != null;
  const global = /^[A-Z]/.test(scope) && (globalThis as Fields)[scope];
  return typeof value === scope || tagOf(value) === scope || (typeof global === "function" && value instanceof global);
};

/** Names such as `constructor`, which every object inherits, count only as own keys. */
export const isInheritedName = (key: string): boolean => key in Object.prototype;

/** The value of an object's member. */
export const readField = (object: Fields, key: string): unknown =>
  isInheritedName(key) && !hasOwn(object, key) ? undefined : object[key];

/** Assigns an own property, even one named `__proto__`. */
export const setOwn = (object: Fields, key: string, value: unknown): void => {
  if (key === "__proto__") {
    Object.defineProperty(object, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  } else object[key] = value;
};

/** `Number.isFinite`, under a name that a minifier can shorten. */
export const isFiniteNumber = Number.isFinite;

/** What follows "got" in a message. */
export const kindOf = (value: unknown): unknown =>
  Array.isArray(value)
    ? "array"
    : typeof value === "number" && !isFiniteNumber(value)
      ? value
      : typeof value === "object" && tagOf(value) !== "Object"
        ? tagOf(value)
        : typeof value;

/** Past this length an array is not sized ahead, and its holes are not filled: it may be sparse. */
export const LONG_LIST = 4e6;

/** An array that is sized for the copy of another. */
export const newList = (length: number): unknown[] => new Array(length > LONG_LIST ? 0 : length);

/** Whether `JSON.stringify` writes a value that no type describes, and does not drop it, empty it or throw. */
export const isWritable = (value: unknown): boolean =>
  typeof value === "object"
    ? value === null ||
      Array.isArray(value) ||
      isPlain(value) ||
      (value as { toJSON?: () => unknown }).toJSON?.() != null
    : typeof value === "string" || typeof value === "boolean" || isFiniteNumber(value);

/** A value as JSON would carry it to a string member. */
export const dateAsText = (value: unknown): unknown => (isDate(value) ? value.toJSON() : value);
