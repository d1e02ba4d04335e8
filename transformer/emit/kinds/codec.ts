import type { Codec } from "../../../runtime-min/codecs/codec.js";
import { escaped } from "../../../runtime-min/json/write.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { codecOf } from "../../toolkit.js";
import { type Code, code, NOTHING } from "../core/code.js";
import { emitValue } from "../core/value.js";
import type { Slot, Walk, Written } from "../core/walk.js";
import { guard, ifPassed } from "../core/walk.js";
import { emitResultRules } from "./rules.js";

/** The value for an essence, or its JSON form in a walk that writes. */
const emitResult = (walk: Walk, type: Model, slot: Slot, essence: Code): Written => {
  const { toValue, toText, needsEscapes } = codecOf(type) as Codec;
  const { builds, writes } = walk.mode;
  const finish = writes ? toText : toValue;
  const result = finish ? code`${finish}(${essence})` : essence;
  if (builds === "text")
    return { code: NOTHING, text: ['"', needsEscapes ? code`${escaped}(${result})` : result, '"'] };
  return {
    code: code`${builds === "copy" ? code`${slot.value} = ${result};` : NOTHING}\n${emitResultRules(walk, type, slot)}`,
  };
};

/** Checks a value that JSON carries in another form, with the functions of its codec. */
export const emitCodec = (walk: Walk, type: Model, slot: Slot): Written => {
  const codec = codecOf(type) as Codec;
  const { ofValue, ofInput, whyUnwritable, explain } = codec;
  const { strict, writes } = walk.mode;
  const { value } = slot;
  const essence = walk.local(type.kind);
  let result = emitResult(walk, type, slot, essence);
  if (writes && whyUnwritable) {
    const complaint = code`${whyUnwritable}(${essence})`;
    result = guard(walk, slot, complaint, { complaint }, result);
  }
  if (type.input) {
    const items = emitValue(walk, type.input, { ...slot, value: essence, present: undefined });
    result = items.text ? items : ifPassed(walk, items, result.code);
  }
  const fault = code`${explain}(${value}, ${strict})`;
  const step = guard(walk, slot, code`${essence} === undefined`, { fault }, result);
  return {
    ...step,
    code: code`${type.input ? code`let` : code`const`} ${essence} = ${strict ? ofValue : ofInput}(${value});\n${step.code}`,
  };
};
