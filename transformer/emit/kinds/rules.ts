import { brokenRule, showsDetail } from "../../../runtime-min/errors/complaints.js";
import { isResult } from "../../../runtime-min/interpret/runner.js";
import type { Model, Step } from "../../../runtime-min/model/node.js";
import type { Rule } from "../../../runtime-min/model/runnable.js";
import { ruleOf } from "../../toolkit.js";
import { type Code, code, literal, NOTHING } from "../core/code.js";
import type { Slot, Walk, Written } from "../core/walk.js";
import { depthCheck, guard, ifPassed } from "../core/walk.js";
import { fasterTest } from "../fast/rules.js";
import type { Hashing } from "../fast/unique.js";
import { emitUniqueness } from "../fast/unique.js";

const stepsIn = ({ steps }: Model, phase: Rule["phase"]): Step[] =>
  steps.filter((step) => ruleOf(step).phase === phase);

/** Whether a value keeps the rule of a step, as an expression. */
const testOf = ({ scope }: Walk, step: Step, value: Code): Code => {
  const { test, value: ownValue } = ruleOf(step);
  const limit = step.value === ownValue ? NOTHING : code`, ${literal(step.value)}`;
  return fasterTest(scope, step, value) ?? code`${literal(test)}(${value}${limit})`;
};

/** What must hold of a value of the right kind, before its contents are looked at. */
export const conditionsOf = (walk: Walk, type: Model, value: Code): Code[] =>
  stepsIn(type, undefined).map((step) => testOf(walk, step, value));

const emitStep = (walk: Walk, step: Step, slot: Slot): Code => {
  const rule = ruleOf(step);
  const detail = showsDetail(step) && rule.detail ? code`${rule.detail}(${slot.value})` : undefined;
  return guard(walk, slot, code`!(${testOf(walk, step, slot.value)})`, { complaint: brokenRule(rule, step), detail })
    .code;
};

/** Reports each condition that a value breaks. */
export const emitConditions = (walk: Walk, type: Model, slot: Slot): Code =>
  code`${stepsIn(type, undefined).map((step) => emitStep(walk, step, slot))}`;

/** Reports each rule that a result breaks. */
export const emitResultRules = (walk: Walk, type: Model, slot: Slot, hashing?: Hashing): Code =>
  code`${stepsIn(type, "after contents").map((step) =>
    step.rule === "uniqueItems" ? emitUniqueness(walk, type, step, slot, hashing) : emitStep(walk, step, slot),
  )}`;

/** Makes the changes that a type's tags ask for to a text. */
export const emitChanges = ({ mode }: Walk, type: Model, { value }: Slot): Code => {
  const changes = isResult(mode) ? [] : stepsIn(type, "first");
  const changed = changes.reduce((text, step) => code`${literal(ruleOf(step).change)}(${text})`, value);
  return changes.length > 0 ? code`if (typeof ${value} === "string") ${value} = ${changed};` : NOTHING;
};

/** What follows the kind test of a container: its depth, its bounds, its contents, and the rules for its result. */
export const aroundContents = (walk: Walk, type: Model, slot: Slot, contents: Written, hashing?: Hashing): Written => {
  const checks = ifPassed(walk, contents, emitResultRules(walk, type, slot, hashing));
  return { ...checks, code: code`${[depthCheck(walk, slot), emitConditions(walk, type, slot), checks.code]}` };
};
