import { WITHOUT_CALLS } from "../interpret/runner.js";
import { hasDefaults, isRecursive } from "../model/graph.js";
import type { Rule, Run, Type } from "../model/runnable.js";
import type { Fields } from "../values.js";
import { firstDuplicate, hashAll } from "./unique/hash-table.js";
import { type HashedPart, hashedPartsOf } from "./unique/hashed-parts.js";
import { joinHashes, quickNumberHash, quickTextHash, sharedEnds } from "./unique/quick-hash.js";

export * from "./unique/hash-table.js";
export * from "./unique/quick-hash.js";

/** Gives the hash for the items of one list. */
type Hasher = (items: unknown[]) => (item: unknown) => number;

const partHasher =
  ({ key, holds }: HashedPart): Hasher =>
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

const traitsOf = (type: Type): { defaulted: boolean; recursive: boolean; hasher?: Hasher } => {
  const parts = hashedPartsOf(type);
  return {
    defaulted: hasDefaults(type),
    recursive: isRecursive(type),
    hasher: parts.length > 0 ? parts.map(partHasher).reduce(joinHashers) : undefined,
  };
};

/** A strict run fills no defaults in, but items are compared as a result would hold them. */
const withDefaults = (type: Type, items: unknown[], run: Run, depth: number): unknown[] => {
  run.tables ??= new Map();
  const lenient = { ...run, ...WITHOUT_CALLS, strict: false, errors: [], maxErrors: 0, trying: true };
  const filled = type.build?.(items, lenient, depth) as unknown[];
  // A duplicate that only the defaults reveal may lie deeper, and is a duplicate all the same.
  return lenient.errors.length > 0 ? [null, null] : filled;
};

/** The end of the message for a list with a duplicate. */
export const duplicateAt = (index: number): string => `, found a duplicate at index ${index}`;

/** `@uniqueItems` */
export const uniqueItemsRule: Rule = {
  name: "uniqueItems",
  on: "arrays",
  takes: "nothing",
  phase: "after contents",
  prepare: (_, type) => {
    // Worked out on first use, as the items may refer to a type that does not exist yet.
    let traits: ReturnType<typeof traitsOf> | undefined;
    return (items: unknown[], run, depth) => {
      traits ??= traitsOf(type);
      const { defaulted, recursive, hasher } = traits;
      const isFilled = run.strict && defaulted && !run.skipsRefinements;
      const index = firstDuplicate(
        isFilled ? withDefaults(type, items, run, depth) : items,
        { depth: depth + 1, maxDepth: run.maxDepth, memo: recursive ? run : undefined },
        hasher && !isFilled && !recursive ? hashAll(items, hasher(items)) : undefined,
      );
      return index < 0 || duplicateAt(index);
    };
  },
  expects: () => "unique items",
  publish: (schema) => {
    schema.uniqueItems = true;
  },
};
