import { timeOfInput } from "../../codecs/date.js";
import { daysBefore } from "../../rules/formats/date-time.js";
import { readNumber } from "./numbers.js";
import { skipValue } from "./skip.js";
import { source } from "./source.js";
import { parsedBytes, readString } from "./strings.js";

/** The value at a place, whatever its kind, or nothing. */
export const readAnyValue = (at: number): unknown => {
  const byte = source.bytes[at] as number;
  if (byte === 34) return readString(at);
  if (byte <= 57) {
    const number = readNumber(at);
    return Number.isNaN(number) ? undefined : number;
  }
  const end = skipValue(at);
  if (end < 0) return undefined;
  source.at = end;
  return (byte | 32) === 123 ? parsedBytes(at, end) : byte === 110 ? null : byte === 116;
};

/** The number of two digits at a place. It is over 99 if they are not both digits. */
const twoDigits = (at: number): number => {
  const pair = source.view.getUint16(at, true) ^ 0x3030;
  return ((pair + 0x0606) | pair) & 0xf0f0 ? 1e4 : (pair & 15) * 10 + (pair >> 8);
};

/** The time of a string as `toISOString` writes it, with or without its milliseconds. NaN for any other. */
const isoTimeAt = (at: number): number => {
  const { bytes } = source;
  const hasFraction = bytes[at + 20] === 46;
  const zone = hasFraction ? at + 24 : at + 20;
  const isShaped =
    bytes[at + 5] === 45 &&
    bytes[at + 8] === 45 &&
    bytes[at + 11] === 84 &&
    bytes[at + 14] === 58 &&
    bytes[at + 17] === 58 &&
    bytes[zone] === 90 &&
    bytes[zone + 1] === 34 &&
    bytes[at] === 34;
  const year = twoDigits(at + 1) * 100 + twoDigits(at + 3);
  const month = twoDigits(at + 6);
  const day = twoDigits(at + 9);
  const hour = twoDigits(at + 12);
  const minute = twoDigits(at + 15);
  const second = twoDigits(at + 18);
  const fraction = hasFraction ? (twoDigits(at + 21) - (twoDigits(at + 21) % 10)) * 10 + twoDigits(at + 22) : 0;
  if (
    !isShaped ||
    year > 9999 ||
    month < 1 ||
    month > 12 ||
    day < 1 ||
    hour > 23 ||
    minute > 59 ||
    second > 59 ||
    fraction > 999
  )
    return Number.NaN;
  const days = daysBefore(year, month) + day;
  if (day > 28 && days > daysBefore(year, month + 1)) return Number.NaN;
  source.at = zone + 2;
  return days * 864e5 + ((hour * 60 + minute) * 60 + second) * 1000 + fraction;
};

/** The `Date` that the string at a place names, or nothing. */
export const readDate = (at: number): Date | undefined => {
  const quick = isoTimeAt(at);
  const time = Number.isNaN(quick) ? timeOfInput(readString(at)) : quick;
  return time === undefined ? undefined : new Date(time);
};
