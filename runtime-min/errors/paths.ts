import type { Key } from "../model/node.js";

/** A key or an index as it reads in a path, cut at 256 characters. The step at `place` 0 has no dot. */
export const keyStep = (key: Key, place = 1): string => {
  if (typeof key === "number") return `[${key}]`;
  const shown = key.length > 256 ? `${key.slice(0, 256)}…` : key;
  return /^[\p{IDS}_$][\p{IDC}$]*$/u.test(shown) ? `${place ? "." : ""}${shown}` : `[${JSON.stringify(shown)}]`;
};

/** A whole path as text. */
export const pathText = (keys: readonly Key[]): string => keys.map(keyStep).join("");

/** The keys and indexes of a path that a user wrote, such as `items[0].qty`. */
export const pathKeys = (path: string): Key[] =>
  (path.match(/"(?:\\.|[^"\\])*"|[^.[\]]+/gs) ?? []).map((step) =>
    /^(".*"|0|[1-9]\d*)$/s.test(step) ? JSON.parse(step) : step,
  );
