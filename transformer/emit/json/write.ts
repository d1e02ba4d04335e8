import {
  jsonWriter,
  putJson,
  putNumber,
  putString,
  SINK_MARGIN,
  sink,
  withRoom,
} from "../../../runtime-min/json/sink.js";
import { childrenOf, contains, shortNameOf, targetOf } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { acceptsNull, isNumeric, mayBeAbsent } from "../../../runtime-min/model/traits.js";
import type { Request } from "../../request.js";
import { type Code, code, join, NOTHING } from "../core/code.js";
import { isWrittenNatively } from "../core/copies.js";
import { stateAt } from "../core/functions.js";
import { concatenate } from "../core/pieces.js";
import type { Scope } from "../core/scope.js";
import { emitPresent, mayStayAbsent } from "../core/value.js";
import { childSlot, depthCheck, type Mode, ROOT_SLOT, type Slot, startWalk, type Walk, when } from "../core/walk.js";
import { emitKind } from "../kinds/index.js";
import { objectTestOf, readKey } from "../kinds/object.js";
import { MANY_OPTIONAL } from "../kinds/object-result.js";
import { emitConditions } from "../kinds/rules.js";
import { settingsOf, walkState } from "../whole-walk.js";

// Writes objects and lists as bytes. Rules are checked by the code of the walk that writes text, which also writes
// each kind that has no quicker way.

/** Writes a constant text, four bytes at a time. The last word may reach past it, where the next write goes. */
const put = (text: string): Code => {
  const bytes = Buffer.from(`${text}   `);
  if (bytes.length > text.length + 3 || text.length > SINK_MARGIN / 8) return code`at = ${putJson}(at, ${text});`;
  const offsets = Array.from({ length: Math.ceil(text.length / 4) }, (_, index) => 4 * index);
  const words = offsets.map((offset) => code`view.setInt32(at + ${offset}, ${bytes.readInt32LE(offset)}, true);`);
  return code`${words}\nat += ${text.length};`;
};

/** So many constants fit in the margin. */
const MEMBERS_A_TEST = 4;

const MAKE_ROOM = code`at = ${withRoom}(at);`;

const putObject = (walk: Walk, type: Model): Code => {
  const members = Object.entries(type.shape ?? {});
  const firstSure = members.findIndex(([, member]) => !mayStayAbsent(member, walk.mode));
  const writes = members.map(([key, member], index) => {
    const slot = childSlot(ROOT_SLOT, walk.local(key), key);
    const name = `${JSON.stringify(key)}:`;
    const isAfterSure = firstSure >= 0 && index > firstSure;
    const opening =
      isAfterSure || index === 0
        ? put(index === 0 ? name : `,${name}`)
        : code`if (hasMembers) {\n${put(",")}\n}\n${put(name)}`;
    const noted = isAfterSure || index === firstSure ? NOTHING : code`hasMembers = true;`;
    const written = code`${opening}\n${noted}\n${putValue(walk, member, slot)}`;
    return code`${index % MEMBERS_A_TEST === 0 ? MAKE_ROOM : NOTHING}
      let ${slot.value} = ${readKey(ROOT_SLOT.value, key)};
      ${mayStayAbsent(member, walk.mode) ? when(code`${slot.value} !== undefined`, written) : written}`;
  });
  return code`if (!(${objectTestOf(type, ROOT_SLOT.value)})) return;
    ${firstSure === 0 ? NOTHING : code`let hasMembers = false;`}
    ${put("{")}\n${writes}\n${MAKE_ROOM}\n${put("}")}`;
};

const putList = (walk: Walk, type: Model): Code => {
  const slot = childSlot(ROOT_SLOT, code`item`, 0);
  return code`if (!Array.isArray(value)) return;
    ${emitConditions(walk, type, ROOT_SLOT)}
    ${put("[")}
    for (let index = 0, { length } = value; index < length; index++) {
      let item = value[index];
      ${MAKE_ROOM}
      ${when(code`index > 0`, put(","))}
      ${putValue(walk, type.item as Model, slot)}
    }
    ${MAKE_ROOM}\n${put("]")}`;
};

/** Whether a container is written part by part. An `undefined` that has a meaning of its own is left to the general walk. */
const isPutInParts = (walk: Walk, type: Model): boolean =>
  (type.kind === "list" || (type.kind === "obj" && !walk.settings.rejectsUnknown)) &&
  !isWrittenNatively(walk, type) &&
  !childrenOf(type).some(({ exact, pruned }) => exact || pruned) &&
  childrenOf(type).filter(mayBeAbsent).length < MANY_OPTIONAL;

const parametersAt = (walk: Walk, slot: Slot): Code => join([slot.value, code`at`, ...stateAt(walk, slot)], ", ");

const declareWriter = (
  walk: Walk,
  key: string,
  hint: string,
  parameters: Code,
  statements: (inner: Walk) => Code,
): Code =>
  walk.scope.declare(
    JSON.stringify([key, walk.settings, walk.mode]),
    hint,
    (name) =>
      code`function ${name}(${parameters}) {\nconst { view } = ${sink};\n${statements(startWalk(walk))}\nreturn at;\n}`,
  );

/** Writes the value in a slot. It refuses one that is missing. */
const putValue = (walk: Walk, reference: Model, slot: Slot): Code => {
  const type = targetOf(reference);
  const { value } = slot;
  const { analysis } = walk.scope;
  const plan = type.members && type.steps.length === 0 && analysis.planOf(type);
  let written: Code;
  if (plan && plan.form === "single") written = putValue(walk, plan.type, slot);
  else if (isPutInParts(walk, type)) {
    const subject = type.definition ? shortNameOf(type.definition) : walk.subject;
    const name = declareWriter(
      { ...walk, subject },
      `put ${analysis.coreOf(type)}`,
      `put ${subject}`,
      parametersAt(walk, ROOT_SLOT),
      (inner) => code`${depthCheck(inner, ROOT_SLOT)}\n${(type.kind === "list" ? putList : putObject)(inner, type)}`,
    );
    written = code`if ((at = ${name}(${parametersAt(walk, slot)})) === undefined) return;`;
  } else {
    const { code: checks, text = [] } = emitPresent(walk, type, slot);
    const call =
      type.kind === "str" || isNumeric(type)
        ? code`${type.kind === "str" ? putString : putNumber}(at, ${value})`
        : code`${putJson}(at, ${concatenate(text)})`;
    written = code`${checks}\n${type.kind === "bool" ? when(value, put("true"), put("false")) : code`at = ${call};`}`;
  }
  return acceptsNull(reference) ? when(code`${value} === null`, put("null"), written) : written;
};

/** A function from a value to its JSON, or to `undefined`. Nothing for a type that holds no list of objects or of lists. */
export const byteWriterOf = (scope: Scope, request: Request, mode: Mode): Code | undefined => {
  const { type, name } = request;
  const settings = { ...settingsOf(scope, request, false), keepsAnswers: false };
  const walk = startWalk({ scope, settings, mode, subject: name, emitKind });
  const isRepeated = (list: Model) =>
    list.kind === "list" && [list, targetOf(list.item)].every((own) => isPutInParts(walk, own));
  if (!isPutInParts(walk, targetOf(type)) || !contains(type, isRepeated)) return undefined;
  const write = declareWriter(
    walk,
    `put whole ${scope.analysis.fingerprintOf(type)}`,
    `put whole ${name}`,
    code`value, at`,
    (inner) => code`${walkState(inner, type)}\n${putValue(inner, type, ROOT_SLOT)}`,
  );
  return scope.constant("writer", code`${jsonWriter}(${write})`);
};
