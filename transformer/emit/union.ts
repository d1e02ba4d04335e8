import { keyStep } from "../../runtime-min/errors.js";
import { targetOf } from "../../runtime-min/graph.js";
import { isWorded, type Model } from "../../runtime-min/model.js";
import { branchPlans, type TaggedPlan, type TrialPlan, type UnionPlan } from "../../runtime-min/unions/plan.js";
import { type Code, code, join } from "./code.js";
import { callFunction } from "./functions.js";
import { emitObjectContents, guardByKey, type KnownMember } from "./object.js";
import { leafTest, messageFor } from "./scalars.js";
import { comparesCopies, isLeaf, isWrittenNatively, mayMerge } from "./shortcuts.js";
import { emitSwitch } from "./switch.js";
import { emitPresent, unlessNull } from "./value.js";
import {
  childSlot,
  depthCheck,
  fail,
  guard,
  inPlace,
  MODES,
  mergeOf,
  type Slot,
  type Step,
  settled,
  silentCopy,
  type Walk,
  when,
} from "./walk.js";

/** Whether a present value is of a type, as an expression. */
export const matchTest = (walk: Walk, reference: Model, slot: Slot): Code => {
  const type = targetOf(reference);
  return isLeaf(type) ? leafTest(walk, type, slot) : callFunction(walk, type, slot, MODES.is);
};

/** The result of a member for a value, or `undefined`. */
const attemptOf = (walk: Walk, reference: Model, slot: Slot): Code => {
  const { mode } = walk;
  const type = targetOf(reference);
  if (mode.builds === "text") return callFunction(walk, type, slot, mode);
  return isLeaf(type)
    ? code`${leafTest(walk, type, slot)} ? ${slot.value} : undefined`
    : callFunction(walk, type, slot, silentCopy(mode));
};

const emitTrial = (walk: Walk, plan: TrialPlan, slot: Slot): Step => {
  const { value } = slot;
  const message = code`refusal(${value}, ${messageFor(walk, plan.message)})`;
  const types = plan.members.map(({ type }) => type);
  if (walk.mode.builds === "nothing" || (walk.mode.builds === "copy" && types.every(isLeaf))) {
    const tests = types.map((type) => code`(${matchTest(walk, type, slot)})`);
    return guard(walk, slot, tests.length > 0 ? code`!(${join(tests, " || ")})` : code`true`, message);
  }
  const result = walk.local("result");
  const attempts = types.map((type, index) => {
    const attempt = attemptOf(walk, type, slot);
    if (!mayMerge(walk, plan, index)) return code`if (${result} === undefined) ${result} = ${attempt};`;
    const other = walk.local("other");
    const merged = mergeOf(walk, result, other, value);
    return when(
      code`${result} === undefined || typeof ${value} === "object"`,
      code`const ${other} = ${attempt};
        if (${other} !== undefined) ${result} = ${result} === undefined ? ${other} : ${merged};`,
    );
  });
  const outcome = guard(walk, slot, code`${result} === undefined`, message, { code: code`${value} = ${result};` });
  return inPlace(walk, slot, code`let ${result};\n${attempts}\n${outcome.code}`);
};

/** An object that its tag picked needs neither the test for an object nor one of that tag. */
const emitBranch = (walk: Walk, plan: UnionPlan, slot: Slot, tag: KnownMember): Step => {
  const type = plan.form === "single" ? plan.type : undefined;
  if (type?.kind !== "obj" || isWorded(type) || walk.scope.analysis.isOutlined(type)) return emitPlan(walk, plan, slot);
  const needsCopy = walk.mode.builds === "text" ? isWrittenNatively(walk, type) : comparesCopies(type);
  if (needsCopy) return emitPlan(walk, plan, slot);
  return emitObjectContents(walk, type, slot, { ...tag, isChecked: type.shape?.[tag.key]?.values?.length === 1 });
};

const emitTagged = (walk: Walk, tagged: TaggedPlan, slot: Slot): Step => {
  const { key, branches, message } = tagged;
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
  const dispatch = code`${depthCheck(walk, slot)}\n${emitSwitch(walk, tag, cases, unknownTag)}`;
  return inPlace(walk, slot, guardByKey(walk, slot, { key, value: tag }, { code: dispatch }).code);
};

const emitPlan = (walk: Walk, plan: UnionPlan, slot: Slot): Step => {
  if (plan.form === "single") return emitPresent(walk, plan.type, slot);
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
