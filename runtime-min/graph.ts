import type { Model } from "./model.js";

/** The type that a reference stands for; any other type itself. */
export const targetOf = (type: Model): Model =>
  type.kind === "lazy" && type.definition ? targetOf(type.definition.type) : type;

/** The types that a value of `type` is checked against next. */
export const childrenOf = (type: Model): Model[] =>
  type.kind === "lazy" && type.definition
    ? [type.definition.type]
    : [
        ...Object.values(type.shape ?? {}),
        ...(type.head ?? []),
        ...(type.item ? [type.item] : []),
        ...(type.tail ?? []),
        ...(type.indexes ?? []).flatMap(({ key, value }) => [key, value]),
        ...(type.members ?? []),
      ];

/** Whether `test` holds for `type` or for any type within it. */
export const contains = (type: Model, test: (type: Model) => boolean | undefined): boolean => {
  const seen = new Set([type]);
  for (const next of seen) {
    if (test(next)) return true;
    for (const child of childrenOf(next)) seen.add(child);
  }
  return false;
};

export const hasDefaults = (type: Model): boolean => contains(type, ({ flags }) => flags.default !== undefined);

export const isRecursive = (type: Model): boolean => contains(type, ({ kind }) => kind === "lazy");

/** Caches what `compute` says of each type. */
export const perType = <Value>(compute: (type: Model) => Value): ((type: Model) => Value) => {
  const known = new WeakMap<Model, Value>();
  return (type) => {
    if (!known.has(type)) known.set(type, compute(type));
    return known.get(type) as Value;
  };
};
