import type { Literal } from "../public/types.js";
import type { FormStep } from "./form-plan.js";

const significantDigits = (text: string): string => /[1-9](?:\d*[1-9])?/.exec(text.replace(/e.*|\./gi, ""))?.[0] ?? "";

/** The number that a text names, unless a double would round it. */
const exactNumber = (text: string): number | undefined => {
  const number = Number(text);
  // A double holds any 15 digits, short of the ends of its range.
  if (text.length < 16 && Math.abs(number) > 1e-300 && Math.abs(number) < 2 ** 53) return number;
  if (!Number.isFinite(number) || text.trim() === "") return undefined;
  const isExact = /[xob]/i.test(text)
    ? Number.isSafeInteger(number)
    : significantDigits(text) === significantDigits(number.toExponential());
  return isExact ? number : undefined;
};

const truthOf = (text: string): boolean | undefined =>
  text === "on" || /^(on|true|1|yes)$/i.test(text) || (/^(off|false|0|no)$/i.test(text) ? false : undefined);

/** What a text means as one kind of value, or `undefined` if it means none. */
export const readText = (text: string, { to, values }: FormStep): unknown => {
  if (values) {
    const readings = [text, exactNumber(text), truthOf(text), text.replaceAll("\r\n", "\n")];
    return readings.find((reading) => values.includes(reading as Literal));
  }
  if (to === "number") return exactNumber(text);
  if (to === "boolean") return truthOf(text);
  if (to === "date") return /^\d{4}-\d\d-\d\d/.test(text) ? text + (text.length === 10 ? "T00:00:00Z" : "") : undefined;
  // A browser counts a line break as one character, and sends it as two.
  if (to === "text") return text.includes("\r") ? text.replaceAll("\r\n", "\n") : text;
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
