import { hasDefaults, isRecursive, perType } from "../graph.js";
import { complain } from "../interpret.js";
import { duplicateAt } from "../messages.js";
import type { Check, Model, Run } from "../model.js";
import type { Fields } from "../values.js";
import { joinHashes, quickNumberHash, quickTextHash, sharedEnds } from "./quick-hash.js";
import { type QuickPart, quickPartsOf } from "./quick-parts.js";
import { fileAll, firstDuplicate } from "./unique.js";

/** Gives the hash for the items of one list. */
type Hasher = (items: unknown[]) => (item: unknown) => number;

const partHasher =
  ({ key, holds }: QuickPart): Hasher =>
  (items) => {
    const read = (item: unknown) => (key === undefined ? item : (item as Fields)[key]) as string;
    const ends = holds === "text" && sharedEnds(items, key);
    return (item) => (ends ? quickTextHash(read(item), ends) : quickNumberHash(Number(read(item))));
  };

const joinHashers =
  (first: Hasher, second: Hasher): Hasher =>
  (items) => {
    const [one, other] = [first(items), second(items)];
    return (item) => joinHashes(one(item), other(item));
  };

const traitsOf = /* @__PURE__ */ perType((type) => {
  const parts = quickPartsOf(type);
  return {
    defaulted: hasDefaults(type),
    recursive: isRecursive(type),
    hasher: parts.length > 0 ? parts.map(partHasher).reduce(joinHashers) : undefined,
  };
});

/** A strict run fills no defaults in, but items are compared as a result would hold them. */
const withDefaults = (type: Model, items: unknown[], run: Run, depth: number): unknown[] => {
  run.tables ??= new Map();
  const lenient = { ...run, strict: false, errors: [], maxErrors: 0, trying: true };
  const filled = type.build?.(items, lenient, depth) as unknown[];
  // A duplicate that only the defaults reveal may lie deeper, and is a duplicate all the same.
  return lenient.errors.length > 0 ? [null, null] : filled;
};

export const uniqueItems = (): Check => ({
  keyword: "uniqueItems",
  last: (items: unknown[], run, depth, type) => {
    const { defaulted, recursive, hasher } = traitsOf(type);
    const isFilled = run.strict && defaulted;
    const search = { depth: depth + 1, maxDepth: run.maxDepth, memo: recursive ? run : undefined };
    const index = firstDuplicate(
      isFilled ? withDefaults(type, items, run, depth) : items,
      search,
      hasher && !isFilled && !recursive ? fileAll(items, hasher(items)) : undefined,
    );
    if (index >= 0) complain(run, duplicateAt(index));
  },
  publish: (schema) => {
    schema.uniqueItems = true;
  },
});
