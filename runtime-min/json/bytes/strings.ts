import { faultAt, firstByteOf, source } from "./source.js";

// A string is made from its bytes, and never cut from a text of the whole body: V8 would keep that text alive for it.

const QUOTE = 34;
const BACKSLASH = 92;

/** The first quote, backslash, control character or byte above ASCII from `at` on. It tests four bytes at a time. */
export const plainEnd = (from: number): number => {
  const { view } = source;
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true);
    // Flipping one bit moves the quote next to the control characters. Each byte that is sought then ends up negative.
    const found = (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & 0x80808080;
    if (found !== 0) return at + firstByteOf(found);
  }
};

const escapeAt = (at: number): number => {
  const { bytes } = source;
  const letter = bytes[at + 1] as number;
  source.at = at + 2;
  if (letter !== 117) return '"\\/\b\f\n\r\t'.charCodeAt('"\\/bfnrt'.indexOf(String.fromCharCode(letter))) || -1;
  let unit = 0;
  for (source.at = at + 2; source.at < at + 6; source.at++) {
    const byte = bytes[source.at] as number;
    const isDigit = byte >= 48 && byte <= 57;
    if (!isDigit && ((byte | 32) < 97 || (byte | 32) > 102)) return -1;
    unit = unit * 16 + (isDigit ? byte - 48 : (byte | 32) - 87);
  }
  return unit;
};

/** The code point of a UTF-8 sequence of two bytes or more, or -1. It moves `source.at` past it. */
export const sequenceAt = (at: number): number => {
  const { bytes } = source;
  const first = bytes[at] as number;
  const following = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3;
  let point = first & (0x3f >> following);
  for (let index = 1; index <= following; index++) {
    const byte = bytes[at + index] as number;
    if (byte >> 6 !== 2) return -1;
    point = (point << 6) | (byte & 0x3f);
  }
  source.at = at + following + 1;
  const least = following === 1 ? 0x80 : following === 2 ? 0x800 : 0x10000;
  return first < 0xc2 || first > 0xf4 || point < least || point > 0x10ffff || point >> 11 === 0x1b ? -1 : point;
};

/** The code point of an escape or of a UTF-8 sequence, or -1. It moves `source.at` past it. */
const specialAt = (at: number): number => {
  const byte = source.bytes[at] as number;
  return byte === BACKSLASH ? escapeAt(at) : byte < 32 ? -1 : sequenceAt(at);
};

const specialEnd = (from: number): number => {
  const { bytes } = source;
  let at = from;
  while (bytes[at] !== QUOTE) {
    if (specialAt(at) < 0)
      return faultAt(at, bytes[at] === BACKSLASH ? "a bad escape" : "a control character in a string");
    at = (bytes[source.at] as number) > 127 ? source.at : plainEnd(source.at);
  }
  return at + 1;
};

/** The place after the string whose contents go on at `at`. */
export const stringEnd = (at: number): number => {
  const end = plainEnd(at);
  return source.bytes[end] === QUOTE ? end + 1 : specialEnd(end);
};

/** Past this length, a call of the platform's decoder costs less than making a string from its code units. */
const LONGEST_BUILT = 64;
/** For each length, an array to gather code units in. */
const unitLists = /* @__PURE__ */ Array.from({ length: LONGEST_BUILT + 1 }, (_, length) =>
  Array.from({ length }, () => 0),
);
/** As the time of reading so many bytes, what a call of the decoder takes. */
const DECODER_COST = 64;

let decoder: { decode: (bytes: Uint8Array) => string } | undefined;

/** The text of some bytes that are known to be UTF-8. Nothing if it may have had a lone surrogate. */
export const decodedText = (start: number, end: number): string | undefined => {
  decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
  const text = decoder.decode(source.bytes.subarray(start, end));
  source.slowBytes += end - start > 4 * DECODER_COST ? end - start : DECODER_COST;
  return source.isText && text.includes("\ufffd") ? undefined : text;
};

/** The text of some ASCII bytes. */
export const asciiText = (start: number, end: number): string | undefined => {
  if (end - start > LONGEST_BUILT) return decodedText(start, end);
  const { bytes } = source;
  const units = unitLists[end - start] as number[];
  for (let index = 0; index < units.length; index++) units[index] = bytes[start + index] as number;
  return String.fromCharCode.apply(undefined, units);
};

const builtText = (start: number, end: number): string | undefined => {
  const { bytes } = source;
  const gathered = unitLists[LONGEST_BUILT] as number[];
  let length = 0;
  for (let at = start; at < end; ) {
    let point = bytes[at++] as number;
    if (point === BACKSLASH || point > 127) {
      point = specialAt(at - 1);
      at = source.at;
      if (point === 0xfffd && source.isText) return undefined;
    }
    if (point > 0xffff) gathered[length++] = 0xd7c0 + (point >> 10);
    gathered[length++] = point > 0xffff ? 0xdc00 + (point & 0x3ff) : point;
  }
  const units = unitLists[length] as number[];
  for (let index = 0; index < length; index++) units[index] = gathered[index] as number;
  return String.fromCharCode.apply(undefined, units);
};

/** What `JSON.parse` makes of some bytes that are known to be JSON. It leaves `source.at` at their end. */
export const parsedBytes = (start: number, end: number): unknown => {
  const text = decodedText(start, end);
  source.slowBytes += DECODER_COST;
  source.at = end;
  return text && JSON.parse(text);
};

const readSpecialString = (at: number, special: number): string | undefined => {
  const end = specialEnd(special);
  if (end < 0) return undefined;
  const text = end - at - 2 > LONGEST_BUILT ? parsedBytes(at, end) : builtText(at + 1, end - 1);
  source.at = end;
  return text as string | undefined;
};

/** The string at a place, or nothing. Like each reader of a value, it leaves `source.at` after the value. */
export const readString = (at: number): string | undefined => {
  const { bytes } = source;
  if (bytes[at] !== QUOTE) return undefined;
  const end = plainEnd(at + 1);
  if (bytes[end] !== QUOTE) return readSpecialString(at, end);
  source.at = end + 1;
  return asciiText(at + 1, end);
};
