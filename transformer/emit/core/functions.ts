import { nest } from "../../../runtime-min/errors/faults.js";
import { remembered } from "../../../runtime-min/interpret/memo.js";
import { contains, hasCalls, shortNameOf, targetOf } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { type Code, code, join, NOTHING } from "./code.js";
import { rewrites } from "./copies.js";
import { concatenate } from "./pieces.js";
import type { Scope } from "./scope.js";
import {
  depthAt,
  giveUp,
  inPlace,
  type Mode,
  pathCode,
  placeOf,
  ROOT_SLOT,
  type Slot,
  startWalk,
  type Walk,
  type Written,
} from "./walk.js";

/** What one function of a walk hands to the next, for the value in a slot. */
export const stateAt = ({ settings }: Walk, slot: Slot): Code[] =>
  [
    settings.tracksDepth && depthAt(slot),
    settings.usesMemo && code`memo`,
    settings.keepsAnswers && placeOf(slot),
    !!slot.contentsForm && slot.contentsForm.isUnread,
  ].filter((part) => part !== false);

const argumentsAt = (walk: Walk, mode: Mode, slot: Slot): Code =>
  join([slot.value, ...(mode.reports ? [code`errors`] : []), ...stateAt(walk, slot)], ", ");

/** The statement that ends a function whose value has passed `step`. */
export const returnResult = ({ mode }: Walk, step: Written): Code =>
  code`return ${mode.builds === "nothing" ? code`true` : step.text ? concatenate(step.text) : ROOT_SLOT.value};`;

const writeFunction = (walk: Walk, type: Model, name: Code, slot: Slot): Code => {
  const { mode, settings, scope } = walk;
  const parameters = argumentsAt(walk, mode, slot);
  const isLoopHead = scope.analysis.isLoopHead(type);
  const stop = mode.reports && isLoopHead ? code`if (errors.length > ${settings.maxErrors}) return;` : NOTHING;
  const step = walk.emitKind(walk, type, slot);
  const body = code`${stop}\n${step.code}\n${returnResult(walk, step)}`;
  if (mode.reports || !isLoopHead || !settings.usesMemo) return code`function ${name}(${parameters}) {\n${body}\n}`;
  return code`function ${name}(${parameters}) {
    return ${remembered}(${name}$afresh, ${parameters});
  }
  function ${name}$afresh(${parameters}) {\n${body}\n}`;
};

/** A relay adds a stack frame at each level, which a large function or a raised `maxDepth` has no room for. */
const mayRelay = ({ scope, settings }: Walk, type: Model): boolean =>
  settings.maxDepth <= 1000 && scope.analysis.isSmall(type);

/** A function that only calls another. The engine inlines a recursive function into itself only through such a one. */
const relayOf = (walk: Walk, name: Code, slot: Slot): Code => {
  const parameters = argumentsAt(walk, walk.mode, slot);
  return walk.scope.declare(
    `relay ${name}`,
    `${name} again`,
    (own) => code`function ${own}(${parameters}) {\nreturn ${name}(${parameters});\n}`,
  );
};

/**
 * A call of the function for a present value of `type`. Unless `mode` reports, it gives `undefined`
 * for a value that fails, or `false` if it builds nothing.
 */
export const callFunction = (walk: Walk, reference: Model, slot: Slot, mode: Mode): Code => {
  const { scope, emitKind } = walk;
  const type = targetOf(reference);
  const settings = { ...walk.settings, keepsAnswers: walk.settings.keepsAnswers && hasCalls(type) };
  const subject = type.definition ? shortNameOf(type.definition) : walk.subject;
  const form = slot.contentsForm;
  const inner = { ...ROOT_SLOT, contentsForm: form && { ...form, isUnread: code`isUnread` } };
  const manner = [mode.verb, !mode.skipsRefinements, !(mode.isResult && contains(type, rewrites))];
  const declareIn = (own: Scope): Code => {
    const key = JSON.stringify([
      own.analysis.coreOf(type),
      manner,
      settings,
      form && [own.idOf(form.plan), form.index],
    ]);
    return own.declare(key, `${mode.verb} ${subject}`, (self) =>
      writeFunction(startWalk({ scope: own, settings, mode, subject, self, emitKind }), type, self, inner),
    );
  };
  const isShared = scope.share && !form && scope.analysis.standsAlone(type);
  const name = isShared ? scope.share(JSON.stringify([manner, settings]), type, declareIn) : declareIn(scope);
  const callee = name === walk.self && mayRelay(walk, type) ? relayOf(walk, name, inner) : name;
  return code`${callee}(${argumentsAt({ ...walk, settings }, mode, slot)})`;
};

/** Checks a value through the function for its type. */
export const emitCall = (walk: Walk, type: Model, slot: Slot, mode = walk.mode): Written => {
  const { value, path } = slot;
  const call = callFunction(walk, type, slot, mode);
  if (walk.mode.builds === "nothing") {
    return {
      code: code`if (${mode.builds === "nothing" ? code`!${call}` : code`${call} === undefined`}) ${giveUp(walk)}`,
    };
  }
  if (!mode.reports) return inPlace(walk, slot, code`if ((${value} = ${call}) === undefined) return;`);
  if (walk.root) walk.root.mostErrors = Infinity;
  if (path.length === 0) {
    if (walk.root) walk.root.hasDots = true;
    return { code: code`${value} = ${call};` };
  }
  const before = walk.local("before");
  return {
    code: code`const ${before} = errors.length;
      ${value} = ${call};
      if (errors.length > ${before}) ${nest}(errors, ${before}, ${pathCode(walk, path)});`,
  };
};
