import { indexOfTag, NO_NAME, readName } from "../../../runtime-min/json/bytes/names.js";
import { readNumber } from "../../../runtime-min/json/bytes/numbers.js";
import { source } from "../../../runtime-min/json/bytes/source.js";
import { readString } from "../../../runtime-min/json/bytes/strings.js";
import { readDate } from "../../../runtime-min/json/bytes/values.js";
import { shortNameOf, targetOf } from "../../../runtime-min/model/graph.js";
import type { Index, Model } from "../../../runtime-min/model/node.js";
import {
  acceptsAnyKey,
  acceptsNull,
  isNesting,
  isNumeric,
  mayBeAbsent,
  tupleLengths,
} from "../../../runtime-min/model/traits.js";
import { membersOfPlan, type TaggedPlan, tagsOf, type UnionPlan } from "../../../runtime-min/unions/union-plan.js";
import { arrayOf, type Code, code, join, NOTHING } from "../core/code.js";
import { stateAt } from "../core/functions.js";
import { emitPresent, emitValue, mayStayAbsent, takesAbsence } from "../core/value.js";
import { childSlot, depthCheck, giveUp, ROOT_SLOT, type Slot, startWalk, type Walk, when } from "../core/walk.js";
import { hashingFor } from "../fast/unique.js";
import { copyObject } from "../kinds/object-result.js";
import { setEntry } from "../kinds/record.js";
import { emitConditions, emitResultRules } from "../kinds/rules.js";
import { matchTest } from "../kinds/trial.js";
import { emitPlan } from "../kinds/union.js";
import { readLoosely } from "./loose.js";
import {
  afterSpace,
  byFirstByte,
  declareReader,
  expectByte,
  ifNext,
  readBy,
  readEach,
  readMembers,
  tableCode,
} from "./syntax.js";

// Reads a value of a type straight into its result. Its rules are checked by the code of an attempt to validate it.

const parametersAt = (walk: Walk, slot: Slot): Code => join([code`at`, ...stateAt(walk, slot)], ", ");

const readChild = (walk: Walk, type: Model, hint: string): { value: Code; slot: Slot; statements: Code } => {
  const slot = childSlot(ROOT_SLOT, walk.local(hint), hint);
  return { value: slot.value, slot, statements: readValue(walk, type, slot) };
};

const writeObject = (walk: Walk, type: Model): Code => {
  const members = Object.entries(type.shape ?? {}).map(([key, member]) => {
    const read = readChild(walk, member, key);
    const isMissing = code`${read.value} === undefined`;
    const mayStay = mayStayAbsent(member, walk.mode);
    const filled = takesAbsence(member, walk.mode) ? emitValue(walk, member, read.slot).code : giveUp(walk);
    return {
      ...read,
      key,
      whenMissing: mayStay ? NOTHING : when(isMissing, filled),
      isThere: mayStay ? code`!(${isMissing})` : undefined,
      kind: member.kind,
    };
  });
  return code`${readMembers(walk, members)}
    ${members.map(({ whenMissing }) => whenMissing)}
    ${copyObject(
      walk,
      members.filter(({ kind }) => kind !== "absent"),
      ROOT_SLOT.value,
    )}`;
};

const writeRecord = (walk: Walk, { indexes = [] }: Model): Code => {
  const [{ key: keyType, value: valueType }] = indexes as [Index];
  const key = code`key`;
  const { value, statements } = readChild(walk, valueType, "entry");
  const entry = code`let key, ${value};
    ${readBy(key, code`${readString}(at)`)}
    ${acceptsAnyKey(keyType) ? NOTHING : code`if (!(${matchTest(walk, keyType, childSlot(ROOT_SLOT, key, 0))})) return;`}
    ${expectByte(":")}
    ${afterSpace(statements)}
    if (${value} === undefined) return;
    ${setEntry(ROOT_SLOT.value, key, value)}`;
  return code`value = {};\n${readEach("{}", entry)}`;
};

const writeList = (walk: Walk, { item }: Model): Code => {
  const { value, statements } = readChild(walk, item as Model, "item");
  return code`value = [];\n${readEach("[]", code`let ${value};\n${statements}\nvalue.push(${value});`)}`;
};

const writeTuple = (walk: Walk, { head = [] }: Model): Code => {
  const items = head.map((item) => readChild(walk, item, "item"));
  const reads = items.map(
    ({ value, statements }, index) =>
      code`${expectByte(index > 0 ? "," : "[")}\nlet ${value};\n${afterSpace(statements)}`,
  );
  return code`${reads}\n${expectByte("]")}\nvalue = ${arrayOf(items.map(({ value }) => value))};`;
};

/** How a container is read straight into its result, if it can be. */
const containerWriter = (type: Model): typeof writeList | undefined => {
  const { kind, shape = {}, indexes = [], open } = type;
  if (kind === "obj") return writeObject;
  if (kind === "list") return writeList;
  if (kind === "record")
    return indexes.length === 1 && !open && Object.keys(shape).length === 0 ? writeRecord : undefined;
  const [least, most] = tupleLengths(type);
  return kind === "tuple" && least === most && least > 0 ? writeTuple : undefined;
};

const readThroughFunction = (walk: Walk, type: Model, slot: Slot, write: typeof writeList): Code => {
  const { scope, settings } = walk;
  const subject = type.definition ? shortNameOf(type.definition) : walk.subject;
  const key = JSON.stringify(["read", scope.analysis.coreOf(type), settings]);
  const name = declareReader(scope, key, `read ${subject}`, parametersAt(walk, ROOT_SLOT), () => {
    const inner = startWalk({ ...walk, subject });
    return code`${isNesting(type) ? depthCheck(inner, ROOT_SLOT) : NOTHING}\n${write(inner, type)}\n${emitRulesOfRead(inner, type)}`;
  });
  return readBy(slot.value, code`${name}(${parametersAt(walk, slot)})`);
};

/** The rules of a container that stands whole in `value`. */
const emitRulesOfRead = (walk: Walk, type: Model): Code => {
  const length = code`value.length`;
  const hashing = hashingFor(walk, type, ROOT_SLOT, length);
  const hashed = hashing
    ? code`${hashing.start}\nfor (let index = 0; index < ${length}; index++) ${hashing.add(code`index`, code`value[index]`)}`
    : NOTHING;
  return code`${emitConditions(walk, type, ROOT_SLOT)}\n${hashed}\n${emitResultRules(walk, type, ROOT_SLOT, hashing)}`;
};

const readByAttempt = (walk: Walk, plan: UnionPlan, slot: Slot): Code =>
  code`${readLoosely(walk, membersOfPlan(plan), slot.value)}\n${emitPlan(walk, plan, slot).code}`;

/** The tag is looked up first, wherever it stands. Its member then reads the whole object, the tag too. */
const readTagged = (walk: Walk, plan: TaggedPlan, slot: Slot): Code => {
  const { scope } = walk;
  const { key, branches } = plan;
  // Of a tag that stands twice the last counts, so the member must refuse each tag that leads elsewhere.
  const isDirect = ([tag, branch]: [unknown, UnionPlan]) =>
    typeof tag === "string" &&
    branch.form === "single" &&
    tagsOf(branch.type, key)?.every((own) => branches.get(own) === branch);
  const direct = [...branches].filter(isDirect);
  const cases = [...new Set(direct.map(([, branch]) => branch))].map(
    (branch) =>
      code`${direct.flatMap(([, own], index) => (own === branch ? code`case ${index}:` : []))} {\n${readPlan(walk, branch, slot)}\nbreak;\n}`,
  );
  const others =
    direct.length < branches.size ? code`case ${NO_NAME}: {\n${readByAttempt(walk, plan, slot)}\nbreak;\n}` : NOTHING;
  const index = code`${indexOfTag}(${tableCode(scope, [key])}, ${tableCode(
    scope,
    direct.map(([tag]) => tag),
  )}, at)`;
  return direct.length > 0
    ? code`switch (${index}) {\n${cases}\n${others}\ndefault: return;\n}`
    : readByAttempt(walk, plan, slot);
};

const readPlan = (walk: Walk, plan: UnionPlan, slot: Slot): Code => {
  if (plan.form === "single") return readPresent(walk, plan.type, slot);
  if (plan.form === "tagged") return readTagged(walk, plan, slot);
  if (plan.form === "trial") return readByAttempt(walk, plan, slot);
  const [arrays, objects] = [plan.arrays, plan.objects].map((own) => own && readPlan(walk, own, slot));
  return byFirstByte(arrays, objects, readByAttempt(walk, plan.scalars, slot));
};

const writeUnion = (walk: Walk, type: Model, slot = ROOT_SLOT): Code =>
  readPlan(walk, walk.scope.analysis.planOf(type), slot);

const readPresent = (walk: Walk, reference: Model, slot: Slot): Code => {
  const type = targetOf(reference);
  const { kind, values, steps } = type;
  const { value } = slot;
  const write = containerWriter(type);
  if (write) return readThroughFunction(walk, type, slot, write);
  if (kind === "union" && steps.length === 0)
    return walk.scope.analysis.isOutlined(type)
      ? readThroughFunction(walk, type, slot, writeUnion)
      : writeUnion(walk, type, slot);
  if (kind === "bool")
    return ifNext("true", code`${value} = true;`, ifNext("false", code`${value} = false;`, giveUp(walk)));
  if (kind === "date") return readBy(value, code`${readDate}(at)`);
  if (values?.every((own) => typeof own === "string") && steps.length === 0)
    return readBy(value, code`${readName}(${tableCode(walk.scope, values)}, at)`);
  const reading =
    kind === "str" || isNumeric(type)
      ? code`${value} = ${kind === "str" ? readString : readNumber}(at);\nat = ${source}.at;`
      : readLoosely(walk, [type], value);
  return code`${reading}\n${emitPresent(walk, type, slot).code}`;
};

/** Reads the next value into a slot, as the result of a type that calls no function of the user's. */
export const readValue = (walk: Walk, type: Model, slot: Slot): Code => {
  const { value } = slot;
  const checks = () => emitValue(walk, type, slot).code;
  if (type.pruned || targetOf(type).pruned) return code`${readLoosely(walk, [type], value)}\n${checks()}`;
  const present = readPresent(walk, type, slot);
  if (acceptsNull(type)) return ifNext("null", code`${value} = null;`, present);
  if (!walk.settings.nullIsAbsent || !mayBeAbsent(type)) return present;
  return ifNext("null", code`${value} = undefined;\n${mayStayAbsent(type, walk.mode) ? NOTHING : checks()}`, present);
};
