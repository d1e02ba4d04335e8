import { isType } from "../runtime-min/builders/create.js";

/** A call's arguments with its type first. A run-time type is written first, and the transformer passes one last. */
export const typeAmong = (given: readonly unknown[]): unknown[] =>
  isType(given[0]) ? [...given] : [given.at(-1), ...given.slice(0, -1)];
