import { gotText } from "../errors/complaints.js";
import type { Rule } from "../model/runnable.js";
import { addKeyword } from "../schema/keywords.js";

// Unicode mode refuses some spellings that older patterns use, each of which stands for a plain character.

/** An escape such as `\_` or `\@` becomes its character. */
const withoutNeedlessEscape = (token: string): string =>
  token.replace(/^\\([^\\^$.*+?()[\]{}|/\dbBcdDfknpPrsStuvwWx])$/s, "$1");

/** A hyphen beside a class such as `\w` makes no range. */
const respellClass = (text: string): string =>
  text.replace(/\\[dsw]-|-\\[dsw]|\\./gis, (token) =>
    token.includes("-") ? token.replace(/\\?-/, "\\-") : withoutNeedlessEscape(token),
  );

/** A pattern in a spelling that Unicode mode takes. */
export const unicodePattern = (source: string): string => {
  try {
    return new RegExp(source, "u") && source;
  } catch {
    return source.replace(/\[(?:\\.|[^\\\]])*\]|\\[pPu]\{.*?\}|\\.|\{\d+,?\d*\}|[{}\]]/gs, (token) =>
      token[0] === "[" ? respellClass(token) : token.length > 1 ? withoutNeedlessEscape(token) : `\\${token}`,
    );
  }
};

/** `@pattern re` */
export const patternRule: Rule<string, string> = {
  name: "pattern",
  on: "strings",
  takes: "pattern",
  prepare: ({ value }) => {
    const regex = new RegExp(unicodePattern(value as string), "u");
    return (text) => regex.test(text);
  },
  expects: (source) => `a string matching ${source}`,
  detail: gotText,
  publish: (schema, source) => addKeyword(schema, "pattern", unicodePattern(source)),
};
