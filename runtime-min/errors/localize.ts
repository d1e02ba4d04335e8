import type { Issue, Messages } from "../public/types.js";
import { RULES } from "../rules/table.js";
import {
  brokenRule,
  LACKS_OFFSET,
  malformed,
  NOT_CONVERTED,
  NOT_NULLABLE,
  NOT_VALID,
  oneOf,
  REQUIRED,
  THREW,
  UNKNOWN_KEY,
} from "./complaints.js";

/** The messages that typeseal has for such an error, without any detail of the value. */
const ownMessages = ({ code, expected }: Issue): string[] => {
  const value = expected as string | number | undefined;
  const complaints = [
    ...[REQUIRED, NOT_NULLABLE, UNKNOWN_KEY, NOT_VALID, NOT_CONVERTED, THREW, LACKS_OFFSET, malformed(`${expected}`)],
    ...(Array.isArray(expected) ? [oneOf("enum", expected), oneOf("union", expected)] : []),
    ...RULES.filter((rule) => rule.expects && (rule.code ?? rule.name) === code).flatMap((rule) =>
      ([undefined, "min", "max"] as const).map((bound) => brokenRule(rule, { value, bound })),
    ),
  ];
  const messages = complaints.filter((complaint) => complaint.code === code).map(({ message }) => message);
  return code === "type" ? [`expected ${expected}`] : messages;
};

/** Errors are plain data that may have come over the wire, so only its text shows whether a user wrote a message. */
const hasOwnMessage = (error: Issue): boolean => {
  const { code, message } = error;
  const detail = code === "threw" || code === "transform" ? /^(: |$)/ : /^(, (got|found) |$)/;
  const isOwn = (text: string) => message.startsWith(text) && detail.test(message.slice(text.length));
  return code === "limit" || code === "json" || ownMessages(error).some(isOwn);
};

/** The errors with the messages of a locale, such as one of `typeseal/locales`. Text that you wrote is kept. */
export const localize = (errors: readonly Issue[], messages: Messages): Issue[] =>
  errors.map((error) => ({
    ...error,
    message: (hasOwnMessage(error) && messages[error.code]?.(error)) || error.message,
  }));
