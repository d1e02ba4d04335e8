import { keyStep } from "../../runtime-min/errors.js";
import { isWorded, type Model, mayBeAbsent } from "../../runtime-min/model.js";
import { branchPlans, type KindPlan, type TaggedPlan, type UnionPlan } from "../../runtime-min/unions/plan.js";
import { isPlain } from "../../runtime-min/values.js";
import { code, join, literal } from "./code.js";
import { emitObjectContents, type KnownMember, objectTest, readKey } from "./object.js";
import { messageFor } from "./scalars.js";
import { comparesCopies, isWrittenNatively } from "./shortcuts.js";
import { emitSwitch } from "./switch.js";
import { emitTrial } from "./trial.js";
import { emitPresent, unlessNull } from "./value.js";
import { childSlot, depthCheck, fail, guard, inPlace, type Slot, type Step, settled, type Walk, when } from "./walk.js";

/** An object that its tag picked needs neither the test for an object nor one of that tag. */
const emitBranch = (walk: Walk, plan: UnionPlan, slot: Slot, tag: KnownMember): Step => {
  const type = plan.form === "single" ? plan.type : undefined;
  if (type?.kind !== "obj" || isWorded(type) || walk.scope.analysis.isOutlined(type)) return emitPlan(walk, plan, slot);
  const needsCopy = walk.mode.builds === "text" ? isWrittenNatively(walk, type) : comparesCopies(type);
  if (needsCopy || type.accepts === isPlain) return emitPlan(walk, plan, slot);
  const member = type.shape?.[tag.key];
  return emitObjectContents(walk, type, slot, {
    ...tag,
    isChecked: member?.values?.length === 1 && !mayBeAbsent(member),
  });
};

const emitTagged = (walk: Walk, tagged: TaggedPlan, slot: Slot): Step => {
  const { key, branches, loose, message } = tagged;
  const tag = walk.local(key);
  const cases = branchPlans(tagged).map((plan) => ({
    values: [...branches.keys()].filter((known) => branches.get(known) === plan),
    statements: settled(slot, emitBranch(walk, plan, slot, { key, value: tag })),
  }));
  const unknownTag = fail(
    walk,
    childSlot(slot, tag, [keyStep(key)]),
    code`refusal(${tag}, ${messageFor(walk, message)})`,
  );
  let dispatch = emitSwitch(walk, tag, cases, unknownTag);
  if (loose) {
    const keys = walk.scope.constant("looseKeys", literal(loose));
    dispatch = when(code`${tag} === undefined && isForeignTo(${keys}, ${slot.value})`, unknownTag, dispatch);
  }
  const contents = code`${depthCheck(walk, slot)}\nlet ${tag} = ${readKey(slot.value, key)};\n${dispatch}`;
  return inPlace(
    walk,
    slot,
    guard(walk, slot, code`!(${objectTest(slot.value)})`, { expected: "object" }, { code: contents }).code,
  );
};

const emitKinds = (walk: Walk, { arrays, objects, classes, scalars }: KindPlan, slot: Slot): Step => {
  const { value } = slot;
  const emit = (plan: UnionPlan) => settled(slot, emitPlan(walk, plan, slot));
  const isObject = join([objectTest(value), ...classes.map((name) => code`!isWithin(${value}, ${name})`)], " && ");
  const others = objects ? when(isObject, emit(objects), emit(scalars)) : emit(scalars);
  return inPlace(walk, slot, arrays ? when(code`Array.isArray(${value})`, emit(arrays), others) : others);
};

const emitPlan = (walk: Walk, plan: UnionPlan, slot: Slot): Step => {
  if (plan.form === "single") return emitPresent(walk, plan.type, slot);
  if (plan.form === "kinds") return emitKinds(walk, plan, slot);
  return plan.form === "tagged" ? emitTagged(walk, plan, slot) : emitTrial(walk, plan, slot);
};

export const emitUnion = (walk: Walk, type: Model, { present, ...slot }: Slot): Step => {
  const plan = walk.scope.analysis.planOf(type);
  let step = emitPlan(walk, plan, slot);
  // The union itself reports a missing value, whatever its member would call that.
  if (
    walk.mode.reports &&
    plan.form === "single" &&
    (isWorded(plan.type) || plan.type.kind === "lazy" || plan.type.members)
  ) {
    step = guard(walk, slot, code`${slot.value} == null`, code`refusal(${slot.value}, "")`, step);
  }
  return type.accepts(null) ? unlessNull(walk, slot, step) : step;
};
