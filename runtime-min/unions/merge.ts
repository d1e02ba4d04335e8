import { tableOf } from "../interpret/memo.js";
import type { Memo } from "../model/runnable.js";
import { type Fields, hasOwn, isPlain, setOwn } from "../values.js";

const isContainer = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && (Array.isArray(value) || isPlain(value));

const mergeInto = (first: Fields, other: Fields, input: Fields, memo: Memo | undefined): Fields => {
  let merged = first;
  // A member that passes the value through declares all of it, inherited members aside.
  for (const key of Object.keys(other)) {
    const given = input[key];
    if (given === undefined) continue;
    const kept = hasOwn(first, key) ? first[key] : undefined;
    const value = kept === undefined ? other[key] : keepDeclared(kept, other[key], given, memo);
    if (value === kept) continue;
    if (merged === first) merged = Array.isArray(first) ? ([...first] as unknown as Fields) : { ...first };
    setOwn(merged, key, value);
  }
  return merged;
};

/**
 * Adds to `first` the keys of `input` that only `other` kept. Both are results for `input`, from
 * two members of a union. Neither is changed: either may be remembered, or be the input itself.
 */
export const keepDeclared = (first: unknown, other: unknown, input: unknown, memo?: Memo): unknown => {
  if (first === other || first === input) return first;
  if (!isContainer(first) || !isContainer(other) || !isContainer(input)) return first;
  if (!memo || memo.isIdle) return mergeInto(first, other, input, memo);

  // In a recursive type the same pair meets again at every level above.
  const absorbed = tableOf<unknown, unknown[]>(memo, mergeInto);
  const parts = absorbed.get(first) ?? [];
  if (parts.includes(other)) return first;
  const merged = mergeInto(first, other, input, memo);
  absorbed.set(merged, [...parts.slice(-8), first, other]);
  return merged;
};
