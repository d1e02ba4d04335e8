import type { Callee, Model, Step } from "../../../runtime-min/model/node.js";
import { acceptsNull } from "../../../runtime-min/model/traits.js";
import { approves, reportAnswer } from "../../../runtime-min/rules/refine.js";
import { type Code, code, join, NOTHING } from "../core/code.js";
import { refinementsOf } from "../core/copies.js";
import { answerCode } from "../core/user-functions.js";
import { giveUp, ifPassed, pathCode, type Slot, type Walk, type Written, when } from "../core/walk.js";
import { copyObject, type Member } from "./object-result.js";

const emitAnswer = (walk: Walk, { call }: Step, slot: Slot, given: Code, owner?: string): Code => {
  const answer = walk.local("answer");
  if (walk.root) Object.assign(walk.root, { hasDots: true, mostErrors: Infinity });
  const refusal = walk.mode.reports
    ? code`${reportAnswer}(errors, ${pathCode(walk, slot.path)}, ${answer});`
    : giveUp(walk);
  return code`const ${answer} = ${answerCode(walk, call as Callee, slot, given, owner)};
    if (${answer} !== true && !${approves}(${answer})) ${refusal}`;
};

/** The checks of a value, and then the refinements of a result that has passed them. */
export const withRefinements = (walk: Walk, type: Model, slot: Slot, checks: Written): Written => {
  const answers = refinementsOf(walk, type).flatMap((step, index) =>
    step.needs ? [] : emitAnswer(walk, step, slot, slot.value, `${walk.scope.analysis.coreOf(type)} ${index}`),
  );
  if (answers.length === 0) return checks;
  return ifPassed(
    walk,
    checks,
    acceptsNull(type) ? when(code`${slot.value} != null`, code`${answers}`) : code`${answers}`,
  );
};

/** The members that some refinement of an object is given. */
export const neededKeys = (walk: Walk, type: Model): string[] =>
  refinementsOf(walk, type).flatMap(({ needs = [] }) => needs);

/** Runs each refinement across members whose members have passed. */
export const emitMemberRefinements = (walk: Walk, type: Model, slot: Slot, members: readonly Member[]): Code =>
  code`${refinementsOf(walk, type).map((step) => {
    const { needs, requires = [] } = step;
    if (!needs) return NOTHING;
    const needed = needs.flatMap((name) => members.filter(({ key }) => key === name));
    const given = walk.local("members");
    const conditions = [
      ...(walk.mode.reports ? [code`errors.length <= ${walk.settings.maxErrors}`] : []),
      ...needed.flatMap(({ hasPassed }) => hasPassed ?? []),
      ...needed.flatMap(({ key, value }) => (requires.includes(key) ? code`${value} !== undefined` : [])),
    ];
    const statements = code`let ${given};\n${copyObject(walk, needed, given)}\n${emitAnswer(walk, step, slot, given)}`;
    return conditions.length > 0 ? when(join(conditions, " && "), statements) : statements;
  })}`;
