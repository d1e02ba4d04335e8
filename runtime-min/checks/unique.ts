import { tableOf } from "../memo.js";
import { tooDeep } from "../messages.js";
import type { Memo } from "../model.js";
import { type Fields, hasOwn, isDate } from "../values.js";

// Items are equal when their canonical JSON is. They go into an open-addressed table, first by a
// quick hash that samples a few characters. Items that crowd it go in again by a full hash, whose
// random multiplier nobody can choose collisions for.

const multiplier = /* @__PURE__ */ (() => (Math.random() * 2 ** 30 + 2 ** 30) | 1)();
const numberBytes = /* @__PURE__ */ (() => new DataView(new ArrayBuffer(8)))();

export const mix = (hash: number, part: number): number => {
  const product = Math.imul(hash ^ part, multiplier);
  return product ^ (product >>> 15);
};

export const quickTextHash = (text: string): number => {
  const { length } = text;
  let hash = length;
  if (length < 6) {
    for (let at = 0; at < length; at++) hash = (hash * 37 + text.charCodeAt(at)) | 0;
    return hash;
  }
  hash += text.charCodeAt(0) * 61 + text.charCodeAt(length >> 1) * 3721;
  const end =
    text.charCodeAt(length - 1) ^
    (text.charCodeAt(length - 2) << 7) ^
    (text.charCodeAt(length - 3) << 14) ^
    (text.charCodeAt(length - 4) << 21);
  return Math.imul(hash, 0x85ebca6b) ^ end;
};

export const quickNumberHash = (value: number): number => value ^ (value * 4099.37);

const textHash = (text: string): number => {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return mix(hash, text.length);
};

/** A value as JSON sees it. */
const canonical = (value: unknown): unknown => {
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value !== "object") return value === undefined ? null : value;
  return value && value.constructor !== Object && !Array.isArray(value) && isDate(value) ? value.toJSON() : value;
};

const definedKeys = (value: Fields): string[] => Object.keys(value).filter((key) => value[key] !== undefined);

/** The bounds of one search: items may hold unchecked values, which can be cyclic. */
export interface Search {
  readonly depth: number;
  readonly maxDepth: number;
  /** For recursive types, whose inner lists have been hashed already. */
  readonly memo?: Memo;
}

const fullHash = (item: unknown, depth: number, search: Search): number => {
  const value = canonical(item);
  if (typeof value === "string") return textHash(value);
  if (typeof value === "number") {
    numberBytes.setFloat64(0, value);
    let hash = 2;
    for (let at = 0; at < 8; at += 2) hash = mix(hash, numberBytes.getUint16(at));
    return hash;
  }
  if (typeof value !== "object" || value === null) return value ? 3 : 4;
  if (depth >= search.maxDepth) throw tooDeep(search.maxDepth);

  const known = search.memo && tableOf<unknown, number>(search.memo, fullHash);
  let hash = known?.get(value);
  if (hash !== undefined) return hash;
  hash = 5;
  if (Array.isArray(value)) {
    // Holes are skipped, so that a sparse array costs what it holds.
    for (const inner of Object.values(value)) {
      if (canonical(inner) !== null) hash = mix(mix(hash, 7), fullHash(inner, depth + 1, search));
      else if (value.length < 4e6) hash = mix(hash, 6);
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

const sameJson = (first: unknown, second: unknown, depth: number, search: Search): boolean => {
  const a = canonical(first) as Fields;
  const b = canonical(second) as Fields;
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a) ? !Array.isArray(b) || a.length !== b.length : Array.isArray(b)) return false;
  if (depth >= search.maxDepth) throw tooDeep(search.maxDepth);
  const keys = Array.isArray(a) ? Object.keys({ ...a, ...b }) : definedKeys(a);
  if (!Array.isArray(a) && keys.length !== definedKeys(b).length) return false;
  return keys.every(
    (key) =>
      (Array.isArray(a) || (hasOwn(b, key) && b[key] !== undefined)) && sameJson(a[key], b[key], depth + 1, search),
  );
};

const CROWDED = -2;
const SPARE_LENGTH = 2 ** 16;

// Allocating a table costs more than a short search does, so one is kept. A search that begins
// within another, from a getter, finds it taken.
let spareTable: Int32Array | undefined;

/** Each slot holds an item's index plus one, and its hash. `patience` is how many probes an item may take. */
const searchTable = (items: unknown[], hashOf: (item: unknown) => number, patience: number, search: Search): number => {
  const { length } = items;
  const shift = Math.clz32(length) - 2;
  const size = 2 << (32 - shift);
  const table = spareTable && spareTable.length >= size ? spareTable.fill(0, 0, size) : new Int32Array(size);
  spareTable = undefined;
  let found = -1;
  for (let index = 0; index < length && found === -1; index++) {
    const hash = hashOf(items[index]) | 0;
    let at = (Math.imul(hash, 0x9e3779b1) >>> shift) << 1;
    for (let left = patience; table[at] !== 0 && found === -1; at = (at + 2) & (size - 1)) {
      if (table[at + 1] === hash) {
        if (sameJson(items[(table[at] as number) - 1], items[index], search.depth, search)) found = index;
        left -= 16;
      }
      if (--left < 0 && found === -1) found = CROWDED;
    }
    table[at] = index + 1;
    table[at + 1] = hash;
  }
  if (table.length <= SPARE_LENGTH) spareTable = table;
  return found;
};

/** The index of the first item that equals an earlier one, or -1. `quickHash` agrees for equal items. */
// biome-ignore lint/suspicious/noExplicitAny: a quick hash knows the type of its items
export const firstDuplicate = (items: unknown[], search: Search, quickHash?: (item: any) => number): number => {
  if (items.length < 2) return -1;
  const found = quickHash ? searchTable(items, quickHash, 96, search) : CROWDED;
  if (found !== CROWDED) return found;
  return searchTable(items, (item) => fullHash(item, search.depth, search), Number.POSITIVE_INFINITY, search);
};

/** For a few strings or numbers, a table costs more than it saves. */
export const firstRepeat = (items: unknown[]): number => {
  for (let index = 1; index < items.length; index++) {
    for (let earlier = 0; earlier < index; earlier++) if (items[earlier] === items[index]) return index;
  }
  return -1;
};
