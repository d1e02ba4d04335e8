import { literalLabels } from "../errors/complaints.js";
import type { Issue, Messages } from "../public/types.js";

/** What a value should have been, as a person thinks of it. */
type Thing =
  "text" | "number" | "integer" | "boolean" | "list" | "date" | "time" | "dateTime" | "email" | "link" | "file";

/** The words of one language. `{}` stands for what was expected. Of a pair, the first is for a count of one. */
export interface Words {
  readonly things: Readonly<Record<Thing, string>>;
  readonly invalid: string;
  readonly codes: Readonly<Record<string, string | readonly [one: string, other: string]>>;
}

/** The kinds and the formats that a person has a word for. */
const THINGS: Readonly<Record<string, Thing>> = {
  string: "text",
  number: "number",
  int: "integer",
  money: "integer",
  bigint: "integer",
  boolean: "boolean",
  array: "list",
  list: "list",
  Date: "date",
  date: "date",
  time: "time",
  "local-time": "time",
  "date-time": "dateTime",
  "local-date-time": "dateTime",
  email: "email",
  uri: "link",
  Set: "list",
  Map: "list",
  url: "link",
  URL: "link",
  File: "file",
  Blob: "file",
};

/** The messages for the words of a language. */
export const localeOf = (language: string, { things, invalid, codes }: Words): Messages => {
  const shown = (expected: Issue["expected"]): string =>
    typeof expected === "number"
      ? expected.toLocaleString(language, { maximumSignificantDigits: 21, useGrouping: Math.abs(expected) >= 1e4 })
      : literalLabels([expected].flat()).join(", ");
  const askForThing = ({ expected }: Issue): string => things[THINGS[`${expected}`] as Thing] ?? invalid;
  const entries = Object.entries(codes).map(([code, texts]) => [
    code,
    ({ expected }: Issue) =>
      (typeof texts === "string" ? texts : texts[expected === 1 ? 0 : 1]).replace("{}", () => shown(expected)),
  ]);
  return {
    ...Object.fromEntries(["union", "refine", "transform"].map((code) => [code, () => invalid])),
    type: askForThing,
    format: askForThing,
    integer: () => things.integer,
    ...Object.fromEntries(entries),
  };
};
