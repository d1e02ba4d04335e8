import { fullHash, type Search, sameJson } from "./canonical.js";

// Items go into a hash table, first by a quick hash of a few characters. If they crowd it, they go in again by a full one.

/** Gives the hash for the items of one list. */
// biome-ignore lint/suspicious/noExplicitAny: a quick hash knows the type of its items
export type Hasher = (items: any[]) => (item: any) => number;

const CROWDED = -2;
const SPARE_LENGTH = 2 ** 17;

// Allocating a table costs more than a short search does, so one is kept. A search that begins
// within another, from a getter, finds it taken.
let spareTable: Int32Array | undefined;

/**
 * The table holds the last item of each bucket, then three numbers for each item: its hash, the item before it in its
 * bucket, and a place in the list of items that have such a one. `patience` is how many steps an item may take.
 */
const searchTable = (items: unknown[], hashOf: (item: unknown) => number, patience: number, search: Search): number => {
  const { length } = items;
  const shift = Math.clz32(length) - 2;
  const buckets = 1 << (32 - shift);
  const size = buckets + 3 * length;
  const table = spareTable && spareTable.length >= size ? spareTable.fill(0, 0, buckets) : new Int32Array(size);
  spareTable = undefined;
  let suspects = buckets + 2;
  // A branch in this loop would be guessed wrong at each collision, which costs as much as all the rest.
  for (let index = 0, entry = buckets; index < length; index++, entry += 3) {
    const hash = Math.imul(hashOf(items[index]), 0x9e3779b1);
    const earlier = table[hash >>> shift] as number;
    table[hash >>> shift] = entry;
    table[entry] = hash;
    table[entry + 1] = earlier;
    table[suspects] = entry;
    suspects += (-earlier >> 31) & 3;
  }
  let found = -1;
  for (let at = buckets + 2; at < suspects && found === -1; at += 3) {
    const entry = table[at] as number;
    let left = patience;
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

/** The index of the first item that equals an earlier one as canonical JSON, or -1. */
export const firstDuplicate = (items: unknown[], search: Search, hasher?: Hasher): number => {
  if (items.length < 2) return -1;
  const found = hasher ? searchTable(items, hasher(items), 96, search) : CROWDED;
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
