import type { Step } from "../model/node.js";
import type { Complaint, Rule } from "../model/runnable.js";
import { kindOf } from "../values.js";
import { holdsCredentials, namesSecret } from "./secrets.js";

// Every English message is made here or by a rule.

/** The value is missing. */
export const REQUIRED: Complaint = { code: "required", message: "required" };

/** The value is null. */
export const NOT_NULLABLE: Complaint = { code: "notNullable", message: "not nullable" };

/** A key is not declared. */
export const UNKNOWN_KEY: Complaint = { code: "unknownKey", message: "unknown key" };

/** The last error of a list that was cut short. */
export const TOO_MANY: Complaint = { code: "limit", message: "too many errors" };

/** A refinement said `false`. */
export const NOT_VALID: Complaint = { code: "refine", message: "is not valid" };

/** A getter or a refinement threw. */
export const THREW: Complaint = { code: "threw", message: "could not be checked" };

/** A transform or a serializer threw. */
export const NOT_CONVERTED: Complaint = { code: "transform", message: "could not be converted" };

/** The text is not JSON. */
export const BAD_JSON: Complaint = { code: "json", message: "invalid JSON" };

/** A `Date` that RFC 3339 cannot spell. */
export const BAD_YEAR: Complaint = { code: "json", message: "JSON cannot carry a Date outside the years 0 to 9999" };

/** A time that could be in any time zone. */
export const LACKS_OFFSET: Complaint = {
  code: "format",
  expected: "date-time",
  message: "expected a date-time with an offset, such as Z or +01:00",
};

/** For a missing value and for null their own complaints, and for any other value the one that is given. */
export const refusal = (value: unknown, complaint: Complaint): Complaint =>
  value === undefined ? REQUIRED : value === null ? NOT_NULLABLE : complaint;

/** For a value that was `found` to be of another kind. */
export const wrongKind = (expected: string, found: unknown): Complaint => ({
  code: "type",
  expected,
  message: `expected ${expected}, got ${found}`,
});

/** For a value that is missing, null or of another kind. */
export const mismatch = (value: unknown, expected: string): Complaint =>
  refusal(value, wrongKind(expected, kindOf(value)));

/** A text is quoted where it would be invisible, or would look like another of the values. */
export const literalLabels = (values: readonly unknown[]): string[] => {
  const others = new Set(values.flatMap((value) => (typeof value === "string" ? [] : `${value}`)));
  return values.map((value) => (others.has(value as string) || !`${value}`.trim() ? `"${value}"` : `${value}`));
};

/** For a value that is none of an enum's values, or none of a union's alternatives. Errors share the frozen list. */
export const oneOf = (code: "enum" | "union", expected: readonly (string | number | boolean | null)[]): Complaint => ({
  code,
  expected: Object.freeze([...expected]),
  message: `expected one of: ${literalLabels(expected).join(", ")}`,
});

/** For a value that breaks a rule. */
export const brokenRule = (rule: Rule, { value, message, bound }: Omit<Step, "rule">): Complaint => ({
  code: rule.code ?? rule.name,
  expected: value,
  message:
    message ??
    (bound ? `${bound === "min" ? "below" : "above"} ${bound} ${value}` : `expected ${rule.expects?.(value)}`),
  isWorded: message !== undefined || undefined,
});

/** For a text that is not in the form that a codec reads. */
export const malformed = (expected: string): Complaint => ({
  code: "format",
  expected,
  message: `expected a valid ${expected}`,
});

/** Whether the message for a step ends in its rule's `detail`. */
export const showsDetail = ({ message, bound }: Step): boolean => message === undefined && !bound;

/** For a value that is nested past the limit. */
export const tooDeep = (maxDepth: number): Complaint => ({
  code: "limit",
  message: `nested deeper than ${maxDepth} levels`,
});

/** For a value that `JSON.stringify` would drop or empty. */
export const unwritable = (value: unknown): Complaint => ({
  code: "json",
  message: `JSON cannot carry ${kindOf(value)}`,
});

/** The end of a message that shows a number. */
export const gotNumber = (number: number): string => `, got ${number}`;

/** The end of a message that shows a length. */
export const gotLength = ({ length }: { length: number }): string => gotNumber(length);

/** The end of a message that shows a text as JSON writes it, cut at 64 characters. */
export const gotText = (text: string): string => {
  if (holdsCredentials(text)) return "";
  // Most text needs no escapes, and so no call of the slow writer.
  return `, got ${/^[ !#-[\]-~]{0,64}$/.test(text) ? `"${text}"` : JSON.stringify(text.length > 64 ? `${text.slice(0, 64)}…` : text)}`;
};

/** The end of a message that says what was thrown. */
export const thrownText = (reason: unknown): string => {
  const { name, message } = reason instanceof Error ? reason : { name: typeof reason, message: "" };
  const text = [name, message]
    .filter((part) => part && typeof part === "string")
    .join(": ")
    .slice(0, 200);
  // A parser's error may quote what it was given.
  return (text.includes("//") && holdsCredentials(text)) || namesSecret(text.replace("Unexpected token", ""))
    ? ""
    : `: ${text}`;
};
