import { type Fields, hasOwn, setOwn } from "../../runtime-min/values.js";

// JSON as models write it: with comments, trailing commas, single quotes, bare keys and Python's three words. Nothing
// is repaired, and what was cut off is marked as such, so that it is never taken for a whole value.

const MAX_DEPTH = 1000;

/** A string whose closing quote has not come. */
export class OpenString {
  constructor(readonly text: string) {}
}

/** What reading from some place in a text came to. */
export interface Parsed {
  /** As much of the value as was read. */
  readonly value: unknown;
  /** Where reading stopped. */
  readonly end: number;
  /** `"cut off"`, or what else is wrong at `end`. */
  readonly fault?: string;
  /** The objects and arrays that did not close. */
  readonly open: ReadonlySet<unknown>;
  /** Whether it got far enough to be meant as JSON, and not to be prose in brackets. */
  readonly isMeant: boolean;
}

/** The fault of a value that the text ends within. */
export const CUT_OFF = "cut off";

const SPACE = /\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\/$/y;
const WORD = /[\p{ID_Continue}$+.-]+/uy;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const WORDS: Fields = { true: true, false: false, null: null, True: true, False: false, None: null };
const ESCAPES: Fields = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", '"': '"', "'": "'", "/": "/", "\\": "\\" };
const STRING_PARTS = { '"': /[^"\\]*/y, "'": /[^'\\]*/y };

/** The number that a text spells as JSON does. */
export const numberIn = (text: string): number | undefined => (NUMBER.test(text) ? Number(text) : undefined);

const sorted = (_: string, value: unknown): unknown =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** A text that is the same for two values just when they are equal as JSON. */
export const identityOf = (value: unknown): string => JSON.stringify(value, sorted);

/** Reads the value that begins at `start`. */
export const parseLoosely = (text: string, start = 0): Parsed => {
  const open = new Set<unknown>();
  let at = start;
  let fault: string | undefined;
  let isMeant = false;

  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const [taken = ""] = pattern.exec(text) ?? [];
    at += taken.length;
    return taken;
  };
  const next = (): string | undefined => {
    while (take(SPACE));
    return text[at];
  };
  const fail = (cause: string): undefined => {
    fault ??= at >= text.length ? CUT_OFF : cause;
    return undefined;
  };

  const readEscape = (): string | undefined => {
    const letter = text[at + 1] ?? "";
    const digits = take(/\\u[\da-f]{4}/iy).slice(2);
    if (digits) return String.fromCharCode(Number.parseInt(digits, 16));
    if (!hasOwn(ESCAPES, letter)) return void take(/\\(u[\da-f]{0,3})?$/iy);
    at += 2;
    return ESCAPES[letter] as string;
  };

  const readString = (quote: '"' | "'"): string | OpenString => {
    at++;
    let value = take(STRING_PARTS[quote]);
    while (text[at] === "\\") {
      const character = readEscape();
      if (character === undefined) break;
      value += character + take(STRING_PARTS[quote]);
    }
    if (text[at] !== quote) return fail("a bad escape") ?? new OpenString(value);
    at++;
    isMeant = true;
    return value;
  };

  const readWord = (): unknown => {
    const word = take(WORD);
    // Inside an object or an array, only what follows a number shows that it is whole.
    if (at >= text.length && open.size > 0) return fail(CUT_OFF);
    const value = hasOwn(WORDS, word) ? WORDS[word] : numberIn(word);
    if (value === undefined) at -= word.length;
    return value === undefined ? fail("no value") : value;
  };

  const readContainer = <Container>(container: Container, close: string, readEntry: () => void): Container => {
    open.add(container);
    if (open.size > MAX_DEPTH) fail(`over ${MAX_DEPTH} levels`);
    at++;
    while (!fault && next() !== close) {
      readEntry();
      if (fault || next() === close) break;
      if (text[at] !== ",") fail("a missing comma");
      else at++;
      isMeant ||= !fault;
    }
    if (fault) return container;
    at++;
    open.delete(container);
    return container;
  };

  const readMember = (object: Fields): void => {
    const first = text[at];
    const key = first === '"' || first === "'" ? readString(first) : take(WORD) || fail("no key");
    if (typeof key !== "string") return;
    if (next() !== ":") fail("a missing colon");
    if (fault) return;
    at++;
    const value = readValue();
    if (!fault && hasOwn(object, key) && identityOf(object[key]) !== identityOf(value))
      fault = "a key with two different values";
    else if (value !== undefined) setOwn(object, key, value);
  };

  const readValue = (): unknown => {
    const first = next();
    if (first === '"' || first === "'") return readString(first);
    if (first === "{") {
      const object: Fields = {};
      return readContainer(object, "}", () => readMember(object));
    }
    if (first !== "[") return readWord();
    const items: unknown[] = [];
    return readContainer(items, "]", () => {
      const item = readValue();
      if (item !== undefined) items.push(item);
    });
  };

  const value = readValue();
  return { value, end: at, fault, open, isMeant };
};

/** The value that a text is, from end to end. */
export const wholeValueIn = (text: string): unknown => {
  const { value, end, fault } = parseLoosely(text);
  return fault || text.slice(end).trim() ? undefined : value;
};
