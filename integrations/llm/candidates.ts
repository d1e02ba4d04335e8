import { alternativesOf } from "../../runtime-min/forms/form-plan.js";
import type { Type } from "../../runtime-min/model/runnable.js";
import { isList } from "../../runtime-min/model/traits.js";
import { hasOwn, isObject } from "../../runtime-min/values.js";
import { CUT_OFF, type Parsed, parseLoosely } from "./loose-json.js";

/** Where a reply's answer can begin: after the reasoning that some models put first. -1 if that has not ended. */
export const answerStart = (text: string): number => {
  const [opening, tag] = /^\s*<(think|thinking)>/.exec(text) ?? [];
  if (!opening) return 0;
  const at = text.indexOf(`</${tag}>`);
  return at < 0 ? -1 : at + `</${tag}>`.length;
};

/** For each opening bracket, the place after the one that closes it. */
const bracketEnds = (text: string): Map<number, number> => {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of text.matchAll(/[[\]{}]/g)) {
    if (bracket === "{" || bracket === "[") open.push(index);
    else ends.set(open.pop() ?? -1, index + 1);
  }
  return ends;
};

/** The outermost objects and arrays in a text. The search ends at one that is broken, as its parts are no answers. */
export const candidatesIn = (text: string, from: number): Parsed[] => {
  const found: Parsed[] = [];
  const opening = /[[{]/g;
  let ends: Map<number, number> | undefined;
  opening.lastIndex = from;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const parsed = parseLoosely(text, match.index);
    opening.lastIndex = Math.max(parsed.end, match.index + 1);
    if (parsed.fault && parsed.fault !== CUT_OFF && !parsed.isMeant && parsed.open.size < 3) {
      // It is prose in brackets, unless it begins as an object does and never closes.
      ends ??= bracketEnds(text);
      const end = ends.get(match.index);
      if (end) opening.lastIndex = Math.max(end, opening.lastIndex);
      if (end || !text.slice(match.index, parsed.end).includes(":")) continue;
    }
    found.push(parsed);
    if (parsed.fault) break;
  }
  return found;
};

/** Whether a value is of a kind that a type has. */
export const hasKindOf = (type: Type, value: unknown): boolean =>
  alternativesOf(type).some((own) =>
    Array.isArray(value) ? isList(own) : isObject(value) ? own.shape : !own.shape && !isList(own),
  );

/** Whether a value looks as if it were meant for a type, which a footnote's `[1]` or an echoed schema does not. */
export const resembles = (type: Type, value: unknown): boolean =>
  alternativesOf(type).some(({ shape, indexes, item, head, kind }) => {
    if (kind === "json") return true;
    if (!Array.isArray(value))
      return isObject(value) && shape && (indexes || Object.keys(value).some((key) => hasOwn(shape, key)));
    const first = head?.[0] ?? item;
    return first && (value.length === 0 || hasKindOf(first, value[0]));
  });
