import { BAD_JSON } from "../errors/complaints.js";
import { failed, toResult } from "../errors/faults.js";
import type { Complaint } from "../model/runnable.js";
import type { Messages, Result } from "../public/types.js";
import { kindOf } from "../values.js";
import { skipValue } from "./bytes/skip.js";
import { beginReading, bytesOfJson, endReading, loadBytes, roomFor, source, tokenAt } from "./bytes/source.js";
import { sequenceAt } from "./bytes/strings.js";

/** Only ASCII has a meaning to the syntax, so any other code unit can stand as one harmless byte. */
const loadUnits = (text: string): number => {
  const bytes = roomFor(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = Math.min(text.charCodeAt(at), 127);
  return beginReading(text.length, true);
};

/** Why some JSON is broken, and where. The engine's own message quotes the text, which may hold secrets. */
const describeFault = (json: string | Uint8Array): string => {
  const start = typeof json === "string" ? loadUnits(json) : loadBytes(json);
  const { bytes, length } = source;
  const end = skipValue(tokenAt(start));
  const at = end < 0 ? ~end : tokenAt(end);
  const isBadSequence = (bytes[at] as number) > 127 && sequenceAt(at) < 0;
  const cause = isBadSequence
    ? "bytes that are not UTF-8"
    : at >= length
      ? "unexpected end"
      : end < 0
        ? source.cause
        : "more after the value";
  let line = 1;
  let column = 1;
  for (let place = start; place < at; place++) {
    const byte = bytes[place] as number;
    if (byte === 10) line++;
    // Columns count UTF-16 code units, as editors do.
    column = byte === 10 ? 1 : column + (byte < 0x80 ? 1 : byte < 0xc0 ? 0 : byte < 0xf0 ? 1 : 2);
  }
  endReading();
  return `: ${cause} at line ${line}, column ${column}`;
};

/** Most broken JSON has been cut off, which its two ends show. That saves the cost of the engine's exception. */
const isCutOff = (json: string | Uint8Array): boolean => {
  const unitAt = (at: number) => (typeof json === "string" ? json.charCodeAt(at) : (json[at] as number));
  const [first, last] = [unitAt(0), unitAt(json.length - 1)];
  return (first | 32) === 123 && last > 32 && last !== first + 2;
};

let strictDecoder: { decode: (bytes: Uint8Array) => string } | undefined;

const strictText = (bytes: Uint8Array): string => {
  strictDecoder ??= new TextDecoder("utf-8", { fatal: true });
  return strictDecoder.decode(bytes);
};

/** Parses JSON text or its UTF-8 bytes, and gives what `check` says of its value. */
export const validateText = <Verdict>(
  json: unknown,
  check: (value: unknown) => Verdict,
  locale?: Messages,
): Verdict | Result<never> => {
  const refuse = (complaint: Complaint, detail?: string) =>
    toResult(failed([{ path: [], complaint, detail }]), locale) as Result<never>;
  const given = typeof json === "string" ? json.slice(json.charCodeAt(0) === 0xfeff ? 1 : 0) : bytesOfJson(json);
  if (given === undefined)
    return refuse({ code: "json", message: `expected JSON text, got ${json === null ? json : kindOf(json)}` });
  if (isCutOff(given)) return refuse(BAD_JSON, describeFault(given));
  let value: unknown;
  try {
    value = JSON.parse(typeof given === "string" ? given : strictText(given));
  } catch {
    return refuse(BAD_JSON, describeFault(given));
  }
  return check(value);
};
