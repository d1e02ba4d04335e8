import { NOT_NULLABLE } from "../../../runtime-min/errors/complaints.js";
import { redact, reword } from "../../../runtime-min/errors/wording.js";
import { undefinedProblem } from "../../../runtime-min/interpret/explicit.js";
import { targetOf } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { absenceOf, acceptsNull, isSecret, isWorded, mayBeAbsent } from "../../../runtime-min/model/traits.js";
import { isWithin } from "../../../runtime-min/values.js";
import { readFormValue } from "../fast/form.js";
import { type Code, code, join, literal, NOTHING } from "./code.js";
import { emitCall } from "./functions.js";
import {
  fail,
  inPlace,
  type Mode,
  pathCode,
  type Slot,
  type Walk,
  type Written,
  when,
  withTextStored,
} from "./walk.js";

// This file follows `createRunner`: what is done for a missing value and for null, then the kind.

const withWording = (walk: Walk, type: Model, { path }: Slot, step: Written): Written => {
  if (!walk.mode.reports || !isWorded(type)) return step;
  const before = walk.local("before");
  const changes = [
    type.wording ? code`${reword}(errors, ${before}, ${pathCode(walk, path)}, ${literal(type.wording)});` : NOTHING,
    isSecret(type) ? code`${redact}(errors, ${before});` : NOTHING,
  ];
  return {
    code: code`const ${before} = errors.length;\n${step.code}\n${when(code`errors.length > ${before}`, code`${changes}`)}`,
  };
};

const emitCore = (walk: Walk, type: Model, slot: Slot): Written =>
  (walk.scope.analysis.isOutlined(type) ? emitCall : walk.emitKind)(walk, type, slot);

/** Checks a value to which the type's own flags do not apply: a union has dealt with a missing one. */
export const emitPresent = (walk: Walk, type: Model, slot: Slot, emit = emitCore): Written =>
  withWording(
    walk,
    type,
    slot,
    type.kind === "lazy" ? emitPresent(walk, type.definition.type, slot, emit) : emit(walk, type, slot),
  );

const throughReference = (type: Model, mode: Mode): ReturnType<typeof absenceOf> => {
  const own = absenceOf(type, mode.strict);
  return own === "refuse" && type.kind === "lazy" ? throughReference(type.definition.type, mode) : own;
};

/** Whether a missing value passes. */
export const takesAbsence = (type: Model, mode: Mode): boolean => throughReference(type, mode) !== "refuse";

/** Whether a value that passes can leave `undefined`. */
export const mayStayAbsent = (type: Model, mode: Mode): boolean => throughReference(type, mode) === "skip";

/** Passes null on, and checks any other value. */
export const unlessNull = (walk: Walk, slot: Slot, step: Written): Written => {
  const { value } = slot;
  const asText = walk.mode.builds === "text" ? code`${value} = "null";` : NOTHING;
  return inPlace(walk, slot, when(code`${value} !== null`, withTextStored(slot, step), asText));
};

const emitReference = (walk: Walk, target: Model, slot: Slot): Written => {
  const step = emitValue(walk, target, { ...slot, present: undefined });
  const refusesNull =
    !acceptsNull(target) &&
    (mayBeAbsent(targetOf(target)) || mayBeAbsent(target) || (walk.mode.reports && isWorded(target)));
  return refusesNull
    ? inPlace(
        walk,
        slot,
        when(code`${slot.value} === null`, fail(walk, slot, { complaint: NOT_NULLABLE }), withTextStored(slot, step)),
      )
    : step;
};

/** What an explicit `undefined` gets where only an absent key counts as missing. */
const explicitUndefined = (walk: Walk, type: Model, slot: Slot): Code => {
  const problem = undefinedProblem(walk.scope.typeOf(type), walk.mode.writes);
  return problem ? fail(walk, slot, { complaint: problem }) : NOTHING;
};

const emitFlagged = (walk: Walk, type: Model, slot: Slot): Written => {
  const { mode, settings } = walk;
  const { flags } = type;
  const { value, present } = slot;
  const core = type.kind === "lazy" ? emitReference(walk, type.definition.type, slot) : emitCore(walk, type, slot);
  const step = flags.nullable ? unlessNull(walk, slot, core) : core;

  const absence = absenceOf(type, mode.strict);
  const readsNull = settings.nullIsAbsent && !mode.strict && !mode.asJson && mayBeAbsent(type) && !acceptsNull(type);
  const isUndefined =
    present && type.scope === "any" ? code`${value} === undefined && !(${present})` : code`${value} === undefined`;
  const isAbsent = readsNull ? code`${value} == null` : isUndefined;
  let flagged = step;
  if (absence === "skip") {
    const checks = withTextStored(slot, step);
    flagged = inPlace(
      walk,
      slot,
      readsNull ? when(isAbsent, code`${value} = undefined;`, checks) : when(code`${value} !== undefined`, checks),
    );
  } else if (absence === "default" && type.output) {
    // A default is a result, and so is not transformed.
    const filled = emitValue(walk, type.output, { ...slot, present: undefined, contentsForm: undefined });
    const fill = code`${value} = ${literal(flags.default)};\n${filled.code}`;
    flagged = { code: when(isAbsent, fill, step.code) };
  } else if (absence !== "refuse") {
    flagged = { code: code`if (${isAbsent}) ${value} = ${literal(flags.default ?? null)};\n${step.code}` };
  }
  if (type.pruned?.length && flags.optional) {
    const isPruned = join(
      type.pruned.map((scope) => code`${isWithin}(${value}, ${scope})`),
      " || ",
    );
    flagged = { ...flagged, code: code`if (${isPruned}) ${value} = undefined;\n${flagged.code}` };
  }
  const isUnwritable = mode.writes && absence === "refuse";
  if (!present || (type.scope === "any" ? !isUnwritable : absence === "refuse" && !mode.reports)) return flagged;
  return inPlace(
    walk,
    slot,
    when(
      code`${value} === undefined && ${present}`,
      explicitUndefined(walk, type, slot),
      withTextStored(slot, flagged),
    ),
  );
};

/** Checks the value in a slot, which may be missing. */
export const emitValue = (walk: Walk, type: Model, given: Slot): Written => {
  const { code: reading, slot } = readFormValue(walk, type, given);
  const step = withWording(walk, type, slot, emitFlagged(walk, type, slot));
  return { ...step, code: code`${reading}\n${step.code}` };
};
