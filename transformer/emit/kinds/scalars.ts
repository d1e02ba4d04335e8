import { oneOf, unwritable } from "../../../runtime-min/errors/complaints.js";
import { escaped, integerWriter, numberText } from "../../../runtime-min/json/write.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { kindName, stepOf } from "../../../runtime-min/model/traits.js";
import { dateAsText, isFiniteNumber, isWithin, isWritable } from "../../../runtime-min/values.js";
import { ruleOf } from "../../toolkit.js";
import { type Code, code, join, NOTHING } from "../core/code.js";
import { either, type Pieces } from "../core/pieces.js";
import { guard, refusalOf, type Slot, type Walk, type Written } from "../core/walk.js";
import { isAmong } from "../fast/lookup.js";
import { rulesOutEscapes } from "../fast/pattern.js";
import { conditionsOf, emitChanges, emitConditions } from "./rules.js";

const kindTest = ({ scope }: Walk, { kind, scope: within, values }: Model, { value, present }: Slot): Code => {
  if (values) return isAmong(scope, values, value);
  switch (kind) {
    case "str":
      return code`typeof ${value} === "string"`;
    case "bool":
      return code`typeof ${value} === "boolean"`;
    case "num":
      return code`${isFiniteNumber}(${value})`;
    case "int":
    case "money":
      return code`Number.isInteger(${value})`;
    case "json":
      if (within === "object") return code`typeof ${value} === "object" && ${value} !== null`;
      if (within === "notNull") return code`${value} != null`;
      if (within !== "any") return code`${isWithin}(${value}, ${within})`;
      return present ? code`${value} !== undefined || ${present}` : code`${value} !== undefined`;
    default:
      return code`false`;
  }
};

/** Whether a present value is of a leaf type, with all its constraints. */
export const leafTest = (walk: Walk, type: Model, slot: Slot): Code => {
  const conditions = conditionsOf(walk, type, slot.value);
  return join([code`(${kindTest(walk, type, slot)})`, ...conditions], " && ");
};

const isVerbatim = (text: unknown): boolean => typeof text === "string" && JSON.stringify(text) === `"${text}"`;

const leafText = ({ scope }: Walk, type: Model, value: Code): Pieces => {
  const { kind, values, steps } = type;
  if (values?.length === 1) return [JSON.stringify(values[0])];
  if (values) return values.every(isVerbatim) ? ['"', value, '"'] : [code`JSON.stringify(${value})`];
  if (kind === "bool") return [either(value, ["true"], ["false"])];
  if (kind === "num" && !stepOf(type, "integer")) return [code`${numberText}(${value})`];
  if (kind !== "str") {
    const around = (before: string, after: string) =>
      code`${scope.constant("writeInteger", code`${integerWriter}(${before}, ${after})`)}(${value})`;
    return [{ around }];
  }
  const needsNoEscapes = steps.some(
    (step) => ruleOf(step).needsNoEscapes || (step.rule === "pattern" && rulesOutEscapes(step.value as string)),
  );
  return ['"', needsNoEscapes ? value : code`${escaped}(${value})`, '"'];
};

/** Refuses an unchecked value that JSON cannot carry. */
export const emitWritable = (walk: Walk, slot: Slot): Code =>
  guard(walk, slot, code`!${isWritable}(${slot.value})`, { complaint: code`${unwritable}(${slot.value})` }).code;

/** Checks a value that has no parts. */
export const emitLeaf = (walk: Walk, type: Model, slot: Slot): Written => {
  const { value } = slot;
  const objection = type.values ? refusalOf(walk, value, oneOf("enum", type.values)) : { kind: kindName(type) };
  const { builds, writes, asJson } = walk.mode;
  const step = guard(walk, slot, code`!(${kindTest(walk, type, slot)})`, objection, {
    code: writes && type.kind === "json" ? emitWritable(walk, slot) : emitConditions(walk, type, slot),
    text: builds === "text" ? leafText(walk, type, value) : undefined,
  });
  const asText = asJson && type.kind === "str" ? code`${value} = ${dateAsText}(${value});` : NOTHING;
  return { ...step, code: code`${[asText, emitChanges(walk, type, slot), step.code]}` };
};
