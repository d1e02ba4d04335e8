import { NOT_CONVERTED, thrownText } from "../../../runtime-min/errors/complaints.js";
import { isResult } from "../../../runtime-min/interpret/runner.js";
import { Thrown } from "../../../runtime-min/interpret/user-functions.js";
import type { Callee, Model } from "../../../runtime-min/model/node.js";
import { type Code, code, literal } from "../core/code.js";
import { answerCode } from "../core/user-functions.js";
import { emitValue } from "../core/value.js";
import { guard, ifPassed, type Slot, type Walk, type Written, when } from "../core/walk.js";
import { emitWritable } from "./scalars.js";

// This file follows `transformBehavior`.

/** Checks a value as `from`, gives the result to a function of the user's, and leaves its answer in the slot for `finish`. */
const emitConversion = (walk: Walk, from: Model, callee: Callee, slot: Slot, finish: Code): Written => {
  const { value } = slot;
  const { mode } = walk;
  // The function gets values, and not what JSON makes of them.
  const reading = { ...mode, writes: undefined, verb: mode.writes ? `${mode.verb} values` : mode.verb };
  const threw = { complaint: NOT_CONVERTED, detail: code`${thrownText}(${value}.reason)` };
  return ifPassed(
    walk,
    emitValue({ ...walk, mode: reading }, from, slot),
    code`${value} = ${answerCode(walk, callee, slot, value)};
      ${guard(walk, slot, code`${value} instanceof ${Thrown}`, threw, { code: finish }).code}`,
  );
};

/** Checks a value that the user's functions make from an input of another type, and turn back. */
export const emitTransform = (walk: Walk, type: Model & { kind: "transform" }, { present, ...slot }: Slot): Written => {
  const { input, output, decode, encode, flags } = type;
  const { value } = slot;
  const result = { ...slot, contentsForm: undefined };
  if (encode && walk.mode.writes) {
    const written = decode ? emitValue(walk, input, result).code : emitWritable(walk, result);
    return emitConversion(walk, output, encode, slot, written);
  }
  if (!decode || isResult(walk.mode)) return emitValue(walk, output, slot);
  let checks = emitValue(walk, output, result).code;
  if (flags.default !== undefined)
    checks = code`if (${value} === undefined) ${value} = ${literal(flags.default)};\n${checks}`;
  else if (flags.optional) checks = when(code`${value} !== undefined`, checks);
  return emitConversion(walk, input, decode, slot, checks);
};
