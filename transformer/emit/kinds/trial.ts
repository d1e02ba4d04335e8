import { targetOf } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { claims, isForeignTo } from "../../../runtime-min/unions/claims.js";
import { isRequired } from "../../../runtime-min/unions/outlines.js";
import type { Candidate, TrialPlan } from "../../../runtime-min/unions/union-plan.js";
import { isWithin } from "../../../runtime-min/values.js";
import { type Code, code, join, literal, NOTHING, property } from "../core/code.js";
import { isLeaf, mayMerge } from "../core/copies.js";
import { callFunction, emitCall } from "../core/functions.js";
import { emitPresent } from "../core/value.js";
import {
  asJsonMode,
  fail,
  giveUp,
  inPlace,
  MODES,
  mergeOf,
  refusalOf,
  type Slot,
  silentCopy,
  type Walk,
  type Written,
  when,
} from "../core/walk.js";
import { isAmong } from "../fast/lookup.js";
import { leafTest } from "./scalars.js";

// A union with no tag tries its members in turn.

/** Whether a present value is of a type, as an expression. */
export const matchTest = (walk: Walk, reference: Model, slot: Slot): Code => {
  const type = targetOf(reference);
  return isLeaf(type)
    ? leafTest(walk, type, slot)
    : callFunction(walk, type, slot, { ...MODES.is, skipsRefinements: walk.mode.skipsRefinements });
};

/** A leaf whose result is the value as it stands, in this walk. */
const isTestable = ({ mode }: Walk, type: Model): boolean =>
  isLeaf(type) && !(mode.writes && type.kind === "json") && !(mode.asJson && type.kind === "str");

/** The result of a member for a value, or `undefined`. */
const attemptOf = (walk: Walk, reference: Model, slot: Slot): Code => {
  const { mode } = walk;
  const type = targetOf(reference);
  if (mode.builds === "nothing") return code`${matchTest(walk, type, slot)} || undefined`;
  if (mode.builds === "text") return callFunction(walk, type, slot, mode);
  return isTestable(walk, type)
    ? code`${leafTest(walk, type, slot)} ? ${slot.value} : undefined`
    : callFunction(walk, type, slot, silentCopy(mode));
};

/** What a value gets that no member matches. */
const refuse = (walk: Walk, { reporters, complaint }: TrialPlan, slot: Slot): Code => {
  const { value } = slot;
  const listed = fail(walk, slot, refusalOf(walk, value, complaint));
  return (walk.mode.reports ? reporters : []).reduceRight(
    (otherwise, { type, kind }) =>
      when(
        kind ? code`${isWithin}(${value}, ${kind})` : isAmong(walk.scope, type.values ?? [], value),
        emitPresent(walk, type, slot).code,
        otherwise,
      ),
    listed,
  );
};

/** The variables of a trial. */
interface Trial {
  readonly result: Code;
  /** The result of the member at hand. */
  readonly other: Code;
  /** The members that failed and may claim the value, if there are any. */
  readonly failed: Code;
  readonly isForeign: Code;
}

const tryMember = (
  walk: Walk,
  plan: TrialPlan,
  index: number,
  slot: Slot,
  { result, other, failed, isForeign }: Trial,
): Code => {
  const { type, loose, mayClaim } = plan.members[index] as Candidate;
  const { value } = slot;
  const strips = !walk.settings.rejectsUnknown;
  const merges = walk.mode.builds === "copy" && mayMerge(walk, plan, index);
  const kept = merges ? code`${result} === undefined ? ${other} : ${mergeOf(walk, result, other, value)}` : other;
  const attempt = code`${other} = ${attemptOf(walk, type, slot)};
    if (${other} !== undefined) ${result} = ${kept};
    ${strips && mayClaim ? code`else (${failed} || (${failed} = [])).push(${index});` : NOTHING}`;
  const [key] = Object.entries(targetOf(type).shape ?? {}).find(([, member]) => isRequired(member)) ?? [];
  const conditions = [
    merges || (strips && mayClaim) ? [] : code`${result} === undefined`,
    key === undefined ? [] : code`${property(value, key)} !== undefined`,
  ].flat();
  const tried = conditions.length > 0 ? when(join(conditions, " && "), attempt) : attempt;
  if (!strips || !loose) return tried;
  const keys = walk.scope.constant("looseKeys", literal(loose));
  return when(code`${isForeignTo}(${keys}, ${value})`, code`${isForeign} = true;`, tried);
};

/** A member that claims the value must pass, at least as JSON would carry the value. */
const checkClaim = (
  walk: Walk,
  plan: TrialPlan,
  index: number,
  slot: Slot,
  { result, other, failed }: Trial,
  done: Code,
): Code => {
  const { scope, mode, settings } = walk;
  const { type, mayPassAsJson } = plan.members[index] as Candidate;
  const { value } = slot;
  const outlines = scope.outlinesOf(plan.members.map((member) => member.type));
  const refusal = mode.reports ? code`${emitPresent(walk, type, slot, emitCall).code}\nbreak ${done};` : giveUp(walk);
  const retry =
    () => code`${other} = ${result} === undefined ? undefined : ${callFunction(walk, type, slot, asJsonMode(mode))};
    ${when(code`${other} === undefined`, refusal)}
    ${mode.builds === "copy" ? code`${result} = ${mergeOf(walk, result, other, value)};` : NOTHING}
    ${failed}.splice(${failed}.indexOf(${index}), 1);`;
  return when(
    code`${failed}.includes(${index}) && ${claims}(${outlines}, ${failed}, ${index}, ${value})`,
    code`${settings.usesMemo ? code`memo.isIdle = false;` : NOTHING}\n${mayPassAsJson ? retry() : refusal}`,
  );
};

/** Checks a value against each member of a union in turn. */
export const emitTrial = (walk: Walk, plan: TrialPlan, slot: Slot): Written => {
  const { mode, settings } = walk;
  const { value } = slot;
  const types = plan.members.map(({ type }) => type);
  const strips = !settings.rejectsUnknown;
  const claimants = plan.members.flatMap(({ mayClaim }, index) => (strips && mayClaim ? index : []));
  const hasLoose = strips && plan.members.some(({ loose }) => loose);
  const isTest =
    mode.builds === "nothing"
      ? claimants.length === 0 && !hasLoose
      : mode.builds === "copy" && types.every((type) => isTestable(walk, type));
  if (isTest || types.length === 0) {
    const tests = types.map((type) => code`(${matchTest(walk, type, slot)})`);
    const refusal = refuse(walk, plan, slot);
    return inPlace(walk, slot, tests.length > 0 ? when(code`!(${join(tests, " || ")})`, refusal) : refusal);
  }

  const trial = {
    result: walk.local("result"),
    other: walk.local("other"),
    failed: walk.local("failed"),
    isForeign: walk.local("isForeign"),
  };
  const { result, failed, isForeign } = trial;
  const done = walk.local("members");
  const mayBeClaimed = hasLoose ? code`(${result} !== undefined || ${isForeign})` : code`${result} !== undefined`;
  const statements = code`let ${join([result, trial.other, claimants.length > 0 ? failed : [], hasLoose ? isForeign : []].flat(), ", ")};
    ${types.map((_, index) => tryMember(walk, plan, index, slot, trial))}
    ${when(code`${failed} !== undefined && ${mayBeClaimed}`, code`${claimants.map((index) => checkClaim(walk, plan, index, slot, trial, done))}`)}
    ${when(code`${result} === undefined`, refuse(walk, plan, slot), mode.builds === "nothing" ? NOTHING : code`${value} = ${result};`)}`;
  return inPlace(walk, slot, mode.reports && claimants.length > 0 ? code`${done}: {\n${statements}\n}` : statements);
};
