import { BAD_JSON } from "../errors/complaints.js";
import { failed, toResult } from "../errors/faults.js";
import type { Complaint } from "../model/runnable.js";
import type { Messages, Result } from "../public/types.js";
import { kindOf } from "../values.js";

/** Parses JSON text, and gives what `check` says of its value. */
export const validateText = (
  text: unknown,
  check: (value: unknown) => Result<unknown>,
  locale?: Messages,
): Result<unknown> => {
  const refuse = (complaint: Complaint) => toResult(failed([{ path: [], complaint }]), locale);
  if (typeof text !== "string")
    return refuse({ code: "json", message: `expected JSON text, got ${text === null ? text : kindOf(text)}` });
  let value: unknown;
  try {
    value = JSON.parse(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
  } catch {
    // The engine's message quotes the text, which may hold secrets.
    return refuse(BAD_JSON);
  }
  return check(value);
};
