import type { Callee, Definition, Model } from "./node.js";

/** The type that a reference stands for; any other type itself. */
export const targetOf = <Node extends Model>(type: Node): Node =>
  type.kind === "lazy" ? targetOf(type.definition.type as Node) : type;

/** The fields of a type that hold other types, with `change` made to each of those. A reference is not followed. */
export const mapChildren = <Node extends Model>(type: Node, change: (child: Node) => unknown): object => {
  const { shape, head, item, tail, indexes, members, input, output } = type;
  const map = change as (child: Model) => unknown;
  return {
    ...(shape && { shape: Object.fromEntries(Object.entries(shape).map(([key, member]) => [key, map(member)])) }),
    ...(head && { head: head.map(map) }),
    ...(item && { item: map(item) }),
    ...(tail && { tail: tail.map(map) }),
    ...(indexes && { indexes: indexes.map(({ key, value }) => ({ key: map(key), value: map(value) })) }),
    ...(input && { input: map(input) }),
    ...(output && { output: map(output) }),
    ...(members && { members: members.map(map) }),
  };
};

/** The types that a value of `type` is checked against next. */
export const childrenOf = <Node extends Model>(type: Node): Node[] => {
  const children = type.kind === "lazy" ? [type.definition.type as Node] : [];
  mapChildren(type, (child) => children.push(child));
  return children;
};

/** A type and each type within it, once. */
export function* typesWithin(type: Model): Generator<Model> {
  const seen = new Set([type]);
  for (const next of seen) {
    yield next;
    for (const child of childrenOf(next)) seen.add(child);
  }
}

/** Whether `test` holds for `type` or for any type within it. */
export const contains = (type: Model, test: (type: Model) => unknown): boolean => {
  for (const next of typesWithin(type)) if (test(next)) return true;
  return false;
};

/** Caches what `compute` says of each type. */
export const perType = <Node extends object, Value>(compute: (type: Node) => Value): ((type: Node) => Value) => {
  const known = new WeakMap<Node, Value>();
  return (type) => {
    if (!known.has(type)) known.set(type, compute(type));
    return known.get(type) as Value;
  };
};

/** Whether a default stands anywhere within a type. */
export const hasDefaults = (type: Model): boolean => contains(type, ({ flags }) => flags.default !== undefined);

/** The user's functions that one node names. */
export const calleesOf = ({ steps, decode, encode }: Model): Callee[] =>
  [...steps.map(({ call }) => call), decode, encode].filter((callee) => callee !== undefined);

/** Whether a function of the user's stands anywhere within a type. */
export const hasCalls = /* @__PURE__ */ perType((type: Model) =>
  contains(type, (inner) => calleesOf(inner).length > 0),
);

/** A definition's name without its module. */
export const shortNameOf = ({ name }: Pick<Definition, "name">): string => name.replace(/.*#/s, "");

/** The place of a key in a map of places. A new key gets the next one. */
export const placeIn = <Item>(places: Map<Item, number>, key: Item): number =>
  places.get(key) ?? places.set(key, places.size).size - 1;

/** Whether a type refers to one that is defined elsewhere, as every recursive type does. */
export const isRecursive = (type: Model): boolean => contains(type, ({ kind }) => kind === "lazy");

/** A definition whose type is made on first use. */
export const deferred = <Extra>(name: string, make: () => Model<Extra>, shared?: boolean): Definition<Extra> => {
  let type: Model<Extra> | undefined;
  return {
    name,
    shared,
    get type() {
      type ??= make();
      return type;
    },
  };
};
