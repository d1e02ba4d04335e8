import type { Step } from "../../../runtime-min/model/node.js";
import type { Rule, Subject } from "../../../runtime-min/model/runnable.js";
import type { JsonSchema } from "../../../runtime-min/public/types.js";
import { unicodePattern } from "../../../runtime-min/rules/pattern.js";
import { RULES } from "../../../runtime-min/rules/table.js";

/** One tag of a doc comment. */
export interface Tag {
  readonly name: string;
  readonly text: string;
  /** Where the tag stands in its file. */
  readonly start: number;
  readonly length: number;
}

/** What a tag means on one kind of value. */
export interface Meaning {
  readonly on: Subject;
  readonly steps: readonly Step[];
  readonly keywords?: JsonSchema;
}

/** Gives the meanings of a tag's text, or what the text should have been. */
type TagReader = (text: string, rule: Rule) => readonly Meaning[] | string;

/** Lines after the first are documentation. */
export const firstLine = (text: string): string => text.split("\n", 1)[0] as string;

const meaningOf = ({ name, on }: Rule, value?: Step["value"]): Meaning[] => [
  { on: on as Subject, steps: [value === undefined ? { rule: name } : { rule: name, value }] },
];

const numeric =
  (wanted: string, isAllowed: (value: number) => boolean): TagReader =>
  (text, rule) => {
    const written = firstLine(text);
    const value = /^[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(written)
      ? Number(written.replaceAll("_", ""))
      : Number.NaN;
    return Number.isFinite(value) && isAllowed(value) ? meaningOf(rule, value) : `needs ${wanted}`;
  };

const readFlag: TagReader = (text, rule) => {
  if (text === "false") return [{ on: rule.on as Subject, steps: [] }];
  return text === "" || text === "true" ? meaningOf(rule) : "takes no value but true or false";
};

const readPattern: TagReader = (text, rule) => {
  const source = text.split("\n\n", 1)[0] as string;
  if (source === "" || source.includes("\n")) return "needs a regular expression, on one line";
  if (/^\/\^.*\/[a-z]*$|^\/.*\$\/[a-z]*$/.test(source)) return "takes a regular expression without slashes or flags";
  try {
    return new RegExp(unicodePattern(source), "u") && meaningOf(rule, source);
  } catch (error) {
    return `needs a regular expression (${(error as Error).message})`;
  }
};

const readFileTypes: TagReader = (text, rule) => {
  const list = firstLine(text);
  const isSound = list.split(/[\s,]+/).every((type) => /^(\.[\w.-]+|[\w.+-]+\/([\w.+-]+|\*))$/.test(type));
  return isSound ? meaningOf(rule, list) : "needs media types or extensions, such as image/*, .pdf";
};

const integers = (least?: number, most?: number): Step[] => [
  { rule: "integer" },
  ...(least === undefined ? [] : [{ rule: "minimum", value: least }]),
  ...(most === undefined ? [] : [{ rule: "maximum", value: most }]),
];

/** The formats of OpenAPI and typia that say how a value is stored or shown. Large integers also travel as text. */
const STORAGE_FORMATS: Readonly<Record<string, Partial<Record<Subject, Step[]>>>> = {
  int32: { numbers: integers(-(2 ** 31), 2 ** 31 - 1) },
  uint32: { numbers: integers(0, 2 ** 32 - 1) },
  int64: { numbers: integers(), strings: [{ rule: "pattern", value: "^-?\\d+$" }] },
  uint64: { numbers: integers(0), strings: [{ rule: "pattern", value: "^\\d+$" }] },
  float: { numbers: [] },
  double: { numbers: [] },
  binary: { strings: [] },
  password: { strings: [] },
};

const isStorageFormat = (name: string): boolean => Object.hasOwn(STORAGE_FORMATS, name);

const FORMATS = RULES.flatMap(({ name, value }) => (name === "format" && value) || []);

const readFormat: TagReader = (text, rule) => {
  const name = firstLine(text);
  if (FORMATS.includes(name))
    return [...meaningOf(rule, name), ...(name === "date-time" ? [{ on: "a Date" as const, steps: [] }] : [])];
  if (!isStorageFormat(name))
    return `needs one of these formats: ${[...FORMATS, ...Object.keys(STORAGE_FORMATS)].join(", ")}`;
  return Object.entries(STORAGE_FORMATS[name] ?? {}).map(([on, steps]) => ({
    on: on as Subject,
    steps,
    keywords: { format: name },
  }));
};

const READERS: Readonly<Record<NonNullable<Rule["takes"]>, TagReader>> = {
  nothing: readFlag,
  count: numeric("a whole number, 0 or more", (value) => Number.isInteger(value) && value >= 0),
  number: numeric("a finite number", () => true),
  "positive number": numeric("a finite number above 0", (value) => value > 0),
  pattern: readPattern,
  format: readFormat,
  "file types": readFileTypes,
};

/** Each rule that has a tag, with the reader of that tag's text. */
const CONSTRAINT_TAGS = new Map(
  RULES.flatMap((rule) => {
    const read = rule.takes && READERS[rule.takes];
    return read ? [[rule.name, (text: string) => read(text, rule)] as const] : [];
  }),
);

/** How OpenAPI generators spell some tags. */
const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ["min", "minimum"],
  ["max", "maximum"],
  ["exclusiveMin", "exclusiveMinimum"],
  ["exclusiveMax", "exclusiveMaximum"],
]);

/** A tag's name as we spell it, and how many lists deep it applies: orval writes `@items.minLength`. */
export const spellingOf = (name: string): { name: string; depth: number } => {
  const steps = name.split(".");
  const last = steps.pop() as string;
  return { name: SPELLINGS.get(last) ?? last, depth: steps.length };
};

/** What a constraint tag means, or what is wrong with its text. Nothing for any other tag. */
export const meaningsOf = ({ name, text }: Pick<Tag, "name" | "text">): ReturnType<TagReader> | undefined =>
  // typia's `@type int32` is a format.
  CONSTRAINT_TAGS.get(name === "type" && isStorageFormat(text) ? "format" : spellingOf(name).name)?.(text);

/** The tags that name a function of the user's. */
export const FUNCTION_TAGS: readonly string[] = ["refine", "transform", "serialize"];

const ANNOTATION_TAGS = ["default", "errorMessage", "writeOnly", "deprecated", ...FUNCTION_TAGS];

/** The name of each tag that typeseal reads. */
export const OWN_TAGS: readonly string[] = [...CONSTRAINT_TAGS.keys(), ...SPELLINGS.keys(), ...ANNOTATION_TAGS];

const CHECKING_TAGS = [...CONSTRAINT_TAGS.keys(), "writeOnly", "errorMessage", ...FUNCTION_TAGS];

/** Words that are close to a tag, and that other tools use as tags of their own. */
const NO_SLIPS = /^(define|accepts|transforms|serialized|trip)$/;

/** Whether typeseal reads a tag, in any letter case. */
export const isOwnTag = (name: string): boolean =>
  OWN_TAGS.some((own) => own.toLowerCase() === spellingOf(name).name.toLowerCase());

/** What other libraries call a rule. */
const HABITS: Readonly<Record<string, string>> = {
  int: "integer",
  positive: "exclusiveMinimum 0",
  nonnegative: "minimum 0",
  nonempty: "minLength 1 or @minItems 1",
  regex: "pattern",
  unique: "uniqueItems",
  email: "format email",
  uuid: "format uuid",
  toLowerCase: "lowercase",
  toUpperCase: "uppercase",
  superRefine: "refine",
  preprocess: "transform",
  catch: "transform with a function that takes unknown",
  coerce: 'transform, or pass the option coerce: "text"',
  minProperty: "minProperties",
  maxProperty: "maxProperties",
  minProps: "minProperties",
  maxProps: "maxProperties",
};

/** One letter added, dropped or changed, or two swapped. */
export const isOneSlipFrom = (name: string, tag: string): boolean => {
  const shortened = (word: string) => [word, ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))];
  const near = new Set(shortened(tag.toLowerCase()));
  return shortened(name.toLowerCase()).some((word) => near.has(word));
};

/** The tag that an unknown one looks as if it was meant as. Ignoring such a slip would lose a rule. */
export const likelyTag = (name: string): string | undefined => {
  if (OWN_TAGS.includes(spellingOf(name).name) || NO_SLIPS.test(name)) return undefined;
  return Object.hasOwn(HABITS, name) ? HABITS[name] : CHECKING_TAGS.find((tag) => isOneSlipFrom(name, tag));
};

/** The kinds of value for which losing a tag would let bad data in, or a secret out. */
export const subjectsOfTag = (tag: Pick<Tag, "name" | "text">): readonly Subject[] => {
  if (FUNCTION_TAGS.includes(tag.name)) return ["any value"];
  const meanings = tag.name === "writeOnly" ? "" : (meaningsOf(tag) ?? []);
  return typeof meanings === "string" ? ["strings", "numbers"] : meanings.map(({ on }) => on);
};
