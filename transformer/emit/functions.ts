import { targetOf } from "../../runtime-min/graph.js";
import type { Model } from "../../runtime-min/model.js";
import { type Code, code, join, NOTHING } from "./code.js";
import { concatenate } from "./pieces.js";
import { emitKind } from "./value.js";
import {
  depthAt,
  giveUp,
  inPlace,
  type Mode,
  pathCode,
  ROOT_SLOT,
  type Slot,
  type Step,
  startWalk,
  type Walk,
} from "./walk.js";

const argumentsAt = ({ rules }: Walk, mode: Mode, slot: Slot): Code =>
  join(
    [slot.value, mode.reports && code`errors`, rules.tracksDepth && depthAt(slot), rules.usesMemo && code`memo`].filter(
      (part) => part !== false,
    ),
    ", ",
  );

/** The statement that ends a function whose value has passed `step`. */
export const returnResult = ({ mode }: Walk, step: Step): Code =>
  code`return ${mode.builds === "nothing" ? code`true` : step.text ? concatenate(step.text) : ROOT_SLOT.value};`;

const writeFunction = (walk: Walk, type: Model, name: Code): Code => {
  const { mode, rules, scope } = walk;
  const parameters = argumentsAt(walk, mode, ROOT_SLOT);
  const isLoopHead = scope.analysis.isLoopHead(type);
  const stop = mode.reports && isLoopHead ? code`if (errors.length > ${rules.maxErrors}) return;` : NOTHING;
  const step = emitKind(walk, type, ROOT_SLOT);
  const body = code`${stop}\n${step.code}\n${returnResult(walk, step)}`;
  if (mode.reports || !isLoopHead || !rules.usesMemo) return code`function ${name}(${parameters}) {\n${body}\n}`;
  return code`function ${name}(${parameters}) {
    return remembered(${name}$afresh, value, depth, memo);
  }
  function ${name}$afresh(${parameters}) {\n${body}\n}`;
};

/** A relay takes stack, which a large function or a raised `maxDepth` cannot spare. */
const mayRelay = ({ scope, rules }: Walk, type: Model): boolean =>
  rules.maxDepth <= 1000 && scope.analysis.isSmall(type);

/** The engine inlines a function into itself only by way of another. */
const relayOf = (walk: Walk, name: Code): Code => {
  const parameters = argumentsAt(walk, walk.mode, ROOT_SLOT);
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
  const { scope, rules } = walk;
  const type = targetOf(reference);
  const subject = type.definition?.name.replace(/.*#/s, "") ?? walk.subject;
  const key = JSON.stringify([scope.analysis.coreOf(type), mode.verb, rules]);
  const name = scope.declare(key, `${mode.verb} ${subject}`, (own) =>
    writeFunction(startWalk({ scope, rules, mode, subject, self: own }), type, own),
  );
  return code`${name === walk.self && mayRelay(walk, type) ? relayOf(walk, name) : name}(${argumentsAt(walk, mode, slot)})`;
};

/** Checks a value through the function for its type. */
export const emitCall = (walk: Walk, type: Model, slot: Slot, mode = walk.mode): Step => {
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
      if (errors.length > ${before}) nest(errors, ${before}, ${pathCode(walk, path)});`,
  };
};
