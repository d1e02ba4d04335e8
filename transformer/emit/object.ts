import { keyStep } from "../../runtime-min/errors.js";
import { requiresNothing } from "../../runtime-min/kinds/object.js";
import { UNKNOWN_KEY } from "../../runtime-min/messages.js";
import { type Model, mayBeAbsent } from "../../runtime-min/model.js";
import { isInheritedName } from "../../runtime-min/values.js";
import { type Code, code, join, NOTHING, property } from "./code.js";
import { aroundContents } from "./constraints.js";
import { isKeyAmong } from "./lookup.js";
import { copyObject, MANY_OPTIONAL, type Member, objectText } from "./object-result.js";
import { emitValue, mayStayAbsent, takesAbsence, takesUndefined } from "./value.js";
import { childSlot, errorLimit, fail, guard, type Slot, type Step, type Walk } from "./walk.js";

/** A member that has been read into a variable already. A tag has been checked too. */
export interface KnownMember {
  readonly key: string;
  readonly value: Code;
  readonly isChecked?: boolean;
}

const readKey = (object: Code, key: string): Code =>
  isInheritedName(key) ? code`hasOwn(${object}, ${key}) ? ${property(object, key)} : undefined` : property(object, key);

const NO_OBJECT = { expected: "object" };

const NOT_OBJECTS = [[], Object("text"), Object(0), Object(0n), Object(Symbol()), Object(true), Function.prototype];

/** Whether only an object can have a key, so that finding it there saves the test for an object. */
const provesObject = (key: string): boolean =>
  !/^\d+$/.test(key) && key !== "prototype" && !NOT_OBJECTS.some((value) => key in value);

const readListed = (walk: Walk, object: Code, variables: ReadonlyMap<string, Code>): Code => {
  const key = walk.local("key");
  const entries = [...variables];
  return code`let ${join([...variables.values()], ", ")};
    if (Object.getPrototypeOf(${object}) === Object.prototype) {
      for (const ${key} of Object.getOwnPropertyNames(${object})) {
        switch (${key}) {\n${entries.map(([name, value]) => code`case ${name}: ${value} = ${object}[${key}]; break;`)}\n}
      }
    } else {\n${entries.map(([name, value]) => code`${value} = ${readKey(object, name)};`)}\n}`;
};

export const emitMembers = (
  walk: Walk,
  type: Model,
  slot: Slot,
  known?: KnownMember,
): { code: Code; members: Member[] } => {
  const { value: object } = slot;
  const shape = Object.entries(type.shape ?? {});
  const optional = shape.filter(([key, member]) => mayBeAbsent(member) && key !== known?.key);
  const listed = new Map(optional.length < MANY_OPTIONAL ? [] : optional.map(([key]) => [key, walk.local(key)]));
  const statements = listed.size > 0 ? [readListed(walk, object, listed)] : [];
  const members = shape.flatMap(([key, member]): Member[] => {
    const value = key === known?.key ? known.value : (listed.get(key) ?? walk.local(key));
    if (value !== known?.value)
      statements.push(listed.has(key) ? NOTHING : code`let ${value} = ${readKey(object, key)};`);
    else if (known.isChecked) return [{ key, value, text: [JSON.stringify(member.values?.[0])] }];
    const present = member.exact
      ? isInheritedName(key)
        ? code`hasOwn(${object}, ${key})`
        : code`${key} in ${object}`
      : undefined;
    const step = emitValue(walk, member, childSlot(slot, value, [keyStep(key)], present));
    statements.push(step.code);
    if (member.kind === "absent") return [];
    const isThere =
      present && takesUndefined(member) ? code`${value} !== undefined || ${present}` : code`${value} !== undefined`;
    return [{ key, value, text: step.text, isThere: mayStayAbsent(member, walk.mode) ? isThere : undefined }];
  });
  return { code: code`${statements}`, members };
};

/** An object with more keys than this is a hash table, whose keys are quicker to list than to enumerate. */
const MOST_ENUMERATED = 127;
const LONGEST_REPEATED_BODY = 700;

/** A loop over the own keys of the object in `slot`. `body` gets the slot of each entry. */
export const forEachKey = (
  walk: Walk,
  slot: Slot,
  body: (key: Code, entry: Slot) => Code,
  mayBeLarge = false,
): Code => {
  const { value } = slot;
  const [key, count] = [walk.local("key"), walk.local("count")];
  const statements = code`${errorLimit(walk)}\n${body(key, childSlot(slot, walk.local("entry"), [code`keyStep(${key})`]))}`;
  const enumerate = (first: Code) => code`for (const ${key} in ${value}) {
    if (!Object.prototype.hasOwnProperty.call(${value}, ${key})) continue;
    ${first}
    ${statements}
  }`;
  if (!mayBeLarge || `${statements}`.length > LONGEST_REPEATED_BODY) return enumerate(NOTHING);

  // Nothing says cheaply how many keys an object has, so the last one that came here decides.
  const last = walk.scope.site("lastRecord", code`{ keys: 0 }`);
  return code`let ${count} = 0;
    if (${last}.keys > ${MOST_ENUMERATED}) {
      for (const ${key} of Object.keys(${value})) {\n${count}++;\n${statements}\n}
    } else {\n${enumerate(code`${count}++;`)}\n}
    ${last}.keys = ${count};`;
};

/** Checks a value that is known to be an object. */
export const emitObjectContents = (walk: Walk, type: Model, slot: Slot, known?: KnownMember): Step => {
  const { builds } = walk.mode;
  const { code: checks, members } = emitMembers(walk, type, slot, known);
  const declared = Object.keys(type.shape ?? {});
  const unknownKeys = walk.rules.rejectsUnknown
    ? forEachKey(
        walk,
        slot,
        (key, entry) =>
          code`if (!(${isKeyAmong(walk.scope, declared, key)})) ${fail(walk, entry, code`${UNKNOWN_KEY}`)}`,
      )
    : NOTHING;
  const result: Step =
    builds === "text"
      ? objectText(walk, members)
      : { code: builds === "copy" ? copyObject(walk, members, slot.value) : NOTHING };
  return aroundContents(walk, type, slot, { ...result, code: code`${[checks, unknownKeys, result.code]}` });
};

/** Tests for an object, and reads a member that `contents` refuses to go without. */
export const guardByKey = (walk: Walk, slot: Slot, { key, value: member }: KnownMember, contents: Step): Step => {
  const { value } = slot;
  const read = code`${member} = ${readKey(value, key)}`;
  const lacksKey = walk.mode.reports
    ? code`((${read}) === undefined && !isObject(${value}))`
    : code`(${read}) === undefined`;
  const step = provesObject(key)
    ? guard(walk, slot, code`${value} == null || ${lacksKey}`, NO_OBJECT, contents)
    : guard(walk, slot, code`!isObject(${value})`, NO_OBJECT, { ...contents, code: code`${read};\n${contents.code}` });
  return { ...step, code: code`let ${member};\n${step.code}` };
};

export const emitObject = (walk: Walk, type: Model, slot: Slot): Step => {
  const { value } = slot;
  const shape = type.shape ?? {};

  const needsPlain = requiresNothing(shape);
  const key = Object.keys(shape).find((name) => {
    const member = shape[name] as Model;
    return provesObject(name) && !takesAbsence(member, walk.mode) && !takesUndefined(member);
  });
  if (needsPlain || key === undefined) {
    return guard(
      walk,
      slot,
      needsPlain ? code`!isPlain(${value})` : code`!isObject(${value})`,
      NO_OBJECT,
      emitObjectContents(walk, type, slot),
    );
  }
  const known = { key, value: walk.local(key) };
  return guardByKey(walk, slot, known, emitObjectContents(walk, type, slot, known));
};
