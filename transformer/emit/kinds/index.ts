import type { Model } from "../../../runtime-min/model/node.js";
import { codecOf } from "../../toolkit.js";
import { code } from "../core/code.js";
import { comparesCopies, isWrittenNatively } from "../core/copies.js";
import { emitCall } from "../core/functions.js";
import type { Slot, Walk, Written } from "../core/walk.js";
import { inPlace, silentCopy } from "../core/walk.js";
import { emitCodec } from "./codec.js";
import { emitList, emitTuple } from "./list.js";
import { emitObject } from "./object.js";
import { emitRecord } from "./record.js";
import { withRefinements } from "./refinements.js";
import { emitLeaf } from "./scalars.js";
import { emitTransform } from "./transform.js";
import { emitUnion } from "./union.js";

const emitByKind = (walk: Walk, type: Model, slot: Slot): Written => {
  switch (type.kind) {
    case "obj":
      return emitObject(walk, type, slot);
    case "record":
      return emitRecord(walk, type, slot);
    case "list":
      return emitList(walk, type, slot);
    case "tuple":
      return emitTuple(walk, type, slot);
    case "union":
      return emitUnion(walk, type, slot);
    case "transform":
      return emitTransform(walk, type, slot);
    default:
      return (codecOf(type) ? emitCodec : emitLeaf)(walk, type, slot);
  }
};

/** Checks a present value by its kind and its rules, in place. */
export const emitKind = (walk: Walk, type: Model, slot: Slot): Written => {
  const { mode } = walk;
  if (mode.builds === "text" && isWrittenNatively(walk, type)) {
    const { code: strip } = emitCall(walk, type, slot, silentCopy(mode));
    return inPlace(walk, slot, code`${strip}\n${slot.value} = JSON.stringify(${slot.value});`);
  }
  if (mode.builds === "nothing" && comparesCopies(walk, type)) return emitCall(walk, type, slot, silentCopy(mode));
  return withRefinements(walk, type, slot, emitByKind(walk, type, slot));
};
