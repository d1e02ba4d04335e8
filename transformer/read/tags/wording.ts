import type { Wording } from "../../../runtime-min/model/node.js";
import { RULES } from "../../../runtime-min/rules/table.js";
import { isOneSlipFrom, type Tag } from "./tag-table.js";

const CODES = [
  ...["required", "notNullable", "unknownKey", "type", "enum", "union", "transform", "threw"],
  ...RULES.map(({ name, code }) => code ?? name),
];

/** What an `@errorMessage` says, and for which code. `"*"` stands for all. */
export const messageOf = ({ text }: Tag): { code: string; message: string; likelyCode?: string } => {
  const line = text.replaceAll("\n", " ");
  const [, word = "", rest = ""] = /^([a-z]\w*): *(.*)/s.exec(line) ?? [];
  const isCode = CODES.includes(word);
  return {
    code: isCode ? word : "*",
    message: (isCode ? rest : line).replace(/^"([^"]+)"$/, "$1"),
    // A short word is too near to many others to be sure of.
    likelyCode: isCode || word.length < 7 ? undefined : CODES.find((code) => isOneSlipFrom(word, code)),
  };
};

/** The texts of the `@errorMessage` tags among some tags, if there are any. */
export const wordingOf = (tags: readonly Tag[]): Wording | undefined => {
  const messages = tags.flatMap((tag) => (tag.name === "errorMessage" ? messageOf(tag) : []));
  const entries = messages.filter(({ message }) => message).map(({ code, message }) => [code, message]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
};

/** The texts of a member over those of its type. A text for all codes leaves nothing of the others. */
export const wordingOver = (inner: Wording | undefined, outer: Wording | undefined): Wording =>
  outer?.["*"] === undefined ? { ...inner, ...outer } : outer;
