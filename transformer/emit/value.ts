import { targetOf } from "../../runtime-min/graph.js";
import { undefinedProblem } from "../../runtime-min/kinds/explicit.js";
import { acceptsNull } from "../../runtime-min/kinds/lazy.js";
import { isWorded, type Model, mayBeAbsent } from "../../runtime-min/model.js";
import { type Code, code, join, literal, NOTHING } from "./code.js";
import { emitCall } from "./functions.js";
import { emitList, emitTuple } from "./list.js";
import { emitObject } from "./object.js";
import { emitRecord } from "./record.js";
import { emitDate, emitLeaf } from "./scalars.js";
import { comparesCopies, isWrittenNatively } from "./shortcuts.js";
import { emitUnion } from "./union.js";
import { fail, inPlace, MODES, type Mode, type Slot, type Step, settled, type Walk, when } from "./walk.js";

// This file follows `createRunner`: what is done for a missing value and for null, then the kind.

/** Checks a value by its kind and its constraints, in place. */
export const emitKind = (walk: Walk, type: Model, slot: Slot): Step => {
  const { builds } = walk.mode;
  if (builds === "text" && isWrittenNatively(walk, type)) {
    const { code: strip } = emitCall(walk, type, slot, MODES.prepare);
    return inPlace(walk, slot, code`${strip}\n${slot.value} = JSON.stringify(${slot.value});`);
  }
  if (builds === "nothing" && comparesCopies(type)) return emitCall(walk, type, slot, MODES.strip);
  switch (type.kind) {
    case "obj":
      return emitObject(walk, type, slot);
    case "record":
      return emitRecord(walk, type, slot);
    case "list":
      return emitList(walk, type, slot);
    case "tuple":
      return emitTuple(walk, type, slot);
    case "union":
      return emitUnion(walk, type, slot);
    case "date":
      return emitDate(walk, slot);
    default:
      return emitLeaf(walk, type, slot);
  }
};

const withWording = (walk: Walk, type: Model, step: Step): Step => {
  if (!walk.mode.reports || !isWorded(type)) return step;
  const before = walk.local("before");
  const change = type.errorMessage
    ? code`reword(errors, ${before}, ${type.errorMessage});`
    : code`redact(errors, ${before});`;
  return { code: code`const ${before} = errors.length;\n${step.code}\nif (errors.length > ${before}) ${change}` };
};

const emitCore = (walk: Walk, type: Model, slot: Slot): Step =>
  (walk.scope.analysis.isOutlined(type) ? emitCall : emitKind)(walk, type, slot);

/** Checks a value to which the type's own flags do not apply: a union has dealt with a missing one. */
export const emitPresent = (walk: Walk, type: Model, slot: Slot, emit = emitCore): Step =>
  withWording(
    walk,
    type,
    type.kind === "lazy" && type.definition
      ? emitPresent(walk, type.definition.type, slot, emit)
      : emit(walk, type, slot),
  );

/** What is done for a missing value. */
const absenceOf = ({ flags, derived }: Model, { strict }: Mode): "default" | "skip" | "null" | "refuse" => {
  if (flags.default !== undefined && !strict) return "default";
  if (flags.optional && (flags.default === undefined || derived)) return "skip";
  return flags.nullable && !strict ? "null" : "refuse";
};

const throughReference = (type: Model, mode: Mode): ReturnType<typeof absenceOf> => {
  const own = absenceOf(type, mode);
  return own === "refuse" && type.kind === "lazy" && type.definition
    ? throughReference(type.definition.type, mode)
    : own;
};

/** Whether a missing value passes. */
export const takesAbsence = (type: Model, mode: Mode): boolean => throughReference(type, mode) !== "refuse";

/** Whether a value that passes can leave `undefined`. */
export const mayStayAbsent = (type: Model, mode: Mode): boolean => throughReference(type, mode) === "skip";

export const takesUndefined = ({ kind, expected }: Model): boolean => kind === "json" && expected === "any value";

/** Passes null on, and checks any other value. */
export const unlessNull = (walk: Walk, slot: Slot, step: Step): Step => {
  const { value } = slot;
  const asText = walk.mode.builds === "text" ? code`${value} = "null";` : NOTHING;
  return inPlace(walk, slot, when(code`${value} !== null`, settled(slot, step), asText));
};

const emitReference = (walk: Walk, target: Model, slot: Slot): Step => {
  const step = emitValue(walk, target, { ...slot, present: undefined });
  const refusesNull =
    !acceptsNull(target) &&
    (mayBeAbsent(targetOf(target)) || mayBeAbsent(target) || (walk.mode.reports && isWorded(target)));
  return refusesNull
    ? inPlace(
        walk,
        slot,
        when(code`${slot.value} === null`, fail(walk, slot, code`"not nullable"`), settled(slot, step)),
      )
    : step;
};

/** What an explicit `undefined` gets where only an absent key counts as missing. */
const explicitUndefined = (walk: Walk, type: Model, slot: Slot): Code => {
  const problem = undefinedProblem(type, walk.mode.writes);
  return problem ? fail(walk, slot, code`${problem}`) : NOTHING;
};

const emitFlagged = (walk: Walk, type: Model, slot: Slot): Step => {
  const { mode, rules } = walk;
  const { flags } = type;
  const { value, present } = slot;
  const core =
    type.kind === "lazy" && type.definition
      ? emitReference(walk, type.definition.type, slot)
      : emitCore(walk, type, slot);
  const step = flags.nullable ? unlessNull(walk, slot, core) : core;

  const absence = absenceOf(type, mode);
  const readsNull = rules.nullIsAbsent && !mode.strict && !mode.asJson && mayBeAbsent(type) && !acceptsNull(type);
  const isUndefined =
    present && takesUndefined(type) ? code`${value} === undefined && !(${present})` : code`${value} === undefined`;
  const isAbsent = readsNull ? code`${value} == null` : isUndefined;
  let flagged = step;
  if (absence === "skip") {
    const checks = settled(slot, step);
    flagged = inPlace(
      walk,
      slot,
      readsNull ? when(isAbsent, code`${value} = undefined;`, checks) : when(code`${value} !== undefined`, checks),
    );
  } else if (absence !== "refuse") {
    flagged = { code: code`if (${isAbsent}) ${value} = ${literal(flags.default ?? null)};\n${step.code}` };
  }
  if (type.pruned?.length && flags.optional) {
    const isPruned = join(
      type.pruned.map((scope) => code`isWithin(${value}, ${scope})`),
      " || ",
    );
    flagged = { ...flagged, code: code`if (${isPruned}) ${value} = undefined;\n${flagged.code}` };
  }
  const isUnwritable = mode.writes && absence === "refuse";
  if (!present || (takesUndefined(type) ? !isUnwritable : absence === "refuse" && !mode.reports)) return flagged;
  return inPlace(
    walk,
    slot,
    when(code`${value} === undefined && ${present}`, explicitUndefined(walk, type, slot), settled(slot, flagged)),
  );
};

/** Checks the value in a slot, which may be missing. */
export const emitValue = (walk: Walk, type: Model, slot: Slot): Step =>
  withWording(walk, type, emitFlagged(walk, type, slot));
