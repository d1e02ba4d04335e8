import { oneOf } from "../../runtime-min/messages.js";
import type { Model } from "../../runtime-min/model.js";
import { type Code, code, join, NOTHING } from "./code.js";
import { conditionsOf, emitConditions } from "./constraints.js";
import { isAmong } from "./lookup.js";
import { rulesOutEscapes } from "./pattern.js";
import { either, type Pieces } from "./pieces.js";
import { guard, type Slot, type Step, type Walk } from "./walk.js";

const kindTest = ({ scope }: Walk, { kind, expected, values }: Model, { value, present }: Slot): Code => {
  if (values) return isAmong(scope, values, value);
  switch (kind) {
    case "str":
      return code`typeof ${value} === "string"`;
    case "bool":
      return code`typeof ${value} === "boolean"`;
    case "num":
      return code`isFiniteNumber(${value})`;
    case "int":
    case "money":
      return code`Number.isInteger(${value})`;
    case "json":
      if (expected === "object") return code`typeof ${value} === "object" && ${value} !== null`;
      if (expected === "any value but null") return code`${value} != null`;
      if (expected !== "any value") return code`isWithin(${value}, ${expected})`;
      return present ? code`${value} !== undefined || ${present}` : code`${value} !== undefined`;
    default:
      return code`false`;
  }
};

/** Whether a present value is of a leaf type, with all its constraints. */
export const leafTest = (walk: Walk, type: Model, slot: Slot): Code => {
  const conditions = conditionsOf(walk, type, slot.value).map(({ holds }) => holds);
  return join([code`(${kindTest(walk, type, slot)})`, ...conditions], " && ");
};

const isVerbatim = (text: unknown): boolean => typeof text === "string" && JSON.stringify(text) === `"${text}"`;

const leafText = ({ scope }: Walk, { kind, values, checks }: Model, value: Code): Pieces => {
  if (values?.length === 1) return [JSON.stringify(values[0])];
  if (values) return values.every(isVerbatim) ? ['"', value, '"'] : [code`JSON.stringify(${value})`];
  if (kind === "bool") return [either(value, ["true"], ["false"])];
  if (kind === "num" && !checks.some(({ keyword }) => keyword === "integer")) return [code`numberText(${value})`];
  if (kind !== "str") {
    const around = (before: string, after: string) =>
      code`${scope.constant("writeInteger", code`integerWriter(${before}, ${after})`)}(${value})`;
    return [{ around }];
  }
  // Of the formats, only an email address can hold a character that JSON escapes.
  const isTame = checks.some(({ keyword, argument }) =>
    keyword === "format" ? argument !== "email" : keyword === "pattern" && rulesOutEscapes(argument as string),
  );
  return ['"', isTame ? value : code`escaped(${value})`, '"'];
};

export const emitLeaf = (walk: Walk, type: Model, slot: Slot): Step => {
  const { value } = slot;
  const message = type.values
    ? code`refusal(${value}, ${messageFor(walk, oneOf(type.values))})`
    : { expected: type.expected };
  const { builds, writes, asJson } = walk.mode;
  const step = guard(walk, slot, code`!(${kindTest(walk, type, slot)})`, message, {
    code:
      writes && type.kind === "json"
        ? guard(walk, slot, code`!isWritable(${value})`, code`unwritable(${value})`).code
        : emitConditions(walk, type, slot),
    text: builds === "text" ? leafText(walk, type, value) : undefined,
  });
  return asJson && type.kind === "str" ? { code: code`${value} = dateAsText(${value});\n${step.code}` } : step;
};

/** A list of alternatives can be long, and is written once. */
export const messageFor = ({ scope, mode }: Walk, message: string): Code =>
  mode.reports && message.length > 80 ? scope.constant("alternatives", code`${message}`) : code`${message}`;

export const emitDate = (walk: Walk, slot: Slot): Step => {
  const { strict, builds, writes } = walk.mode;
  const { value } = slot;
  const time = walk.local("time");
  const read = strict ? code`timeOf(${value})` : code`readTime(${value})`;
  const result = {
    code: builds === "copy" ? code`${value} = new Date(${time});` : NOTHING,
    text: builds === "text" ? ['"', code`isoText(${time})`, '"'] : undefined,
  };
  const step = guard(
    walk,
    slot,
    code`Number.isNaN(${time})`,
    code`badDate(${value}${strict ? code`, true` : NOTHING})`,
    writes ? guard(walk, slot, code`!isWritableTime(${time})`, code`BAD_YEAR`, result) : result,
  );
  return { ...step, code: code`const ${time} = ${read};\n${step.code}` };
};
