import { unwritable } from "../errors/complaints.js";
import { failure, stopped } from "../errors/faults.js";
import { unwrap } from "../errors/thrown.js";
import type { Result } from "../public/types.js";

/** The JSON text of a result, or its errors thrown. */
export const resultText = (result: Result<unknown>): string => {
  const value = unwrap(result);
  if (value === undefined) return unwrap(failure([{ path: "", complaint: unwritable(value) }]));
  try {
    return JSON.stringify(value);
  } catch (reason) {
    // An unchecked member may be cyclic, or hold a bigint.
    return unwrap(failure(stopped(reason, "")));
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

/** How many hundredths a number is, or -1 if it is negative, large, or no whole count of them. */
export const hundredthsOf = (value: number): number => {
  const scaled = Math.round(value * 100);
  return scaled >= 0 && scaled < 2 ** 31 && scaled / 100 === value ? scaled | 0 : -1;
};

/** A number as text. The engine is slow to find the shortest digits of a fraction, and most have just two. */
export const numberText = (value: number): string => {
  const scaled = hundredthsOf(value);
  if (scaled < 0) return `${value}`;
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
