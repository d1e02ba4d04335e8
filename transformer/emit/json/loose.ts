import { readAnyValue } from "../../../runtime-min/json/bytes/values.js";
import { childrenOf } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { isList, isNesting } from "../../../runtime-min/model/traits.js";
import { type Code, code } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import { startWalk, type Walk } from "../core/walk.js";
import { copyObject } from "../kinds/object-result.js";
import { byFirstByte, declareReader, readBy, readEach, readMembers } from "./syntax.js";

// Some values cannot be judged as they are read: those of a union with no tag, and those that go to a function of the
// user's. They are read into what `JSON.parse` would give, without the keys that no type looks at, and then checked.

/** Past so many sets of several types, each further one is left to `JSON.parse`. They can multiply without end. */
const MOST_MERGED = 200;
const mergedCounts = new WeakMap<Scope, Set<string>>();

/** An object of many members is mostly empty, so only one of few has them all as keys, which gives it one shape. */
const MOST_UNIFORM = 24;

/** The types that decide what is looked at in a value of one of some types. */
const shapesOf = (types: readonly Model[]): Model[] => {
  const found = new Set(types);
  for (const type of found) {
    const inner = type.kind === "lazy" ? [type.definition.type] : type.input ? [type.input] : (type.members ?? []);
    for (const next of inner) found.add(next);
  }
  return [...found].filter((type) => isNesting(type) || type.kind === "json");
};

const writeObject = (walk: Walk, objects: readonly Model[]): Code => {
  const byKey = new Map<string, Model[]>();
  for (const [key, member] of objects.flatMap(({ shape = {} }) => Object.entries(shape)))
    byKey.set(key, [...(byKey.get(key) ?? []), member]);
  const members = [...byKey].map(([key, types]) => {
    const value = walk.local(key);
    return { key, value, statements: readLoosely(walk, types, value) };
  });
  const isUniform =
    !walk.settings.rejectsUnknown &&
    byKey.size <= MOST_UNIFORM &&
    ![...byKey.values()].flat().some(({ exact }) => exact);
  const kept = members.map((member) => ({
    ...member,
    isThere: isUniform ? undefined : code`${member.value} !== undefined`,
  }));
  return code`${readMembers(walk, members)}\n${copyObject(walk, kept, code`value`)}`;
};

const writeList = (walk: Walk, lists: readonly Model[]): Code =>
  code`value = [];\n${readEach("[]", code`let item;\n${readLoosely(walk, lists.flatMap(childrenOf), code`item`)}\nvalue.push(item);`)}`;

const readThrough = (walk: Walk, types: readonly Model[], value: Code, write: typeof writeList): Code | undefined => {
  const { scope, settings, subject } = walk;
  const cores = [...new Set(types.map(scope.analysis.coreOf))].sort();
  const key = `read loosely ${cores} ${settings.rejectsUnknown}`;
  const merged = mergedCounts.get(scope) ?? new Set();
  mergedCounts.set(scope, merged);
  if (cores.length > 1 && merged.size < MOST_MERGED) merged.add(key);
  if (cores.length === 0 || (cores.length > 1 && !merged.has(key))) return undefined;
  const name = declareReader(scope, key, `gather ${subject}`, code`at`, () => write(startWalk(walk), types));
  return readBy(value, code`${name}(at)`);
};

/** Reads into `value` all that any of some types looks at in the next value. */
export const readLoosely = (walk: Walk, types: readonly Model[], value: Code): Code => {
  const shapes = shapesOf(types);
  const whole = readBy(value, code`${readAnyValue}(at)`);
  if (shapes.some(({ kind }) => kind === "json")) return whole;
  const objects = shapes.filter(({ shape }) => shape);
  return byFirstByte(
    readThrough(walk, shapes.filter(isList), value, writeList),
    objects.some(({ indexes }) => indexes) ? undefined : readThrough(walk, objects, value, writeObject),
    whole,
  );
};
