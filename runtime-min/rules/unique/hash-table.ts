import { fullHash, type Search, sameJson } from "./canonical.js";

// Items go into a hash table, first by a quick hash of a few characters. If they crowd it, they go in again by a full one.

/**
 * The table holds the last item of each bucket, then three numbers for each item: its hash, the item before it in its
 * bucket, and a place in the list of items that have such a one.
 */
export interface HashTable {
  readonly table: Int32Array;
  readonly shift: number;
  readonly buckets: number;
  /** The end of that list. */
  collisions: number;
}

const CROWDED = -2;
const SPARE_LENGTH = 2 ** 17;

// Allocating a table costs more than a short search does, so one is kept. A search that begins
// within another finds it taken.
let spareTable: Int32Array | undefined;

/** An empty table for a list of some length. */
export const startTable = (length: number): HashTable => {
  const shift = Math.clz32(length) - 2;
  const buckets = 1 << (32 - shift);
  const size = buckets + 3 * length;
  const table = spareTable && spareTable.length >= size ? spareTable.fill(0, 0, buckets) : new Int32Array(size);
  spareTable = undefined;
  return { table, shift, buckets, collisions: buckets + 2 };
};

/** Adds an item. It has no branch, as a misprediction at each collision would cost as much as all the rest. */
export const addHash = (hashed: HashTable, index: number, itemHash: number): void => {
  const { table, shift, buckets, collisions } = hashed;
  const entry = buckets + 3 * index;
  const hash = Math.imul(itemHash, 0x9e3779b1);
  const earlier = table[hash >>> shift] as number;
  table[hash >>> shift] = entry;
  table[entry] = hash;
  table[entry + 1] = earlier;
  table[collisions] = entry;
  hashed.collisions = collisions + ((-earlier >> 31) & 3);
};

/** A table of all the items of a list. */
export const hashAll = (items: unknown[], hashOf: (item: unknown) => number): HashTable => {
  const hashed = startTable(items.length);
  for (let index = 0; index < items.length; index++) addHash(hashed, index, hashOf(items[index]));
  return hashed;
};

/** Compares the items that met in a bucket. It gives up where one takes over `mostSteps` steps. */
const firstEqual = (
  items: unknown[],
  { table, buckets, collisions }: HashTable,
  mostSteps: number,
  search: Search,
): number => {
  let found = -1;
  for (let at = buckets + 2; at < collisions && found === -1; at += 3) {
    const entry = table[at] as number;
    let left = mostSteps;
    for (let other = table[entry + 1] as number; other !== 0 && found === -1; other = table[other + 1] as number) {
      if (--left < 0) found = CROWDED;
      if (table[other] !== table[entry]) continue;
      const index = (entry - buckets) / 3;
      if (sameJson(items[(other - buckets) / 3], items[index], search.depth, search)) found = index;
      left -= 16;
    }
  }
  if (table.length <= SPARE_LENGTH) spareTable = table;
  return found;
};

/** V8 hashes a longer text by its length alone, so a `Set` of those can be made slow. */
const isShortText = (item: unknown): boolean => typeof item === "string" && item.length < 16_000;

const firstInSet = (texts: unknown[]): number => {
  const seen = new Set();
  return texts.findIndex((text, index) => seen.add(text).size === index);
};

/** The index of the first item that equals an earlier one as canonical JSON, or -1. `quick` holds them by a quick hash. */
export const firstDuplicate = (items: unknown[], search: Search, quick?: HashTable): number => {
  const found = quick ? firstEqual(items, quick, 96, search) : CROWDED;
  if (found !== CROWDED) return found;
  if (items.length < 2) return -1;
  if (items.every(isShortText)) return firstInSet(items);
  return firstEqual(
    items,
    hashAll(items, (item) => fullHash(item, search.depth, search)),
    Infinity,
    search,
  );
};

/** For a few strings or numbers, a table costs more than it saves. */
export const firstRepeat = (items: unknown[]): number => {
  for (let index = 1; index < items.length; index++) {
    for (let earlier = 0; earlier < index; earlier++) if (items[earlier] === items[index]) return index;
  }
  return -1;
};
