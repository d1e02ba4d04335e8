import type { Memo } from "../model/runnable.js";

/** The table that `owner` keeps for the length of one validation. */
export const tableOf = <Key, Value>(memo: Memo, owner: unknown): Map<Key, Value> => {
  memo.tables ??= new Map();
  let table = memo.tables.get(owner);
  if (!table) {
    table = new Map();
    memo.tables.set(owner, table);
  }
  return table as Map<Key, Value>;
};

/** Runs a generated function once for each object. */
export const remembered = (
  check: (value: unknown, depth: number, memo: Memo, place?: unknown) => unknown,
  value: unknown,
  depth: number,
  memo: Memo,
  place?: unknown,
): unknown => {
  if (memo.isIdle || typeof value !== "object") return check(value, depth, memo, place);
  const answers = tableOf(memo, check);
  if (!answers.has(value)) answers.set(value, check(value, depth, memo, place));
  return answers.get(value);
};
