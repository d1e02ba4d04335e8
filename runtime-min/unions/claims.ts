import type { Literal } from "../public/types.js";
import { type Fields, isObject, LONG_LIST, readField } from "../values.js";

// A member of a union that asks for little would accept a bad value that was meant for another member, and strip the
// bad part. These functions find the member that a value was meant for.

/** The keys that a type declares. Numbers are indexes of other outlines, so that outlines are plain data. */
export interface Outline {
  readonly isRequired?: boolean;
  /** Every value of a type that has only literals. */
  readonly values?: readonly Literal[];
  readonly members?: readonly (readonly [key: string, outline: number])[];
  /** The values of a record. */
  readonly entries?: readonly number[];
  /** The first items of a tuple, and any further items. */
  readonly head?: readonly number[];
  readonly items?: readonly number[];
  readonly anyOf?: readonly number[];
  /** The value is kept as it is. */
  readonly isWhole?: boolean;
}

/** The outlines of some types, and of all that they hold. */
export type Outlines = readonly Outline[];

/** Each union in a recursive value looks this far down, which keeps the whole linear. */
const CLAIM_LEVELS = 16;

/** The keys of a member that has no required key, and those that only the other members have. A record has any. */
export interface LooseKeys {
  readonly own: readonly string[];
  readonly foreign: readonly string[] | "any";
}

/** Whether an object has none of a member's keys, and one of another member's. */
export const isForeignTo = ({ own, foreign }: LooseKeys, value: Fields): boolean => {
  const has = (key: string) => readField(value, key) !== undefined;
  return !own.some(has) && (foreign === "any" ? Object.keys(value) : foreign).some(has);
};

/** Whether a value has the kind, the required keys and the literals of an outline. */
const resembles = (outlines: Outlines, { members, items, isWhole }: Outline, value: object): boolean | undefined =>
  isWhole ||
  (Array.isArray(value)
    ? items !== undefined
    : members?.every(([key, index]) => {
        const { isRequired, values } = outlines[index] as Outline;
        const field = readField(value as Fields, key);
        return field === undefined ? !isRequired : !values || values.includes(field as Literal);
      }));

const resembling = (outlines: Outlines, indexes: readonly number[], value: object): Outline[] =>
  [...new Set(indexes.flatMap((index) => outlines[index]?.anyOf ?? index))]
    .map((index) => outlines[index] as Outline)
    .filter((outline) => resembles(outlines, outline, value));

const outlinesAt = (holders: readonly Outline[], key: string | number): number[] =>
  holders.flatMap(({ members, entries = [], head, items = [] }) =>
    typeof key === "number" ? (head?.[key] ?? items) : (members?.find(([name]) => name === key)?.[1] ?? entries),
  );

const declaresMore = (
  outlines: Outlines,
  claimants: readonly number[],
  keepers: readonly number[],
  value: unknown,
  levels: number,
): boolean => {
  if (typeof value !== "object" || value === null || levels === 0) return false;
  const own = resembling(outlines, claimants, value);
  if (own.length === 0) return false;
  const others = resembling(outlines, keepers, value);
  if (others.some(({ isWhole }) => isWhole)) return false;
  const isLostWithin = (inner: unknown, key: string | number) =>
    typeof inner === "object" &&
    declaresMore(outlines, outlinesAt(own, key), outlinesAt(others, key), inner, levels - 1);
  if (!isObject(value)) return (value as unknown[]).length <= LONG_LIST && (value as unknown[]).some(isLostWithin);

  const isKept = (key: string) => outlinesAt(others, key).length > 0;
  const named = own.flatMap(({ members = [] }) => members.map(([key]) => key));
  const entries = own.some((outline) => outline.entries) ? Object.keys(value) : [];
  // A record takes any key, so it claims an object only if nothing at all would be left of it.
  const keys = [...named, ...(entries.some(isKept) ? entries.filter(isKept) : entries)];
  return keys.some((key) => {
    const field = readField(value, key);
    return field !== undefined && (!isKept(key) || isLostWithin(field, key));
  });
};

/**
 * Whether the member at `index`, which refused a value, resembles it and declares a key that the result would lack.
 * `members` holds the outline of each member. One that resembles the value and is not among the `failed` has accepted it.
 */
export const claims = (
  outlines: Outlines,
  members: readonly number[],
  failed: number[],
  index: number,
  value: unknown,
): boolean => {
  const own = [members[index] as number];
  if (resembling(outlines, own, value as object).length === 0) return false;
  return declaresMore(
    outlines,
    own,
    members.filter((_, member) => !failed.includes(member)),
    value,
    CLAIM_LEVELS,
  );
};
