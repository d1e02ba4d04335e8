import type { Spec } from "../spec.js";

// Code that gets its keys and values as data, as an interpreter without `eval` must. It checks no kinds.

/** Copies an object's members. Those of a list `children` are copied in turn. */
export const copierByKeys = (spec: Spec): ((value: any) => object) => {
  const keys = Object.keys((spec as any).members);
  const nested = keys.indexOf("children");
  function Copy() {}
  Copy.prototype = Object.prototype;
  const copyAll = (items: unknown[]) => {
    const copies = new Array(items.length);
    for (let index = 0; index < items.length; index++) copies[index] = copy(items[index]);
    return copies;
  };
  const copy = (value: any): object => {
    const output = new (Copy as any)();
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      output[key] = index === nested ? copyAll(value[key]) : value[key];
    }
    return output;
  };
  return copy;
};

export const copierOfKnown = (spec: Spec): ((texts: string[]) => string[]) => {
  const known = new Set((spec as any).item.values);
  return (texts) => {
    const copy = new Array(texts.length);
    for (let index = 0; index < texts.length && known.has(texts[index]); index++) copy[index] = texts[index];
    return copy;
  };
};
