import { aborted, unwrap, ValidationError } from "./errors.js";
import { unwritable } from "./messages.js";
import type { Result } from "./types.js";
import { isWritableTime, kindOf } from "./values.js";

export const validateText = <T>(text: unknown, check: (value: unknown) => Result<T>): Result<T> => {
  if (typeof text !== "string") return aborted(`expected JSON text, got ${text === null ? text : kindOf(text)}`);
  let value: unknown;
  try {
    value = JSON.parse(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
  } catch {
    // The engine's message quotes the text, which may hold secrets.
    return aborted("invalid JSON");
  }
  return check(value);
};

/** The JSON text of a result, or its errors thrown. */
export const resultText = (result: Result<unknown>): string => {
  const value = unwrap(result);
  if (value === undefined) throw new ValidationError(aborted(unwritable(value)).errors);
  try {
    return JSON.stringify(value);
  } catch (reason) {
    // An unchecked member may be cyclic, or hold a bigint.
    throw new ValidationError(aborted(reason).errors);
  }
};

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what JSON escapes
const needsEscape = /["\\\0-\x1f\ud800-\udfff]/;

/** A string as JSON writes it, without the quotes. */
export const escaped = (text: string): string => {
  const { length } = text;
  if (length > 24) return needsEscape.test(text) ? JSON.stringify(text).slice(1, -1) : text;
  for (let at = 0; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code < 32 || code === 34 || code === 92 || code >= 0xd800) return JSON.stringify(text).slice(1, -1);
  }
  return text;
};

const hundredths = /* @__PURE__ */ Array.from({ length: 100 }, (_, count) => `${count / 100}`.slice(1));

/** A number as text. The engine is slow to find the shortest digits of a fraction, and most have just two. */
export const numberText = (value: number): string => {
  const scaled = Math.round(value * 100);
  if (!(scaled > 0 && scaled < 2 ** 31 && scaled / 100 === value)) return `${value}`;
  const whole = (scaled / 100) | 0;
  return whole + (hundredths[scaled - whole * 100] as string);
};

/** Writes a whole number between two texts. Most are small, and for those the three parts are joined once. */
export const integerWriter = (before: string, after: string): ((value: number) => string) => {
  let known: string[] | undefined;
  return (value) => {
    if ((value & 255) !== value) return before + value + after;
    known ??= Array(256).fill("");
    known[value] ||= [before, value, after].join("");
    return known[value];
  };
};

const tensOf = (number: number): number => 48 + ((number / 10) | 0);
const onesOf = (number: number): number => 48 + (number % 10);

/** `toISOString`, which is several times slower. */
export const isoText = (time: number): string => {
  if (time < 0 || !isWritableTime(time)) return new Date(time).toISOString();
  const days = Math.floor(time / 864e5);
  const clock = (time - days * 864e5) | 0;
  // Years that start in March, counted from the year 0, put the leap day last.
  const quarters = 4 * (days + 719468) + 3;
  const century = (quarters / 146097) | 0;
  const quartersOfCentury = (quarters % 146097) | 3;
  const dayOfYear = (quartersOfCentury % 1461) >> 2;
  const month = ((5 * dayOfYear + 2) / 153) | 0;
  const day = dayOfYear - (((153 * month + 2) / 5) | 0) + 1;
  const year = century * 100 + ((quartersOfCentury / 1461) | 0) + (month > 9 ? 1 : 0);
  const centuries = (year / 100) | 0;
  const years = year % 100;
  const months = month > 9 ? month - 9 : month + 3;
  const hours = (clock / 36e5) | 0;
  const minutes = ((clock / 6e4) | 0) % 60;
  const seconds = ((clock / 1000) | 0) % 60;
  const centiseconds = ((clock % 1000) / 10) | 0;
  // biome-ignore format: the date, then the time
  return String.fromCharCode(
    tensOf(centuries), onesOf(centuries), tensOf(years), onesOf(years), 45, tensOf(months), onesOf(months), 45, tensOf(day), onesOf(day), 84,
    tensOf(hours), onesOf(hours), 58, tensOf(minutes), onesOf(minutes), 58, tensOf(seconds), onesOf(seconds), 46,
    tensOf(centiseconds), onesOf(centiseconds), onesOf(clock), 90,
  );
};
