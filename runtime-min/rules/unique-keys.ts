import type { Rule } from "../model/runnable.js";

/** Whether no two entries would be one in a `Map`. */
export const hasUniqueKeys = (entries: [unknown, unknown][]): boolean => new Map(entries).size === entries.length;

/** The rule of a `Map`'s entries, of which a second with the same key would replace the first. */
export const uniqueKeysRule: Rule = {
  name: "uniqueKeys",
  code: "uniqueItems",
  phase: "after contents",
  test: hasUniqueKeys,
  expects: () => "unique keys",
};
