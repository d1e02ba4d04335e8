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
  wrongKind,
} from "./complaints.js";

/** How each message that typeseal has for such an error begins. */
const ownBeginnings = ({ code, expected }: Issue): string[] => {
  const value = expected as string | number | undefined;
  const complaints = [
    ...[
      REQUIRED,
      NOT_NULLABLE,
      UNKNOWN_KEY,
      NOT_VALID,
      NOT_CONVERTED,
      THREW,
      LACKS_OFFSET,
      wrongKind(`${expected}`, ""),
    ],
    ...[oneOf("enum", []), oneOf("union", []), malformed(`${expected}`)],
    ...RULES.filter((rule) => rule.expects && (rule.code ?? rule.name) === code).flatMap((rule) =>
      ([undefined, "min", "max"] as const).map((bound) => brokenRule(rule, { value, bound })),
    ),
  ];
  return complaints.filter((complaint) => complaint.code === code).map(({ message }) => message);
};

/** Errors are plain data that may have come over the wire, so only its text shows whether a user wrote a message. */
const hasOwnMessage = (error: Issue): boolean =>
  error.code === "limit" ||
  error.code === "json" ||
  ownBeginnings(error).some((text) => error.message.startsWith(text));

/** The errors with the messages of a locale, such as one of `typeseal/locales`. Text that you wrote is kept. */
export const localize = (errors: readonly Issue[], messages: Messages): Issue[] =>
  errors.map((error) => ({
    ...error,
    message: (hasOwnMessage(error) && messages[error.code]?.(error)) || error.message,
  }));
