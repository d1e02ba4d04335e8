import { takes } from "../../../runtime-min/interpret/runner.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { acceptsAnyKey, isList } from "../../../runtime-min/model/traits.js";
import { codecOf, toType } from "../../toolkit.js";
import { idOf } from "../project.js";
import { wordingOver } from "../tags/wording.js";
import { define, isIncomplete, postpone } from "./definitions.js";
import { annotate, nodeOf, objectNode, withSteps } from "./nodes.js";
import type { Reader } from "./reader.js";
import { inPlaceOf, unionOf, withOutput } from "./unions.js";

// The checker gives a member only its nearest declaration's type. Its value is also one of the member that it
// overrides, and of an index signature that covers it, and must meet their tags.

/** Thrown where no value is of both types. */
const CONFLICT = Symbol("conflict");

interface Joining {
  readonly reader: Reader;
  /** Whether members that only the other type has are added. */
  readonly addsMembers: boolean;
}

const unlessConflict = (join: () => Model): Model[] => {
  try {
    return [join()];
  } catch (error) {
    if (error !== CONFLICT) throw error;
    return [];
  }
};

const isSameList = (first: readonly unknown[], second: readonly unknown[]): boolean =>
  first.length === second.length && first.every((item, index) => item === second[index]);

const joinObjects = (joining: Joining, own: Model, other: Model): Model => {
  const signatureOf = ({ indexes }: Model) => indexes?.find(({ key }) => acceptsAnyKey(key))?.value;
  const [ownShape, otherShape] = [new Map(Object.entries(own.shape ?? {})), new Map(Object.entries(other.shape ?? {}))];
  const keys = [...new Set([...ownShape.keys(), ...(joining.addsMembers ? otherShape.keys() : [])])];
  const members = keys.map((key) => {
    const [first, second] = ownShape.has(key)
      ? [ownShape.get(key) as Model, otherShape.get(key) ?? signatureOf(other)]
      : [otherShape.get(key) as Model, signatureOf(own)];
    const member = second ? join(joining, first, second) : first;
    const isRequired =
      joining.addsMembers &&
      first.flags.optional &&
      otherShape.get(key)?.flags.optional !== true &&
      otherShape.has(key);
    return isRequired ? annotate(member, { flags: { ...member.flags, optional: undefined } }) : member;
  });
  const [ownIndexes, otherIndexes] = [own.indexes ?? [], other.indexes ?? []];
  const indexes =
    ownIndexes.length === otherIndexes.length
      ? ownIndexes.map((index, at) => {
          const { key, value } = otherIndexes[at] ?? index;
          const joined = { key: join(joining, index.key, key), value: join(joining, index.value, value) };
          return joined.key === index.key && joined.value === index.value ? index : joined;
        })
      : [...ownIndexes, ...(joining.addsMembers ? otherIndexes : [])];
  if (isSameList(members, [...ownShape.values()]) && isSameList(indexes, ownIndexes)) return own;
  const shape = Object.fromEntries(keys.map((key, index) => [key, members[index] as Model]));
  const isOpen = [own, other].every(({ kind, open }) => kind === "obj" || open);
  return inPlaceOf(
    own,
    indexes.length > 0 ? nodeOf({ kind: "record", shape, indexes, open: isOpen }) : objectNode(shape),
  );
};

const joinLists = (joining: Joining, own: Model, other: Model): Model => {
  if (own.kind === "list" && other.kind === "tuple")
    return joining.addsMembers ? inPlaceOf(own, joinLists(joining, other, own)) : own;
  const joinItem = (item: Model, wider: Model | undefined) => (wider ? join(joining, item, wider) : item);
  const head = own.head?.map((item, index) => joinItem(item, other.head?.[index] ?? other.item));
  const item = own.item && joinItem(own.item, other.item);
  const tail = own.tail?.map((last, index) => joinItem(last, other.tail?.[index] ?? other.item));
  if (item === own.item && isSameList([...(head ?? []), ...(tail ?? [])], [...(own.head ?? []), ...(own.tail ?? [])]))
    return own;
  return inPlaceOf(
    own,
    nodeOf(head && tail ? { kind: "tuple", head, item, tail } : { kind: "list", item: item as Model }),
  );
};

const joinKinds = (joining: Joining, own: Model, other: Model): Model => {
  if (other.kind === "json" || own.kind === "absent") return own;
  if (own.kind === "json") return joining.addsMembers ? inPlaceOf(own, other) : own;
  if (own.shape && other.shape) return joinObjects(joining, own, other);
  if (isList(own) && isList(other)) return joinLists(joining, own, other);
  if (own.values) {
    const values = own.values.filter((value) =>
      other.values ? other.values.includes(value) : !codecOf(other) && toType(other).accepts(value),
    );
    if (values.length > 0)
      return values.length === own.values.length ? own : inPlaceOf(own, nodeOf({ kind: "enum", values }));
  } else if (other.values) return inPlaceOf(own, joinKinds(joining, other, own));
  else if (own.kind === other.kind) {
    const input = own.input && other.input && join(joining, own.input, other.input);
    return input === own.input ? own : inPlaceOf(own, { ...own, input } as Model);
  }
  throw CONFLICT;
};

const joinMembers = (joining: Joining, own: Model, other: Model): Model => {
  // A transform holds for the member that overrides it too, unless that has its own.
  if (own.kind === "transform") return withOutput(own, join(joining, own.output, other.output ?? other));
  if (other.kind === "transform")
    return inPlaceOf(
      annotate(own, { steps: [] }),
      withOutput(other, join(joining, annotate(own, { flags: {} }), other.output)),
    );
  const members = (own.members ?? other.members)?.flatMap((member) =>
    unlessConflict(() => (own.members ? join(joining, member, other) : join(joining, own, member))),
  );
  if (!members) return withSteps(joinKinds(joining, own, other), other.steps);
  if (members.length === 0) throw CONFLICT;
  const joined =
    members.includes(own) || isSameList(members, own.members ?? []) ? own : inPlaceOf(own, unionOf(members));
  return other.members && !own.members ? withSteps(joined, other.steps) : joined;
};

/** Each pair is joined once. A loop is known by its two types, so those must not be made anew each time round. */
const join = (joining: Joining, own: Model, other: Model): Model => {
  const { finished } = joining.reader;
  const key = `joined ${idOf(own)} ${idOf(other)} ${joining.addsMembers}`;
  if (!finished.has(key)) finished.set(key, joinAfresh(joining, own, other));
  return finished.get(key) as Model;
};

const joinAfresh = (joining: Joining, own: Model, other: Model): Model => {
  const { reader, addsMembers } = joining;
  const isLoop = own.kind === "lazy" || other.kind === "lazy";
  if (own === other || (isLoop && own.definition === other.definition)) return own;
  if (isIncomplete(own) || isIncomplete(other))
    return postpone(reader, own, () => unlessConflict(() => joinAfresh(joining, own, other))[0] ?? own);

  const [first, second] = [own, other].map((type) => (type.kind === "lazy" ? type.definition?.type : type)) as [
    Model,
    Model,
  ];
  const identity = { key: `${idOf(first)} & ${idOf(second)} ${addsMembers}`, symbol: undefined };
  const joined = isLoop
    ? define(reader, identity, () => join(joining, first, second))
    : joinMembers(joining, own, other);
  const type = joined === first ? own : isLoop ? annotate(joined, { flags: own.flags }) : joined;
  const added = {
    ...(other.description && !type.description && { description: other.description }),
    ...(other.wording && { wording: wordingOver(other.wording, type.wording) }),
    ...(other.keywords && { keywords: { ...other.keywords, ...type.keywords } }),
    ...(other.flags.default !== undefined &&
      takes(toType(type), other.flags.default) && { flags: { default: other.flags.default, ...type.flags } }),
  };
  return Object.keys(added).length > 0 ? annotate(type, added) : type;
};

/** A type whose values are of both types. Where none could be, as in `{ id: number } & Record<string, string>`, `own`. */
export const intersect = (reader: Reader, own: Model, other: Model, addsMembers: boolean): Model =>
  unlessConflict(() => join({ reader, addsMembers }, own, other))[0] ?? own;
