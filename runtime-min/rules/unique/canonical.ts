import { TOO_DEEP } from "../../errors/faults.js";
import { tableOf } from "../../interpret/memo.js";
import type { Memo } from "../../model/runnable.js";
import { type Fields, hasOwn, isDate, isWithin, LONG_LIST } from "../../values.js";

// Values as their canonical JSON has them. Nobody can choose collisions for a random multiplier.

const multiplier = /* @__PURE__ */ (() => (Math.random() * 2 ** 30 + 2 ** 30) | 1)();
const numberBytes = /* @__PURE__ */ (() => new DataView(new ArrayBuffer(8)))();

const mix = (hash: number, part: number): number => {
  const product = Math.imul(hash ^ part, multiplier);
  return product ^ (product >>> 15);
};

const textHash = (text: string): number => {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return mix(hash, text.length);
};

/** A value as JSON sees it. */
const canonical = (value: unknown): unknown => {
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value !== "object") return value === undefined ? null : value;
  if (!value || value.constructor === Object || Array.isArray(value)) return value;
  if (isDate(value) || isWithin(value, "URL")) return (value as Date).toJSON();
  return ["Set", "Map", "Uint8Array"].some((name) => isWithin(value, name)) ? [...(value as Set<unknown>)] : value;
};

const definedKeys = (value: Fields): string[] => Object.keys(value).filter((key) => value[key] !== undefined);

/** The bounds of one search: items may hold unchecked values, which can be cyclic. */
export interface Search {
  readonly depth: number;
  readonly maxDepth: number;
  /** For recursive types, whose inner lists have been hashed already. */
  readonly memo?: Memo;
}

/** A hash of all of a value. */
export const fullHash = (item: unknown, depth: number, search: Search): number => {
  const value = canonical(item);
  if (typeof value === "string" || typeof value === "bigint") return textHash(`${value}`);
  if (typeof value === "number") {
    numberBytes.setFloat64(0, value);
    let hash = 2;
    for (let at = 0; at < 8; at += 2) hash = mix(hash, numberBytes.getUint16(at));
    return hash;
  }
  if (typeof value !== "object" || value === null) return value ? 3 : 4;
  if (depth >= search.maxDepth) throw TOO_DEEP;

  const known = search.memo && tableOf<unknown, number>(search.memo, fullHash);
  let hash = known?.get(value);
  if (hash !== undefined) return hash;
  hash = 5;
  if (Array.isArray(value)) {
    // Holes are skipped, so that a sparse array costs what it holds.
    for (const inner of Object.values(value)) {
      if (canonical(inner) !== null) hash = mix(mix(hash, 7), fullHash(inner, depth + 1, search));
      else if (value.length < LONG_LIST) hash = mix(hash, 6);
    }
    known?.set(value, hash);
    return hash;
  }
  for (const key of definedKeys(value as Fields)) {
    const inner = fullHash((value as Fields)[key], depth + 1, search);
    hash = (hash + mix(mix(textHash(key), inner >>> 16), inner & 0xffff)) | 0;
  }
  return hash;
};

/** Whether two values have the same canonical JSON. */
export const sameJson = (first: unknown, second: unknown, depth: number, search: Search): boolean => {
  const a = canonical(first) as Fields;
  const b = canonical(second) as Fields;
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  // A file's contents cannot be read at once, so it equals only itself.
  if (a.constructor !== Object && isWithin(a, "Blob")) return false;
  if (Array.isArray(a) ? !Array.isArray(b) || a.length !== b.length : Array.isArray(b)) return false;
  if (depth >= search.maxDepth) throw TOO_DEEP;
  const keys = Array.isArray(a) ? Object.keys({ ...a, ...b }) : definedKeys(a);
  if (!Array.isArray(a) && keys.length !== definedKeys(b).length) return false;
  return keys.every(
    (key) =>
      (Array.isArray(a) || (hasOwn(b, key) && b[key] !== undefined)) && sameJson(a[key], b[key], depth + 1, search),
  );
};
