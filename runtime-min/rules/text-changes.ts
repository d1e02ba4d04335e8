import type { Rule } from "../model/runnable.js";

/** A text without the white space at its ends. */
export const trimmed = (text: string): string => text.trim();

/** A text in lower case. */
export const lowercased = (text: string): string => text.toLowerCase();

/** A text in upper case. */
export const uppercased = (text: string): string => text.toUpperCase();

const changeRule = (name: string, change: Rule["change"]): Rule => ({
  name,
  on: "strings",
  takes: "nothing",
  phase: "first",
  change,
});

/** `@trim` */
export const trimRule = /* @__PURE__ */ changeRule("trim", trimmed);
/** `@lowercase` */
export const lowercaseRule = /* @__PURE__ */ changeRule("lowercase", lowercased);
/** `@uppercase` */
export const uppercaseRule = /* @__PURE__ */ changeRule("uppercase", uppercased);
