import { mismatch } from "../errors/complaints.js";
import { isWithin } from "../values.js";
import type { Codec } from "./codec.js";

/** The items of a `Set`. */
export const itemsOfSet = (value: unknown): unknown[] | undefined =>
  isWithin(value, "Set") ? [...(value as Set<unknown>)] : undefined;

/** The items of a `Set` or of an array. */
export const itemsOfInput = (value: unknown): unknown[] | undefined =>
  Array.isArray(value) ? value : itemsOfSet(value);

/** A fresh `Set`. */
export const setOfItems = (items: unknown[]): Set<unknown> => new Set(items);

/** What is wrong with a value that is no `Set`. */
export const explainSet: Codec["explain"] = (value) => ({ complaint: mismatch(value, "Set") });

/** A `Set`, which JSON carries as an array with no duplicates. */
export const setCodec: Codec<unknown[]> = {
  kind: "set",
  name: "Set",
  wire: ["array"],
  ofValue: itemsOfSet,
  ofInput: itemsOfInput,
  toValue: setOfItems,
  explain: explainSet,
  blank: [],
};

/** The entries of a `Map`. */
export const entriesOfMap = (value: unknown): unknown[] | undefined =>
  isWithin(value, "Map") ? [...(value as Map<unknown, unknown>)] : undefined;

/** The entries of a `Map`, or the items of an array. */
export const entriesOfInput = (value: unknown): unknown[] | undefined =>
  Array.isArray(value) ? value : entriesOfMap(value);

/** A fresh `Map`. */
export const mapOfEntries = (entries: unknown[]): Map<unknown, unknown> => new Map(entries as [unknown, unknown][]);

/** What is wrong with a value that is no `Map`. */
export const explainMap: Codec["explain"] = (value) => ({ complaint: mismatch(value, "Map") });

/** A `Map`, which JSON carries as an array of pairs. */
export const mapCodec: Codec<unknown[]> = {
  kind: "map",
  name: "Map",
  wire: ["array"],
  ofValue: entriesOfMap,
  ofInput: entriesOfInput,
  toValue: mapOfEntries,
  explain: explainMap,
  blank: [],
};
