import { skipValue, valueAfterKey } from "./skip.js";
import { source, tokenAt } from "./source.js";
import { plainEnd, readString } from "./strings.js";

// Keys and the values of enums are found by their bytes, with no string made.

/** Some names, ready to be looked up. */
export interface NameTable {
  readonly names: readonly string[];
  readonly indexes: ReadonlyMap<string, number>;
  /** For each hash, the place of the first entry in `entries`, or 0. */
  readonly slots: Int32Array;
  /** For each name that JSON writes as it is: the next entry, its index, its length in quotes, and those bytes as words. */
  readonly entries: Int32Array;
  /** For the start of an object, and then for each key: the entry of the key that last came next, or 0. */
  readonly successors: Int32Array;
}

const nameHash = (length: number, first: number, middle: number, last: number): number =>
  Math.imul(length | (first << 8) | (middle << 16) | (last << 24), 0x9e3779b1) >>> 16;

/** The table for some names. */
export const nameTable = (names: readonly string[]): NameTable => {
  const slots = new Int32Array(8 << (32 - Math.clz32(names.length)));
  const entries = [0];
  names.forEach((name, index) => {
    if (!/^[ !#-[\]-\x7f]*$/.test(name)) return;
    const { length } = name;
    const unit = (at: number) => `"${name}"`.charCodeAt(at);
    const slot = nameHash(length, unit(1), unit(1 + (length >> 1)), unit(length)) & (slots.length - 1);
    const entry = entries.length;
    entries.push(slots[slot] as number, index, length + 2);
    slots[slot] = entry;
    for (let at = 0; at <= length + 2; at += 4)
      entries.push([0, 1, 2, 3].reduce((word, place) => word | (unit(at + place) << (8 * place)), 0));
  });
  return {
    names,
    indexes: new Map(names.map((name, index) => [name, index])),
    slots,
    entries: Int32Array.from(entries),
    successors: new Int32Array(names.length + 1),
  };
};

/** What a look-up gives for a string that is none of the names, or for an object that has no more members. */
export const NO_NAME = -1;
/** What it gives where the reader must give up. */
export const UNREADABLE = -2;

const indexOfSpecial = ({ indexes }: NameTable, at: number): number => {
  const name = readString(at);
  return name === undefined ? UNREADABLE : (indexes.get(name) ?? NO_NAME);
};

/** Whether the string of an entry stands at a place. It leaves `source.at` after that. */
const isEntryAt = (entries: Int32Array, entry: number, from: number): boolean => {
  const { view } = source;
  const end = from + (entries[entry + 2] as number);
  let word = entry + 3;
  let at = from;
  for (; at + 4 <= end; at += 4) if (view.getInt32(at, true) !== entries[word++]) return false;
  source.at = end;
  return (view.getInt32(at, true) & ~(-1 << (8 * (end - at)))) === entries[word];
};

/** The index of the string at a place among some names. `previous` is the key before it, where it is a key. */
export const indexOfName = (table: NameTable, at: number, previous: number): number => {
  const { bytes } = source;
  if (bytes[at] !== 34) return UNREADABLE;
  const start = at + 1;
  const end = plainEnd(start);
  if (bytes[end] !== 34) return indexOfSpecial(table, at);
  const { slots, entries, successors } = table;
  const length = end - start;
  const hash = nameHash(
    length,
    bytes[start] as number,
    bytes[start + (length >> 1)] as number,
    bytes[end - 1] as number,
  );
  for (let entry = slots[hash & (slots.length - 1)] as number; entry !== 0; entry = entries[entry] as number) {
    if (!isEntryAt(entries, entry, at)) continue;
    successors[previous + 1] = entry;
    return entries[entry + 1] as number;
  }
  source.at = end + 1;
  return NO_NAME;
};

/** The one of some names that stands at a place, or nothing. */
export const readName = (table: NameTable, at: number): string | undefined => {
  const index = indexOfName(table, at, NO_NAME);
  return index < 0 ? undefined : table.names[index];
};

const searchMembers = (keys: NameTable, from: number, previous: number, skipsOthers: boolean): number => {
  const { bytes } = source;
  let at = from;
  for (;;) {
    const index = indexOfName(keys, at, previous);
    at = index === UNREADABLE ? -1 : valueAfterKey(source.at);
    if (at < 0) return UNREADABLE;
    source.at = at;
    if (index >= 0) return index;
    at = skipsOthers ? skipValue(at) : -1;
    if (at < 0) return UNREADABLE;
    at = tokenAt(at);
    source.at = at + 1;
    if (bytes[at] !== 44) return bytes[at] === 125 ? NO_NAME : UNREADABLE;
    at = tokenAt(at + 1);
  }
};

/**
 * The index of an object's next key that is among `keys`, with `source.at` after its colon. `from` is at the comma after
 * the member `previous`, or at the opening brace if that is `NO_NAME`. Other members are skipped, if that is allowed.
 */
export const nextMember = (keys: NameTable, from: number, previous: number, skipsOthers: boolean): number => {
  const { bytes } = source;
  if (bytes[from] !== (previous < 0 ? 123 : 44)) return UNREADABLE;
  const at = tokenAt(from + 1);
  // A sender keeps to one order of keys, if not to the declared one.
  const { entries, successors } = keys;
  const entry = successors[previous + 1] as number;
  if (entry !== 0 && isEntryAt(entries, entry, at) && bytes[source.at++] === 58) return entries[entry + 1] as number;
  source.at = at + 1;
  return previous < 0 && bytes[at] === 125 ? NO_NAME : searchMembers(keys, at, previous, skipsOthers);
};

/** In a recursive union, each level may search the rest. Past so many passes over the body, the reader gives up. */
const MOST_SEARCHES = 3;

/** The index among `tags` of the string that the object at a place has under the one name of `key`. */
export const indexOfTag = (key: NameTable, tags: NameTable, at: number): number => {
  const found = nextMember(key, at, NO_NAME, true);
  source.searchedBytes += source.at - at;
  if (found === UNREADABLE || source.searchedBytes > MOST_SEARCHES * source.length) return UNREADABLE;
  const tag = tokenAt(source.at);
  return found === NO_NAME || source.bytes[tag] !== 34 ? NO_NAME : indexOfName(tags, tag, NO_NAME);
};
