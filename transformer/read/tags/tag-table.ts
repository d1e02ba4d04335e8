import * as constraints from "../../../runtime-min/checks/constraints.js";
import { formatTests } from "../../../runtime-min/checks/format-table.js";
import { uniqueItems } from "../../../runtime-min/checks/unique-items.js";
import type { Check } from "../../../runtime-min/model.js";
import type { JsonSchema } from "../../../runtime-min/types.js";

export interface Tag {
  readonly name: string;
  readonly text: string;
  /** Where the tag stands in its file. */
  readonly start: number;
  readonly length: number;
}

/** What a constraint tag can stand on. */
export type Subject = "strings" | "numbers" | "arrays" | "a Date";

/** What a tag means on one kind of value. */
export interface Meaning {
  readonly on: Subject;
  readonly checks: readonly Check[];
  readonly keywords?: JsonSchema;
}

/** Gives the meanings of a tag's text, or what the text should have been. */
type TagReader = (text: string) => readonly Meaning[] | string;

/** Lines after the first are documentation. */
export const firstLine = (text: string): string => text.split("\n", 1)[0] as string;

const numeric =
  (on: Subject, make: (value: number) => Check, wanted: string, isAllowed: (value: number) => boolean): TagReader =>
  (text) => {
    const written = firstLine(text);
    const value = /^[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(written)
      ? Number(written.replaceAll("_", ""))
      : Number.NaN;
    return Number.isFinite(value) && isAllowed(value) ? [{ on, checks: [make(value)] }] : `needs ${wanted}`;
  };

const count = (on: Subject, make: (value: number) => Check): TagReader =>
  numeric(on, make, "a whole number, 0 or more", (value) => Number.isInteger(value) && value >= 0);

const limit = (make: (value: number) => Check): TagReader => numeric("numbers", make, "a finite number", () => true);

const flag =
  (on: Subject, make: () => Check): TagReader =>
  (text) =>
    /^(|true|false)$/.test(text)
      ? [{ on, checks: text === "false" ? [] : [make()] }]
      : "takes no value but true or false";

const readPattern: TagReader = (text) => {
  const source = text.split("\n\n", 1)[0] as string;
  if (source === "" || source.includes("\n")) return "needs a regular expression, on one line";
  if (/^\/\^.*\/[a-z]*$|^\/.*\$\/[a-z]*$/.test(source)) return "takes a regular expression without slashes or flags";
  try {
    return [{ on: "strings", checks: [constraints.pattern(source)] }];
  } catch (error) {
    return `needs a regular expression (${(error as Error).message})`;
  }
};

const { integer, minimum, maximum, pattern } = constraints;

/** The formats of OpenAPI and typia that say how a value is stored or shown. Large integers also travel as text. */
const STORAGE_FORMATS: Readonly<Record<string, () => Partial<Record<Subject, Check[]>>>> = {
  int32: () => ({ numbers: [integer(), minimum(-(2 ** 31)), maximum(2 ** 31 - 1)] }),
  uint32: () => ({ numbers: [integer(), minimum(0), maximum(2 ** 32 - 1)] }),
  int64: () => ({ numbers: [integer()], strings: [pattern("^-?\\d+$")] }),
  uint64: () => ({ numbers: [integer(), minimum(0)], strings: [pattern("^\\d+$")] }),
  float: () => ({ numbers: [] }),
  double: () => ({ numbers: [] }),
  binary: () => ({ strings: [] }),
  password: () => ({ strings: [] }),
};

export const isStorageFormat = (name: string): boolean => Object.hasOwn(STORAGE_FORMATS, name);

const readFormat: TagReader = (text) => {
  const name = firstLine(text);
  const test = Object.hasOwn(formatTests, name) && formatTests[name];
  if (test) {
    const onDate: Meaning[] = name === "date-time" ? [{ on: "a Date", checks: [] }] : [];
    return [{ on: "strings", checks: [constraints.format(name, test)] }, ...onDate];
  }
  if (!isStorageFormat(name))
    return `needs one of these formats: ${Object.keys({ ...formatTests, ...STORAGE_FORMATS }).join(", ")}`;
  return Object.entries(STORAGE_FORMATS[name]?.() ?? {}).map(([on, checks]) => ({
    on: on as Subject,
    checks,
    keywords: { format: name },
  }));
};

const CONSTRAINT_TAGS: ReadonlyMap<string, TagReader> = new Map([
  ["minLength", count("strings", constraints.minLength)],
  ["maxLength", count("strings", constraints.maxLength)],
  ["pattern", readPattern],
  ["format", readFormat],
  ["minimum", limit(minimum)],
  ["maximum", limit(maximum)],
  ["exclusiveMinimum", limit(constraints.exclusiveMinimum)],
  ["exclusiveMaximum", limit(constraints.exclusiveMaximum)],
  ["multipleOf", numeric("numbers", constraints.multipleOf, "a finite number above 0", (step) => step > 0)],
  ["integer", flag("numbers", integer)],
  ["minItems", count("arrays", constraints.minItems)],
  ["maxItems", count("arrays", constraints.maxItems)],
  ["uniqueItems", flag("arrays", uniqueItems)],
]);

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

const ANNOTATION_TAGS = ["default", "errorMessage", "writeOnly", "deprecated"];

export const OWN_TAGS: readonly string[] = [...CONSTRAINT_TAGS.keys(), ...SPELLINGS.keys(), ...ANNOTATION_TAGS];

const CHECKING_TAGS = [...CONSTRAINT_TAGS.keys(), "writeOnly", "errorMessage"];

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
};

/** One letter added, dropped or changed, or two swapped. */
const isOneSlipFrom = (name: string, tag: string): boolean => {
  const shortened = (word: string) => [word, ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))];
  const near = new Set(shortened(tag.toLowerCase()));
  return shortened(name.toLowerCase()).some((word) => near.has(word));
};

/** The tag that an unknown one looks as if it was meant as. Ignoring such a slip would lose a rule. */
export const likelyTag = (name: string): string | undefined => {
  if (OWN_TAGS.includes(spellingOf(name).name)) return undefined;
  return Object.hasOwn(HABITS, name) ? HABITS[name] : CHECKING_TAGS.find((tag) => isOneSlipFrom(name, tag));
};

/** The kinds of value for which losing a tag would let bad data in, or a secret out. */
export const subjectsOfTag = (tag: Pick<Tag, "name" | "text">): readonly Subject[] => {
  const meanings = tag.name === "writeOnly" ? "" : (meaningsOf(tag) ?? []);
  return typeof meanings === "string" ? ["strings", "numbers"] : meanings.map(({ on }) => on);
};
