import type { Codec } from "../../../runtime-min/codecs/codec.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { codecOf } from "../../toolkit.js";
import { code, NOTHING } from "../core/code.js";
import type { Slot, Walk, Written } from "../core/walk.js";
import { guard } from "../core/walk.js";

/** Checks a value that JSON carries in another form, with the functions of its codec. */
export const emitCodec = (walk: Walk, type: Model, slot: Slot): Written => {
  const { ofValue, ofInput, toValue, toText, whyUnwritable, explain } = codecOf(type) as Codec;
  const { strict, builds, writes } = walk.mode;
  const { value } = slot;
  const essence = walk.local(type.kind);
  let result: Written = {
    code: builds === "copy" ? code`${value} = ${toValue}(${essence});` : NOTHING,
    text: builds === "text" ? ['"', code`${toText}(${essence})`, '"'] : undefined,
  };
  if (writes && whyUnwritable) {
    const complaint = code`${whyUnwritable}(${essence})`;
    result = guard(walk, slot, complaint, { complaint }, result);
  }
  const step = guard(
    walk,
    slot,
    code`${essence} === undefined`,
    { fault: code`${explain}(${value}, ${strict})` },
    result,
  );
  return { ...step, code: code`const ${essence} = ${strict ? ofValue : ofInput}(${value});\n${step.code}` };
};
