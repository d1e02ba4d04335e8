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

/** The double nearest to `(high + low) / power`, worked out to twice a double's precision. NaN if that is too near a tie. */
const nearestQuotient = (high: number, low: number, power: number): number => {
  const quotient = high / power;
  const product = quotient * power;
  const rest = (high - product - productError(quotient, power, product) + low) / power;
  const doubt = quotient * 2 ** -70;
  return quotient + (rest + doubt) === quotient + (rest - doubt) ? quotient + rest : Number.NaN;
};

/** The general way, for an exponent, for over 18 digits, and for a fault. */
const readAnyNumber = (start: number): number => {
  const end = numberEnd(start);
  source.at = end;
  return end < 0 ? Number.NaN : Number(asciiText(start, end));
};

/** Digits are gathered in an int until it has nine. */
const NINE_DIGITS = 1e8;

/** The size of a number whose first nine digits are `leading`, and which goes on at `from`. `known` is the place of its point, or 0. */
const readLongSize = (leading: number, from: number, known: number): number => {
  const { bytes } = source;
  let at = from;
  let point = known;
  let low = 0;
  let count = 0;
  for (let byte = bytes[at] as number; ; byte = bytes[++at] as number) {
    if (isDigitByte(byte)) {
      low = (Math.imul(low, 10) + byte - 48) | 0;
      count++;
    } else if (byte === 46 && point === 0) point = at;
    else break;
  }
  const places = point > 0 ? at - point - 1 : 0;
  if (count > 9 || places >= POWERS.length || at === point + 1 || ((bytes[at] as number) | 32) === 101)
    return Number.NaN;
  source.at = at;
  // Nine digits times a power of ten of nine is exact, and so is a sum of 15 digits.
  const high = leading * (POWERS[count] as number);
  const power = POWERS[places] as number;
  return count <= 6 ? (high + low) / power : nearestQuotient(high, low, power);
};

/** The number at a place, as `JSON.parse` rounds it, or NaN. */
export const readNumber = (start: number): number => {
  const { bytes } = source;
  const first = bytes[start] === 45 ? start + 1 : start;
  let at = first;
  let size = 0;
  let point = 0;
  let byte = bytes[at] as number;
  for (; isDigitByte(byte) && size < NINE_DIGITS; byte = bytes[++at] as number)
    size = (Math.imul(size, 10) + byte - 48) | 0;
  if (at === first || (bytes[first] === 48 && at > first + 1)) return Number.NaN;
  if (byte === 46) {
    point = at;
    for (byte = bytes[++at] as number; isDigitByte(byte) && size < NINE_DIGITS; byte = bytes[++at] as number)
      size = (Math.imul(size, 10) + byte - 48) | 0;
  }
  source.at = at;
  if (isDigitByte(byte)) size = readLongSize(size, at, point);
  else if ((byte | 32) === 101 || (point > 0 && at === point + 1)) size = Number.NaN;
  else if (point > 0) size /= POWERS[at - point - 1] as number;
  if (Number.isNaN(size)) return readAnyNumber(start);
  return first > start ? -size : size;
};
