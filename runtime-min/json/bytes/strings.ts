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

/** For each byte, the character that it stands for after a backslash, or 0. */
const ESCAPES = /* @__PURE__ */ Uint8Array.from({ length: 256 }, (_, byte) =>
  '"\\/\b\f\n\r\t'.charCodeAt('"\\/bfnrt'.indexOf(String.fromCharCode(byte))),
);

const escapeAt = (at: number): number => {
  const { bytes } = source;
  const letter = bytes[at + 1] as number;
  source.at = at + 2;
  if (letter !== 117) return (ESCAPES[letter] as number) || -1;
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
  source.slowBytes += end - start + DECODER_COST;
  return source.isText && text.includes("\ufffd") ? undefined : text;
};

/** A string takes longer to make than `JSON.parse` needs for it, by about as much as it is longer than this. */
const EVEN_LENGTH = 6;

const longerText = (start: number, end: number): string | undefined => {
  const length = end - start;
  if (length > LONGEST_BUILT) return decodedText(start, end);
  source.slowBytes += length - EVEN_LENGTH;
  const { bytes } = source;
  const units = unitLists[length] as number[];
  for (let index = 0; index < length; index++) units[index] = bytes[start + index] as number;
  return String.fromCharCode.apply(undefined, units);
};

/** The text of some ASCII bytes. A call whose arguments are written out takes half the time of `apply`. */
export const asciiText = (i: number, end: number): string | undefined => {
  const b = source.bytes;
  const text = String.fromCharCode as (...units: (number | undefined)[]) => string;
  // biome-ignore format: one length a line
  switch (end - i) {
    case 1: return text(b[i]);
    case 2: return text(b[i], b[i + 1]);
    case 3: return text(b[i], b[i + 1], b[i + 2]);
    case 4: return text(b[i], b[i + 1], b[i + 2], b[i + 3]);
    case 5: return text(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4]);
    case 6: return text(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5]);
    case 7: return text(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], b[i + 6]);
    case 8: return text(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], b[i + 6], b[i + 7]);
    case 9: return text(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], b[i + 6], b[i + 7], b[i + 8]);
    case 10: return text(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], b[i + 6], b[i + 7], b[i + 8], b[i + 9]);
    case 11: return text(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], b[i + 6], b[i + 7], b[i + 8], b[i + 9], b[i + 10]);
    case 12: return text(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], b[i + 6], b[i + 7], b[i + 8], b[i + 9], b[i + 10], b[i + 11]);
    default: return longerText(i, end);
  }
};

/** What `JSON.parse` makes of some bytes that are known to be JSON. It leaves `source.at` at their end. */
export const parsedBytes = (start: number, end: number): unknown => {
  const text = decodedText(start, end);
  source.slowBytes += DECODER_COST;
  source.at = end;
  return text && JSON.parse(text);
};

/** Reads a string that has an escape, or more than ASCII. */
const readSpecialString = (quote: number): string | undefined => {
  const { bytes } = source;
  const gathered = unitLists[LONGEST_BUILT] as number[];
  let length = 0;
  let at = quote + 1;
  while (bytes[at] !== QUOTE) {
    if (length >= LONGEST_BUILT - 1) {
      const end = stringEnd(at);
      return end < 0 ? undefined : (parsedBytes(quote, end) as string | undefined);
    }
    let point = bytes[at++] as number;
    if (point === BACKSLASH || point > 127 || point < 32) {
      point = specialAt(at - 1);
      at = source.at;
      if (point < 0 || (point === 0xfffd && source.isText)) return undefined;
    }
    if (point > 0xffff) gathered[length++] = 0xd7c0 + (point >> 10);
    gathered[length++] = point > 0xffff ? 0xdc00 + (point & 0x3ff) : point;
  }
  source.at = at + 1;
  source.slowBytes += length - EVEN_LENGTH;
  const units = unitLists[length] as number[];
  for (let index = 0; index < length; index++) units[index] = gathered[index] as number;
  return String.fromCharCode.apply(undefined, units);
};

/** The string at a place, or nothing. Like each reader of a value, it leaves `source.at` after the value. */
export const readString = (at: number): string | undefined => {
  const { bytes } = source;
  if (bytes[at] !== QUOTE) return undefined;
  const end = plainEnd(at + 1);
  if (bytes[end] !== QUOTE) return readSpecialString(at);
  source.at = end + 1;
  return asciiText(at + 1, end);
};
