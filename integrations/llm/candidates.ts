import { alternativesOf } from "../../runtime-min/forms/form-plan.js";
import type { Type } from "../../runtime-min/model/runnable.js";
import { isList } from "../../runtime-min/model/traits.js";
import { hasOwn, isObject } from "../../runtime-min/values.js";
import { CUT_OFF, type Parsed, parseLoosely } from "./loose-json.js";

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

const REASONING_END = /<\/think(?:ing)?>/g;

/** Where a reply's answer can begin: after the reasoning that some models put first. -1 if that has not ended. */
export const answerStart = (text: string): number => {
  const [ending] = text.matchAll(REASONING_END);
  const end = ending ? ending.index + ending[0].length : -1;
  if (/^\s*<think(ing)?>/.test(text)) return end;
  // A model's template may have written the opening tag. Inside a JSON string, the closing one has a quote after it on its line.
  return ending && !/^.*"\s*[,}\]]/.test(text.slice(end).replace(/^\s*[[{`].*/, "")) ? end : 0;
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

/** `[]` and `[1]` are also a list type's name, a checkbox and a footnote, unless they stand apart from the prose. */
const isMark = (text: string, start: number, { value, end }: Parsed): boolean => {
  if (!Array.isArray(value) || value.length > 1 || (value.length > 0 && typeof value[0] !== "number")) return false;
  const before = value.length > 0 ? /(^|[\n`])[ \t]*$/ : /(^|[\n`:])[ \t]*$/;
  return (
    !before.test(text.slice(Math.max(0, start - 40), start)) || !/^[ \t.]*($|[\r\n`])/.test(text.slice(end, end + 40))
  );
};

const GOES_ON = /\s*(?:[\]}]|,\s*"[^"\n]*"\s*:|,[^[\]{}]*[\]}])/y;

/** A value that is followed by more of itself was closed too early. */
const withRest = (text: string, parsed: Parsed): Parsed => {
  GOES_ON.lastIndex = parsed.end;
  return GOES_ON.test(text) ? { ...parsed, fault: "more after the value" } : parsed;
};

/** The keys of a type's objects, and of those that its lists hold. */
const keysOf = (type: Type): string[] =>
  alternativesOf(type)
    .flatMap((own) => (own.item ? alternativesOf(own.item) : own))
    .flatMap(({ shape = {} }) => Object.keys(shape));

const PLACEHOLDER = /(?:string|number|boolean|integer)\b|\.\.\.|…|<\w/y;

/** Whether brackets that hold no JSON were meant to. `span` is all of them, or as much as was read if they never close. */
const isBrokenAnswer = (type: Type, text: string, span: string, isClosed: boolean, parsed: Parsed): boolean => {
  const { value, end, isMeant, open } = parsed;
  PLACEHOLDER.lastIndex = end;
  // It describes the format: `{ "title": string }`.
  if (isClosed && text.slice(end - 2, end).includes(":") && PLACEHOLDER.test(text)) return false;
  const isFootnote = Array.isArray(value) && value.every((item) => typeof item === "number") && !resembles(type, value);
  if (isFootnote) return false;
  return (
    isMeant || open.size > 2 || (span.includes(":") && (!isClosed || keysOf(type).some((key) => span.includes(key))))
  );
};

/** The outermost objects and arrays in a text. The search ends at one that is broken, as its parts are no answers. */
export const candidatesIn = (type: Type, text: string, from: number): Parsed[] => {
  const found: Parsed[] = [];
  const opening = /[[{]/g;
  let ends: Map<number, number> | undefined;
  opening.lastIndex = from;
  for (let match = opening.exec(text); match && !found.at(-1)?.fault; match = opening.exec(text)) {
    const { index: start } = match;
    const parsed = parseLoosely(text, start);
    opening.lastIndex = Math.max(parsed.end, start + 1);
    if (!parsed.fault) found.push(...(isMark(text, start, parsed) ? [] : [withRest(text, parsed)]));
    else {
      ends ??= bracketEnds(text);
      const end = ends.get(start);
      opening.lastIndex = Math.max(end ?? 0, opening.lastIndex);
      const span = text.slice(start, opening.lastIndex);
      if (parsed.fault === CUT_OFF || isBrokenAnswer(type, text, span, end !== undefined, parsed)) found.push(parsed);
    }
  }
  return found;
};
