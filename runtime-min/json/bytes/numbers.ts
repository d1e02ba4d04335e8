import { faultAt, source } from "./source.js";
import { asciiText } from "./strings.js";

/** The powers of ten that a double holds exactly. */
const POWERS = /* @__PURE__ */ Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

const isDigitByte = (byte: number): boolean => (byte - 48) >>> 0 < 10;

const digitsEnd = (from: number): number => {
  const { bytes } = source;
  let at = from;
  while (isDigitByte(bytes[at] as number)) at++;
  return at > from ? at : faultAt(at, "expected a digit");
};

/** The place after the number at `start`. */
export const numberEnd = (start: number): number => {
  const { bytes } = source;
  let at = bytes[start] === 45 ? start + 1 : start;
  at = bytes[at] === 48 ? at + 1 : digitsEnd(at);
  if (at > 0 && bytes[at] === 46) at = digitsEnd(at + 1);
  if (at < 0 || ((bytes[at] as number) | 32) !== 101) return at;
  return digitsEnd(bytes[at + 1] === 43 || bytes[at + 1] === 45 ? at + 2 : at + 1);
};

/** What `first * second` loses when it is rounded to `product`, by Dekker's splitting of each into two halves. */
const productError = (first: number, second: number, product: number): number => {
  const firstHigh = first * 134217729 - (first * 134217729 - first);
  const secondHigh = second * 134217729 - (second * 134217729 - second);
  const firstLow = first - firstHigh;
  const secondLow = second - secondHigh;
  return firstHigh * secondHigh - product + firstHigh * secondLow + firstLow * secondHigh + firstLow * secondLow;
};

/** The double nearest to `(high * shift + low) / power`, worked out to twice a double's precision. NaN if that is too near a tie. */
const nearestQuotient = (high: number, shift: number, low: number, power: number): number => {
  const shifted = high * shift;
  const quotient = shifted / power;
  const product = quotient * power;
  const rest =
    (shifted - product + productError(high, shift, shifted) - productError(quotient, power, product) + low) / power;
  const doubt = quotient * 2 ** -80;
  return quotient + (rest + doubt) === quotient + (rest - doubt) ? quotient + rest : Number.NaN;
};

/** Digits go into one double while it stays exact. Up to five more go into a second. */
const FULL = 9e14;

/** The size of a number with more digits than an int holds, whose point, if it has one, is at `point`. NaN if it is too hard. */
const longDecimal = (start: number, point: number, end: number): number => {
  const { bytes } = source;
  let high = 0;
  let at = start;
  for (; at < end && high < FULL; at++) if (at !== point) high = high * 10 + ((bytes[at] as number) - 48);
  const places = end > point ? end - point - 1 : 0;
  if (places >= POWERS.length || end - at > 5) return Number.NaN;
  if (at === end) return high / (POWERS[places] as number);
  let low = 0;
  let shift = 1;
  for (; at < end; at++) {
    if (at === point) continue;
    low = low * 10 + ((bytes[at] as number) - 48);
    shift *= 10;
  }
  return nearestQuotient(high, shift, low, POWERS[places] as number);
};

const readAnyNumber = (start: number): number => {
  const end = numberEnd(start);
  source.at = end;
  return end < 0 ? Number.NaN : Number(asciiText(start, end));
};

/** The number at a place, as `JSON.parse` rounds it, or NaN. */
export const readNumber = (start: number): number => {
  const { bytes } = source;
  const first = bytes[start] === 45 ? start + 1 : start;
  let at = first;
  let digits = 0;
  let byte = bytes[at] as number;
  for (; isDigitByte(byte); byte = bytes[++at] as number) digits = (Math.imul(digits, 10) + byte - 48) | 0;
  const point = at;
  if (byte === 46)
    for (byte = bytes[++at] as number; isDigitByte(byte); byte = bytes[++at] as number)
      digits = (Math.imul(digits, 10) + byte - 48) | 0;
  if (point === first || at === point + 1 || (byte | 32) === 101 || (bytes[first] === 48 && point > first + 1))
    return readAnyNumber(start);
  source.at = at;
  const size =
    at - first > 9
      ? longDecimal(first, point, at)
      : at === point
        ? digits
        : digits / (POWERS[at - point - 1] as number);
  if (Number.isNaN(size)) return readAnyNumber(start);
  return first > start ? -size : size;
};
