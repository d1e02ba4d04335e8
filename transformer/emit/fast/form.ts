import { coerceWith, isFilledIn } from "../../../runtime-min/forms/coerce.js";
import type { FormPlan, FormStep } from "../../../runtime-min/forms/form-plan.js";
import { isNestedName } from "../../../runtime-min/forms/names.js";
import { dateTextOf, exactNumber, truthOf, withPlainBreaks } from "../../../runtime-min/forms/text.js";
import { perType } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { isInheritedName, LONG_LIST } from "../../../runtime-min/values.js";
import { type Code, code, join, literal, NOTHING, property } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import type { FormSource, Slot, Walk } from "../core/walk.js";
import { isAmong, isKeyAmong } from "./lookup.js";

// `coerceWith` reads any form, and decides what each means. Most are already nested objects of filled-in fields. For
// those, generated code reads each field as it comes to it, and leaves whatever else it meets to `coerceWith`.

/** The place of a step in its plan. */
export type StepPlace = Pick<FormSource, "plan" | "index">;

/** The step itself, or for `T | null` that of `T`. */
const presentStep = ({ plan, index }: StepPlace): StepPlace & { step: FormStep } => {
  const step = plan[index] as FormStep;
  const [only, ...others] = step.to === "union" ? (step.rest ?? []) : [];
  return only === undefined || others.length > 0 ? { plan, index, step } : presentStep({ plan, index: only });
};

/** The places of an object's members by their keys, or that of a list's items. Nothing for any other kind of step. */
export const partsOfStep = (place: StepPlace): { members?: Map<string, number>; item?: number } => {
  const { to, members, head, rest } = presentStep(place).step;
  if (to === "object" && !rest) return { members: new Map(members) };
  return to === "list" && !head ? { item: rest?.[0] } : {};
};

/** What `coerceWith` makes of a value. */
export const generalReading = (scope: Scope, { plan, index }: StepPlace, value: Code): Code =>
  code`${coerceWith}(${scope.constant("formPlan", planCode(plan))}, ${value}, ${index})`;

const planCode = perType((plan: FormPlan) => literal(plan));

/** What a value comes to, with no call of `coerceWith` for a field that is simply filled in. */
export const fieldReading = (scope: Scope, place: StepPlace, value: Code): Code => {
  const { to, values = [] } = presentStep(place).step;
  const { optional, staysAbsent } = place.plan[place.index] as FormStep;
  const general = generalReading(scope, place, value);
  const otherwise = optional || staysAbsent ? code`(${value} === undefined ? undefined : ${general})` : general;
  const isText = code`typeof ${value} === "string"`;
  switch (to) {
    case "number":
    case "boolean":
      return code`typeof ${value} === ${to} ? ${value} : (${isText} ? ${to === "number" ? exactNumber : truthOf}(${value}) : undefined) ?? ${otherwise}`;
    case "text":
      return code`${isText} && ${value} !== "" ? ${withPlainBreaks}(${value}) : ${otherwise}`;
    case "date":
      return code`(${isText} ? ${dateTextOf}(${value}) : undefined) ?? ${otherwise}`;
    case "literal":
      return code`${isAmong(scope, values.filter(isFilledIn), value)} ? ${value} : ${otherwise}`;
    default:
      return otherwise;
  }
};

/** An object literal, or one with no prototype. It is written out, so that the engine learns the shapes at each place. */
const isBareObject = (value: Code): Code =>
  code`typeof ${value} === "object" && ${value} !== null && (${value}.constructor === Object || ${value}.constructor === undefined)`;

/** A blank value is dropped or becomes null, which only `coerceWith` does. This holds for most others. */
const isSurelyFilled = (place: StepPlace, value: Code): Code => {
  const { members } = partsOfStep(place);
  if (!members) return code`${isFilledIn}(${value})`;
  const isField = (key: string) =>
    !isInheritedName(key) && !/list|object/.test(presentStep({ ...place, index: members.get(key) as number }).step.to);
  const tests = [...members.keys()].filter(isField).map((key) => code`${isFilledIn}(${property(value, key)})`);
  return tests.length > 0 ? code`${isBareObject(value)} && (${join(tests, " || ")})` : code`false`;
};

const writeTest = (scope: Scope, place: StepPlace): Code => {
  const { members, item = 0 } = partsOfStep(place);
  const value = code`value`;
  if (!members) {
    return code`if (!Array.isArray(value) || value.length > ${LONG_LIST}) return false;
      for (let index = 0; index < value.length; index++) {
        const item = value[index];
        if (!(${isSurelyFilled({ ...place, index: item }, code`item`)})) return false;
      }
      return true;`;
  }
  const { optional, nullable } = place.plan[place.index] as FormStep;
  return code`if (!(${optional || nullable ? isSurelyFilled(place, value) : isBareObject(value)})) return false;
    for (const key in value) {
      if (!(${isKeyAmong(scope, [...members.keys()], code`key`)}) && (${isNestedName}(key) || value[key] === undefined)) return false;
    }
    return true;`;
};

/** Whether an object or a list can be read part by part, as an expression. */
export const isReadInParts = (scope: Scope, place: StepPlace, value: Code): Code => {
  const name = scope.declare(
    `form test ${scope.idOf(place.plan)} ${place.index}`,
    "isReadInParts",
    (own) => code`function ${own}(value) {\n${writeTest(scope, place)}\n}`,
  );
  return code`${name}(${value})`;
};

/** Whether a walk goes straight to the members or the items of a type. */
const isWalkedInParts = (walk: Walk, type: Model): boolean => {
  const { analysis } = walk.scope;
  const plan = type.members && analysis.planOf(type);
  const inner = plan ? plan.form === "single" && plan.type : type.kind === "lazy" ? type.definition.type : type.input;
  return inner ? isWalkedInParts(walk, inner) : type.kind === "list" || (type.kind === "obj" && !analysis.isWide(type));
};

/** Reads the value in a slot as a form means it, if it may be unread. Gives the slot to go on with. */
export const readFormValue = (walk: Walk, type: Model, { form, ...slot }: Slot): { code: Code; slot: Slot } => {
  if (!form) return { code: NOTHING, slot };
  const { scope } = walk;
  const { value } = slot;
  if (!isWalkedInParts(walk, type))
    return { code: code`if (${form.isUnread}) ${value} = ${fieldReading(scope, form, value)};`, slot };
  const isUnread = walk.local("isUnread");
  return {
    code: code`const ${isUnread} = ${form.isUnread} && ${isReadInParts(scope, form, value)};
      if (${form.isUnread} && !${isUnread}) ${value} = ${generalReading(scope, form, value)};`,
    slot: { ...slot, contentsForm: { ...form, isUnread } },
  };
};

/** How a container's member at `key`, or its items, are read. */
export const formWithin = ({ contentsForm }: Slot, key?: string): FormSource | undefined => {
  if (!contentsForm) return undefined;
  const { members, item } = partsOfStep(contentsForm);
  return { ...contentsForm, index: (key === undefined ? item : members?.get(key)) as number };
};
