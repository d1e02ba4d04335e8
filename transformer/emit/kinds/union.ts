import { REQUIRED } from "../../../runtime-min/errors/complaints.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { acceptsNull, isWorded, mayBeAbsent, requiresNothing } from "../../../runtime-min/model/traits.js";
import { isForeignTo } from "../../../runtime-min/unions/claims.js";
import { branchPlans, type KindPlan, type TaggedPlan, type UnionPlan } from "../../../runtime-min/unions/union-plan.js";
import { isWithin } from "../../../runtime-min/values.js";
import { code, isEmpty, join, literal } from "../core/code.js";
import { comparesCopies, isWrittenNatively } from "../core/copies.js";
import { emitPresent, unlessNull } from "../core/value.js";
import {
  childSlot,
  depthCheck,
  fail,
  guard,
  ifPassed,
  inPlace,
  refusalOf,
  type Slot,
  type Walk,
  type Written,
  when,
  withTextStored,
} from "../core/walk.js";
import { emitSwitch } from "../fast/lookup.js";
import { emitObjectContents, type KnownMember, objectTest, readKey } from "./object.js";
import { emitResultRules } from "./rules.js";
import { emitTrial } from "./trial.js";

/** An object that its tag picked needs neither the test for an object nor one of that tag. */
const emitBranch = (walk: Walk, plan: UnionPlan, slot: Slot, tag: KnownMember): Written => {
  const type = plan.form === "single" ? plan.type : undefined;
  if (type?.kind !== "obj" || isWorded(type) || walk.scope.analysis.isOutlined(type)) return emitPlan(walk, plan, slot);
  const needsCopy = walk.mode.builds === "text" ? isWrittenNatively(walk, type) : comparesCopies(walk, type);
  if (needsCopy || requiresNothing(type)) return emitPlan(walk, plan, slot);
  const member = type.shape?.[tag.key];
  return emitObjectContents(walk, type, slot, {
    ...tag,
    isChecked: member?.values?.length === 1 && !mayBeAbsent(member) && member.steps.length === 0,
  });
};

const emitTagged = (walk: Walk, tagged: TaggedPlan, slot: Slot): Written => {
  const { key, branches, loose, complaint } = tagged;
  const tag = walk.local(key);
  const cases = branchPlans(tagged).map((plan) => ({
    values: [...branches.keys()].filter((known) => branches.get(known) === plan),
    statements: withTextStored(slot, emitBranch(walk, plan, slot, { key, value: tag })),
  }));
  const unknownTag = fail(walk, childSlot(slot, tag, key), refusalOf(walk, tag, complaint));
  let dispatch = emitSwitch(walk.scope, tag, cases, unknownTag);
  if (loose) {
    const keys = walk.scope.constant("looseKeys", literal(loose));
    dispatch = when(code`${tag} === undefined && ${isForeignTo}(${keys}, ${slot.value})`, unknownTag, dispatch);
  }
  const contents = code`${depthCheck(walk, slot)}\nlet ${tag} = ${readKey(slot.value, key)};\n${dispatch}`;
  return inPlace(
    walk,
    slot,
    guard(walk, slot, code`!(${objectTest(slot.value)})`, { kind: "object" }, { code: contents }).code,
  );
};

const emitKinds = (walk: Walk, { arrays, objects, classes, scalars }: KindPlan, slot: Slot): Written => {
  const { value } = slot;
  const emit = (plan: UnionPlan) => withTextStored(slot, emitPlan(walk, plan, slot));
  const isObject = join([objectTest(value), ...classes.map((name) => code`!${isWithin}(${value}, ${name})`)], " && ");
  const others = objects ? when(isObject, emit(objects), emit(scalars)) : emit(scalars);
  return inPlace(walk, slot, arrays ? when(code`Array.isArray(${value})`, emit(arrays), others) : others);
};

/** Checks a value that is not null against the members that a plan leads to. */
export const emitPlan = (walk: Walk, plan: UnionPlan, slot: Slot): Written => {
  if (plan.form === "single") return emitPresent(walk, plan.type, slot);
  if (plan.form === "kinds") return emitKinds(walk, plan, slot);
  return plan.form === "tagged" ? emitTagged(walk, plan, slot) : emitTrial(walk, plan, slot);
};

/** Checks a value against the members of a union, as its plan says. */
export const emitUnion = (walk: Walk, type: Model, { present, ...slot }: Slot): Written => {
  const plan = walk.scope.analysis.planOf(type);
  let step = emitPlan(walk, plan, slot);
  const rules = emitResultRules(walk, type, slot);
  if (!isEmpty(rules)) step = ifPassed(walk, step, rules);
  // The union itself reports a missing value, whatever its member would call that.
  if (
    walk.mode.reports &&
    plan.form === "single" &&
    (isWorded(plan.type) || plan.type.kind === "lazy" || plan.type.members)
  ) {
    step = guard(walk, slot, code`${slot.value} == null`, refusalOf(walk, slot.value, REQUIRED), step);
  }
  return type.members?.some(acceptsNull) ? unlessNull(walk, slot, step) : step;
};
