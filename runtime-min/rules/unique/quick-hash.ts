import type { Fields } from "../../values.js";

// Hashes that read little of a value. Equal values agree, and unequal ones mostly differ.

/** How many characters the texts of a list share at their start, and at their end. */
export interface SharedEnds {
  readonly leading: number;
  readonly trailing: number;
}

const sharedCount = (first: string, second: string, third: string, fromEnd: boolean): number => {
  const unitOf = (text: string, count: number) => text.charCodeAt(fromEnd ? text.length - 1 - count : count);
  const shortest = Math.min(first.length, second.length, third.length);
  let count = 0;
  while (
    count < shortest &&
    unitOf(first, count) === unitOf(second, count) &&
    unitOf(first, count) === unitOf(third, count)
  )
    count++;
  return count;
};

/** Ids, links and addresses begin or end alike, so three samples say where they differ. They need not be valid yet. */
export const sharedEnds = (items: unknown[], key?: string): SharedEnds => {
  const textAt = (index: number): string => {
    const text = key === undefined ? items[index] : (items[index] as Fields | undefined)?.[key];
    return typeof text === "string" ? text : "";
  };
  const [first, middle, last] = [textAt(0), textAt(items.length >> 1), textAt(items.length - 1)];
  return { leading: sharedCount(first, middle, last, false), trailing: sharedCount(first, middle, last, true) };
};

/** Past this length, the part that differs is likely a path or a sentence, whose ends say too little. */
const LONGEST_WORD = 16;

/** Six more characters of a long text. Most are near its end, where the name in a path stands. */
const innerHash = (text: string, first: number, last: number): number =>
  (text.charCodeAt(last - 4) << 25) ^
  (text.charCodeAt(last - 7) << 20) ^
  (text.charCodeAt(last - 10) << 15) ^
  (text.charCodeAt(last - 13) << 10) ^
  (text.charCodeAt(last - 16) << 5) ^
  text.charCodeAt((first + last) >> 1);

/** A hash of a text's length, and of a few characters of the part that differs. */
export const quickTextHash = (text: string, { leading, trailing }: SharedEnds): number => {
  const last = text.length - 1 - trailing;
  if (last <= leading) return last < leading ? last : text.charCodeAt(last) << 8;
  const ends =
    Math.imul(last, 0x85ebca6b) ^
    text.charCodeAt(leading) ^
    (text.charCodeAt(leading + 1) << 7) ^
    (text.charCodeAt(last - 1) << 14) ^
    (text.charCodeAt(last) << 21);
  return last - leading < LONGEST_WORD ? ends : joinHashes(innerHash(text, leading, last), ends);
};

/** A hash of a number's whole part and its first decimals. */
export const quickNumberHash = (value: number): number => value ^ (value * 4099.37);

/** One hash for two parts of an item. */
export const joinHashes = (first: number, second: number): number => Math.imul(first, 0x27d4eb2f) ^ second;
