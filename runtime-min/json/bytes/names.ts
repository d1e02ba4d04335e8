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
  /** For each name that JSON writes as it is: the next entry, its index, its length, and its bytes as words. */
  readonly entries: Int32Array;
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
    const unit = (at: number) => `"${name}"`.charCodeAt(at + 1);
    const slot = nameHash(length, unit(0), unit(length >> 1), unit(length - 1)) & (slots.length - 1);
    const entry = entries.length;
    entries.push(slots[slot] as number, index, length);
    slots[slot] = entry;
    for (let at = 0; at <= length; at += 4)
      entries.push([0, 1, 2, 3].reduce((word, place) => word | (name.charCodeAt(at + place) << (8 * place)), 0));
  });
  return {
    names,
    indexes: new Map(names.map((name, index) => [name, index])),
    slots,
    entries: Int32Array.from(entries),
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

/** The index of the string at a place among some names. */
export const indexOfName = (table: NameTable, at: number): number => {
  const { bytes, view } = source;
  if (bytes[at] !== 34) return UNREADABLE;
  const start = at + 1;
  const end = plainEnd(start);
  if (bytes[end] !== 34) return indexOfSpecial(table, at);
  source.at = end + 1;
  const { slots, entries } = table;
  const length = end - start;
  const hash = nameHash(
    length,
    bytes[start] as number,
    bytes[start + (length >> 1)] as number,
    bytes[end - 1] as number,
  );
  for (let entry = slots[hash & (slots.length - 1)] as number; entry !== 0; entry = entries[entry] as number) {
    if (entries[entry + 2] !== length) continue;
    let word = entry + 3;
    let place = start;
    while (place + 4 <= end && view.getInt32(place, true) === entries[word]) {
      place += 4;
      word++;
    }
    if (place + 4 > end && (view.getInt32(place, true) & ~(-1 << (8 * (end - place)))) === entries[word])
      return entries[entry + 1] as number;
  }
  return NO_NAME;
};

/** The one of some names that stands at a place, or nothing. */
export const readName = (table: NameTable, at: number): string | undefined => {
  const index = indexOfName(table, at);
  return index < 0 ? undefined : table.names[index];
};

/**
 * The index of an object's next key that is among `keys`, with `source.at` at its value. `from` is at the opening
 * brace, or after a value. Other members are skipped, if that is allowed.
 */
export const nextMember = (keys: NameTable, from: number, isFirst: boolean, skipsOthers: boolean): number => {
  const { bytes } = source;
  let at = tokenAt(from);
  let separator = isFirst ? 123 : 44;
  while (bytes[at] === separator) {
    at = tokenAt(at + 1);
    if (separator === 123 && bytes[at] === 125) {
      separator = 44;
      break;
    }
    const index = indexOfName(keys, at);
    at = index === UNREADABLE ? -1 : valueAfterKey(source.at);
    if (at < 0) return UNREADABLE;
    source.at = at;
    if (index >= 0) return index;
    at = skipsOthers ? skipValue(at) : -1;
    if (at < 0) return UNREADABLE;
    at = tokenAt(at);
    separator = 44;
  }
  source.at = at + 1;
  return separator === 44 && bytes[at] === 125 ? NO_NAME : UNREADABLE;
};

/** In a recursive union, each level may search the rest. Past so many passes over the body, the reader gives up. */
const MOST_SEARCHES = 3;

/** The index among `tags` of the string that the object at a place has under the one name of `key`. */
export const indexOfTag = (key: NameTable, tags: NameTable, at: number): number => {
  const found = nextMember(key, at, true, true);
  source.searchedBytes += source.at - at;
  if (found === UNREADABLE || source.searchedBytes > MOST_SEARCHES * source.length) return UNREADABLE;
  return found === NO_NAME || source.bytes[source.at] !== 34 ? NO_NAME : indexOfName(tags, source.at);
};
