import type { Memo } from "./model.js";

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
