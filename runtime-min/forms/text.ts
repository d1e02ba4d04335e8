import type { Literal } from "../public/types.js";
import type { FormStep } from "./form-plan.js";

const significantDigits = (text: string): string => /[1-9](?:\d*[1-9])?/.exec(text.replace(/e.*|\./gi, ""))?.[0] ?? "";

/** The number that up to 15 plain digits name, with or without a point. One exact division gives it. */
const shortDecimal = (text: string): number | undefined => {
  const { length } = text;
  let digits = 0;
  let scale = 0;
  for (let at = 0; at < length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) {
      digits = digits * 10 + digit;
      scale *= 10;
    } else if (digit === -2 && scale === 0 && at > 0) scale = 1;
    else return undefined;
  }
  return scale === 0 ? digits : digits / scale;
};

/** The number that a text names, unless a double would round it. */
export const exactNumber = (text: string): number | undefined =>
  (text.length > 0 && text.length < 16 ? shortDecimal(text) : undefined) ?? anyNumber(text);

const anyNumber = (text: string): number | undefined => {
  const number = Number(text);
  // A double holds any 15 digits, short of the ends of its range.
  if (text.length < 16 && Math.abs(number) > 1e-300 && Math.abs(number) < 2 ** 53) return number;
  if (!Number.isFinite(number) || text.trim() === "") return undefined;
  if (`${number}` === text) return number;
  const isExact = /[xob]/i.test(text)
    ? Number.isSafeInteger(number)
    : significantDigits(text) === significantDigits(number.toExponential());
  return isExact ? number : undefined;
};

/** The truth that a text names. */
export const truthOf = (text: string): boolean | undefined =>
  text === "on" ||
  /^\s*(on|true|1|yes)\s*$/i.test(text) ||
  (/^\s*(off|false|0|no)\s*$/i.test(text) ? false : undefined);

/** A browser counts a line break as one character, and sends it as two. */
export const withPlainBreaks = (text: string): string => (text.includes("\r") ? text.replaceAll("\r\n", "\n") : text);

/** The RFC 3339 text for a date and time, or for a date alone as a `date` input sends it. */
export const dateTextOf = (text: string): string | undefined => {
  const bare = text.trim();
  return /^\d{4}-\d\d-\d\d/.test(bare) ? bare + (bare.length === 10 ? "T00:00:00Z" : "") : undefined;
};

/** What a text means as one kind of value, or `undefined` if it means none. */
export const readText = (text: string, { to, values }: FormStep): unknown => {
  if (values) {
    const readings = [text, exactNumber(text), truthOf(text), withPlainBreaks(text)];
    return readings.find((reading) => values.includes(reading as Literal));
  }
  if (to === "number") return exactNumber(text);
  if (to === "boolean") return truthOf(text);
  if (to === "date") return dateTextOf(text);
  if (to === "text") return withPlainBreaks(text);
  return to === "any" ? text : undefined;
};

/** What a text means to the first alternative that takes it. One that takes it as text has priority. */
export const readTextAmong = (text: string, steps: readonly FormStep[]): unknown => {
  const readings = steps.map((step) => readText(text, step)).filter((reading) => reading !== undefined);
  // A number or a box that no literal matches is still read, so that its error speaks of the value.
  const wanted = steps.flatMap(({ values = [] }) => values.map((value) => typeof value));
  const fallback = wanted.includes("number") ? exactNumber(text) : wanted.includes("boolean") ? truthOf(text) : text;
  return readings.find((reading) => typeof reading === "string") ?? readings[0] ?? fallback ?? text;
};
