import * as constraints from "../../runtime-min/checks/constraints.js";
import { formatTests } from "../../runtime-min/checks/format-table.js";
import { uniqueItems } from "../../runtime-min/checks/unique-items.js";
import type { Check } from "../../runtime-min/model.js";

/** What a constraint tag can stand on. */
export type Subject = "strings" | "numbers" | "arrays";

export interface ConstraintTag {
  readonly on: Subject;
  /** The check for a tag's text, or what the text should have been. */
  readonly read: (text: string) => Check | string;
}

/** Lines after the first are documentation. */
const firstLine = (text: string): string => text.split("\n", 1)[0] as string;

const numeric =
  (make: (value: number) => Check, wanted: string, isAllowed: (value: number) => boolean) =>
  (text: string): Check | string => {
    const written = firstLine(text);
    const value = /^[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(written)
      ? Number(written.replaceAll("_", ""))
      : Number.NaN;
    return Number.isFinite(value) && isAllowed(value) ? make(value) : `needs ${wanted}`;
  };

const count = (make: (value: number) => Check) =>
  numeric(make, "a whole number, 0 or more", (value) => Number.isInteger(value) && value >= 0);

const limit = (make: (value: number) => Check) => numeric(make, "a finite number", () => true);

const bare = (make: () => Check) => (text: string) => (text === "" ? make() : "takes no value");

const readPattern = (text: string): Check | string => {
  const source = text.split("\n\n", 1)[0] as string;
  if (source === "" || source.includes("\n")) return "needs a regular expression, on one line";
  if (/^\/\^.*\/[a-z]*$|^\/.*\$\/[a-z]*$/.test(source)) return "takes a regular expression without slashes or flags";
  try {
    return constraints.pattern(source);
  } catch (error) {
    return `needs a regular expression (${(error as Error).message})`;
  }
};

const readFormat = (text: string): Check | string => {
  const name = firstLine(text);
  const test = Object.hasOwn(formatTests, name) && formatTests[name];
  return test ? constraints.format(name, test) : `needs one of these formats: ${Object.keys(formatTests).join(", ")}`;
};

export const CONSTRAINT_TAGS: ReadonlyMap<string, ConstraintTag> = new Map<string, ConstraintTag>([
  ["minLength", { on: "strings", read: count(constraints.minLength) }],
  ["maxLength", { on: "strings", read: count(constraints.maxLength) }],
  ["pattern", { on: "strings", read: readPattern }],
  ["format", { on: "strings", read: readFormat }],
  ["minimum", { on: "numbers", read: limit(constraints.minimum) }],
  ["maximum", { on: "numbers", read: limit(constraints.maximum) }],
  ["exclusiveMinimum", { on: "numbers", read: limit(constraints.exclusiveMinimum) }],
  ["exclusiveMaximum", { on: "numbers", read: limit(constraints.exclusiveMaximum) }],
  [
    "multipleOf",
    { on: "numbers", read: numeric(constraints.multipleOf, "a finite number above 0", (step) => step > 0) },
  ],
  ["integer", { on: "numbers", read: bare(constraints.integer) }],
  ["minItems", { on: "arrays", read: count(constraints.minItems) }],
  ["maxItems", { on: "arrays", read: count(constraints.maxItems) }],
  ["uniqueItems", { on: "arrays", read: bare(uniqueItems) }],
]);

const ANNOTATION_TAGS = ["default", "errorMessage", "writeOnly", "deprecated"];

export const OWN_TAGS: readonly string[] = [...CONSTRAINT_TAGS.keys(), ...ANNOTATION_TAGS];

/** The tag that a name differs from only in case. Ignoring such a slip would lose a rule. */
export const meantTag = (name: string): string | undefined =>
  [...CONSTRAINT_TAGS.keys(), "writeOnly"].find((tag) => tag !== name && tag.toLowerCase() === name.toLowerCase());

export const isOwnTag = (name: string): boolean => OWN_TAGS.includes(name) || meantTag(name) !== undefined;

/** What other libraries call a rule. */
const HABITS: Readonly<Record<string, string>> = {
  min: "minimum, @minLength or @minItems",
  max: "maximum, @maxLength or @maxItems",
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

/** The tag that an unknown one may have been meant as. It may also be another tool's, so this is only a hint. */
export const likelyTag = (name: string): string | undefined =>
  Object.hasOwn(HABITS, name)
    ? HABITS[name]
    : [...CONSTRAINT_TAGS.keys(), "writeOnly", "errorMessage"].find((tag) => isOneSlipFrom(name, tag));

/** The kinds of value for which losing a tag would let bad data in, or a secret out. */
export const subjectsOfTag = (name: string): readonly Subject[] =>
  name === "writeOnly" ? ["strings", "numbers"] : [CONSTRAINT_TAGS.get(name)?.on ?? []].flat();
