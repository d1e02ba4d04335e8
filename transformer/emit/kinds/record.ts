import { UNKNOWN_KEY } from "../../../runtime-min/errors/complaints.js";
import type { Index, Model } from "../../../runtime-min/model/node.js";
import { acceptsAnyKey } from "../../../runtime-min/model/traits.js";
import { isPlain, setOwn } from "../../../runtime-min/values.js";
import { type Code, code, NOTHING } from "../core/code.js";
import { emitValue } from "../core/value.js";
import { fail, giveUp, guard, mergeOf, type Slot, type Walk, type Written, when } from "../core/walk.js";
import { isKeyAmong } from "../fast/lookup.js";
import { emitMembers, forEachKey } from "./object.js";
import { aroundContents } from "./rules.js";
import { matchTest } from "./trial.js";

const keyTest = (walk: Walk, index: Index, key: Slot): Code =>
  acceptsAnyKey(index.key) ? code`true` : matchTest(walk, index.key, key);

const checkEntry = (walk: Walk, { value: type }: Index, entry: Slot): Code =>
  emitValue(walk, type, { ...entry, present: type.exact && !type.flags.optional ? code`true` : undefined }).code;

/** What a key gets that no signature covers. */
const emitStrayKey = (walk: Walk, { indexes = [], open }: Model, key: Slot): Code => {
  const [sole] = indexes;
  if (open) return walk.settings.rejectsUnknown ? fail(walk, key, { complaint: UNKNOWN_KEY }) : NOTHING;
  if (!sole || indexes.length > 1) return fail(walk, key, { complaint: UNKNOWN_KEY });
  if (!walk.mode.reports) return giveUp(walk);
  const value = walk.local("name");
  return code`let ${value} = ${key.value};\n${emitValue(walk, sole.key, { ...key, value }).code}`;
};

/** Each signature that covers the key must hold, and the result keeps what any of them declares. */
const emitSignatures = (walk: Walk, indexes: readonly Index[], key: Slot, entry: Slot, stray: Code): Code => {
  const { mode } = walk;
  const [given, covered, before] = [walk.local("given"), walk.local("covered"), walk.local("before")];
  const checks = indexes.map((index) => {
    const value = walk.local("entry");
    const merged = mergeOf(walk, entry.value, value, given);
    return when(
      mode.reports ? code`errors.length === ${before} && ${keyTest(walk, index, key)}` : keyTest(walk, index, key),
      code`let ${value} = ${given};
        ${checkEntry(walk, index, { ...entry, value })}
        ${mode.builds === "copy" ? code`${entry.value} = ${covered} ? ${merged} : ${value};` : NOTHING}
        ${covered} = true;`,
    );
  });
  return code`const ${given} = ${entry.value};
    ${mode.reports ? code`const ${before} = errors.length;` : NOTHING}
    let ${covered} = false;
    ${checks}
    ${when(code`!${covered}`, code`${stray}\ncontinue;`)}`;
};

const emitEntry = (walk: Walk, type: Model, key: Slot, entry: Slot): Code => {
  const { indexes = [] } = type;
  const [sole] = indexes;
  if (sole && indexes.length === 1 && acceptsAnyKey(sole.key)) return checkEntry(walk, sole, entry);
  const stray = emitStrayKey(walk, type, key);
  if (!sole || indexes.length > 1) return emitSignatures(walk, indexes, key, entry, stray);
  return code`${when(code`!(${keyTest(walk, sole, key)})`, code`${stray}\ncontinue;`)}\n${checkEntry(walk, sole, entry)}`;
};

/** Adds an entry to a record. It is written out at each place, so that the engine learns what each record holds. */
export const setEntry = (record: Code, key: Code, value: Code): Code =>
  code`if (${key} === "__proto__") ${setOwn}(${record}, ${key}, ${value});\nelse ${record}[${key}] = ${value};`;

/** Checks an object with index signatures. */
export const emitRecord = (walk: Walk, type: Model, slot: Slot): Written => {
  const { value } = slot;
  const copy = walk.mode.builds === "copy" && walk.local("copy");
  const declared = Object.keys(type.shape ?? {});
  const { code: checks, finish, refinements = NOTHING } = emitMembers(walk, type, slot);
  const entries = forEachKey(
    walk,
    slot,
    (
      key,
      entry,
    ) => code`${declared.length > 0 ? code`if (${isKeyAmong(walk.scope, declared, key)}) continue;` : NOTHING}
      let ${entry.value} = ${value}[${key}];
      ${emitEntry(walk, type, { ...entry, value: key }, entry)}
      ${
        copy
          ? code`if (${entry.value} === undefined) continue;
        ${setEntry(copy, key, entry.value)}`
          : NOTHING
      }`,
    true,
  );
  const contents = copy
    ? [checks, code`let ${copy};`, finish(copy).code, entries, code`${value} = ${copy};`]
    : [checks, entries];
  return guard(
    walk,
    slot,
    code`!${isPlain}(${value})`,
    { kind: "object" },
    aroundContents(walk, type, slot, { code: code`${contents}\n${refinements}` }),
  );
};
