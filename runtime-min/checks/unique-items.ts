import { hasDefaults, isRecursive, perType } from "../graph.js";
import { duplicateAt } from "../messages.js";
import type { Check, Model, Run } from "../model.js";
import { firstDuplicate } from "./unique.js";

const traitsOf = /* @__PURE__ */ perType((type) => ({
  defaulted: hasDefaults(type),
  recursive: isRecursive(type),
}));

/** A strict run fills no defaults in, but items are compared as a result would hold them. */
const withDefaults = (type: Model, items: unknown[], run: Run): unknown[] => {
  const lenient = { ...run, strict: false, errors: [], maxErrors: 0, trying: true };
  const filled = type.build?.(items, lenient) as unknown[];
  // A duplicate that only the defaults reveal may lie deeper, and is a duplicate all the same.
  return lenient.errors.length > 0 ? [null, null] : filled;
};

export const uniqueItems = (): Check => ({
  keyword: "uniqueItems",
  last: true,
  problem: (items: unknown[], run, type) => {
    const { defaulted, recursive } = traitsOf(type);
    const index = firstDuplicate(run.strict && defaulted ? withDefaults(type, items, run) : items, {
      depth: run.depth,
      maxDepth: run.maxDepth,
      memo: recursive ? run.memo : undefined,
    });
    return index >= 0 && duplicateAt(index);
  },
  publish: (schema) => {
    schema.uniqueItems = true;
  },
});
