import { UNKNOWN_KEY } from "../../../runtime-min/errors/complaints.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { mayBeAbsent, requiresNothing } from "../../../runtime-min/model/traits.js";
import { hasOwn, isInheritedName, isPlain } from "../../../runtime-min/values.js";
import { arrayOf, type Code, code, join, NOTHING, property } from "../core/code.js";
import { emitCall } from "../core/functions.js";
import { emitValue, mayStayAbsent } from "../core/value.js";
import { childSlot, errorLimit, fail, guard, type Slot, type Walk, type Written } from "../core/walk.js";
import { formWithin } from "../fast/form.js";
import { isKeyAmong } from "../fast/lookup.js";
import { copyObject, MANY_OPTIONAL, type Member, objectText } from "./object-result.js";
import { emitMemberRefinements, neededKeys } from "./refinements.js";
import { aroundContents } from "./rules.js";

/** A member that has been read into a variable already. A tag has been checked too. */
export interface KnownMember {
  readonly key: string;
  readonly value: Code;
  readonly isChecked?: boolean;
}

interface CheckedMember {
  readonly code: Code;
  readonly member?: Member;
}

/** The checks of an object's members. */
interface CheckedMembers {
  readonly code: Code;
  /** Gives the copy or the text that they make. */
  readonly finish: (target: Code) => Written;
  readonly refinements?: Code;
}

/** The value of an object's member. */
export const readKey = (object: Code, key: string): Code =>
  isInheritedName(key)
    ? code`${hasOwn}(${object}, ${key}) ? ${property(object, key)} : undefined`
    : property(object, key);

/** Written out, as a call would count against what the engine is willing to inline. */
export const objectTest = (value: Code): Code =>
  code`typeof ${value} === "object" && ${value} !== null && !Array.isArray(${value})`;

/** Whether a value is of the kind that an object type takes. */
export const objectTestOf = (type: Model, value: Code): Code =>
  requiresNothing(type) ? code`${isPlain}(${value})` : objectTest(value);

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

/** Reads one member into `value`, unless it is there already, and checks it. */
const emitMember = (
  walk: Walk,
  slot: Slot,
  key: string,
  type: Model,
  known?: Omit<KnownMember, "key">,
): CheckedMember => {
  const { value: object } = slot;
  const value = known?.value ?? walk.local(key);
  if (known?.isChecked) return { code: NOTHING, member: { key, value, text: [JSON.stringify(type.values?.[0])] } };
  const hasKey = isInheritedName(key) ? code`${hasOwn}(${object}, ${key})` : code`${key} in ${object}`;
  // A form has no `undefined` that is there.
  const form = formWithin(slot, key);
  const present = type.exact && !form ? hasKey : undefined;
  const step = emitValue(walk, type, { ...childSlot(slot, value, key, present), form });
  const isThere =
    present && type.scope === "any" && !walk.mode.writes
      ? code`${value} !== undefined || ${present}`
      : code`${value} !== undefined`;
  return {
    code: code`${known ? NOTHING : code`let ${value} = ${readKey(object, key)};`}\n${step.code}`,
    member:
      type.kind === "absent"
        ? undefined
        : { key, value, text: step.text, isThere: mayStayAbsent(type, walk.mode) ? isThere : undefined },
  };
};

/** Notes whether a member has passed, for a refinement that runs whatever else is wrong. */
const withVerdict = (walk: Walk, { code: checks, member }: CheckedMember): CheckedMember => {
  const [before, hasPassed] = [walk.local("before"), walk.local("hasPassed")];
  return {
    code: code`const ${before} = errors.length;\n${checks}\nconst ${hasPassed} = errors.length === ${before};`,
    member: member && { ...member, hasPassed },
  };
};

const LEAST_PART = 20;

/** Each variable of a function takes stack at every level of a recursive value, so a few members share a function. */
const emitInParts = (walk: Walk, shape: [string, Model][], slot: Slot): CheckedMembers => {
  const size = Math.max(LEAST_PART, Math.ceil(Math.sqrt(shape.length)));
  const parts = Array.from({ length: Math.ceil(shape.length / size) }, (_, index) => {
    const type: Model = {
      kind: "obj",
      shape: Object.fromEntries(shape.slice(index * size, (index + 1) * size)),
      open: true,
      flags: {},
      steps: [],
    };
    const value = walk.local("part");
    return { value, code: code`let ${value} = ${slot.value};\n${emitCall(walk, type, { ...slot, value }).code}` };
  });
  const values = parts.map(({ value }) => value);
  const spread = join(
    values.map((value) => code`...${value}`),
    ", ",
  );
  return {
    code: code`${parts.map((part) => part.code)}`,
    finish: (target) =>
      walk.mode.builds === "text"
        ? {
            code: NOTHING,
            text: ["{", code`${arrayOf(values)}.map((text) => text.slice(1, -1)).filter(Boolean).join()`, "}"],
          }
        : { code: walk.mode.builds === "copy" ? code`${target} = { ${spread} };` : NOTHING },
  };
};

/** Checks an object's members. */
export const emitMembers = (walk: Walk, type: Model, slot: Slot, known?: KnownMember): CheckedMembers => {
  const shape = Object.entries(type.shape ?? {});
  const needed = neededKeys(walk, type);
  if (walk.scope.analysis.isWide(type) && needed.length === 0) return emitInParts(walk, shape, slot);
  const optional = shape.filter(([key, member]) => mayBeAbsent(member) && key !== known?.key);
  const isListed = optional.length >= MANY_OPTIONAL;
  const listed = new Map(isListed ? optional.map(([key]) => [key, walk.local(key)]) : []);
  const checked = shape.map(([key, member]) => {
    const value = listed.get(key);
    const own = emitMember(walk, slot, key, member, key === known?.key ? known : value && { value });
    return walk.mode.reports && needed.includes(key) ? withVerdict(walk, own) : own;
  });
  const members = checked.flatMap(({ member }) => member ?? []);
  return {
    code: code`${isListed ? readListed(walk, slot.value, listed) : NOTHING}\n${checked.map((own) => own.code)}`,
    finish: (target) =>
      walk.mode.builds === "text"
        ? objectText(walk, members)
        : { code: walk.mode.builds === "copy" ? copyObject(walk, members, target) : NOTHING },
    refinements: emitMemberRefinements(walk, type, slot, members),
  };
};

/** A loop over the own keys of the object in `slot`. `body` gets the slot of each entry. */
export const forEachKey = (walk: Walk, slot: Slot, body: (key: Code, entry: Slot) => Code, isRecord = false): Code => {
  const { value } = slot;
  const key = walk.local("key");
  const statements = code`${errorLimit(walk)}\n${body(key, childSlot(slot, walk.local("entry"), { key }))}`;
  // The engine keeps a record as a hash table, whose keys are quicker to list than to enumerate.
  return isRecord
    ? code`for (const ${key} of Object.keys(${value})) {\n${statements}\n}`
    : code`for (const ${key} in ${value}) {\nif (!Object.prototype.hasOwnProperty.call(${value}, ${key})) continue;\n${statements}\n}`;
};

/** Checks a value that is known to be an object. */
export const emitObjectContents = (walk: Walk, type: Model, slot: Slot, known?: KnownMember): Written => {
  const { code: checks, finish, refinements = NOTHING } = emitMembers(walk, type, slot, known);
  const declared = Object.keys(type.shape ?? {});
  const unknownKeys =
    walk.settings.rejectsUnknown && !type.open
      ? forEachKey(
          walk,
          slot,
          (key, entry) =>
            code`if (!(${isKeyAmong(walk.scope, declared, key)})) ${fail(walk, entry, { complaint: UNKNOWN_KEY })}`,
        )
      : NOTHING;
  const result = finish(slot.value);
  return aroundContents(walk, type, slot, {
    ...result,
    code: code`${[checks, unknownKeys, result.code, refinements]}`,
  });
};

/** Checks an object with named members. */
export const emitObject = (walk: Walk, type: Model, slot: Slot): Written => {
  const { value } = slot;
  if (type.open) return emitObjectContents(walk, type, slot);
  return guard(
    walk,
    slot,
    code`!(${objectTestOf(type, value)})`,
    { kind: "object" },
    emitObjectContents(walk, type, slot),
  );
};
