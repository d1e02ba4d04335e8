import { unwritable, wrongKind } from "../errors/complaints.js";
import type { Key } from "../model/node.js";
import type { Complaint, Draft, Type } from "../model/runnable.js";
import { kindName, mayBeAbsent } from "../model/traits.js";
import { type Fields, hasOwn, isInheritedName } from "../values.js";
import { complain } from "./runner.js";

// Only a derived type can tell an `undefined` that is there from a key that is not.

const isThere = (holder: object, key: Key): boolean =>
  isInheritedName(`${key}`) ? hasOwn(holder, `${key}`) : key in holder;

/** What is wrong with an `undefined` that is there under its key. */
export const undefinedProblem = (type: Type, writes?: boolean): Complaint | false =>
  (type.behavior.onUndefined?.(type) ?? wrongKind(kindName(type), undefined)) ||
  (!!writes && !mayBeAbsent(type) && unwritable(undefined));

/** Makes an exact type check an `undefined` that is there as a value. */
export const checkExplicit = (type: Draft): void => {
  const { run: inner } = type;
  if (!type.exact) return;
  type.run = (value, run, depth, holder, key = "") => {
    if (value !== undefined || !holder || !isThere(holder, key)) return inner(value, run, depth);
    const problem = undefinedProblem(type, run.writes);
    return problem ? complain(run, problem) : value;
  };
};

/** An unchecked member keeps its key, whatever it holds. */
export const keepExplicit = (type: Draft): void => {
  const { run: inner, shape = {} } = type;
  const keys = Object.keys(shape).filter((key) => shape[key]?.exact && shape[key].kind === "json");
  if (keys.length === 0) return;
  type.run = (value, run, ...place) => {
    const output = inner(value, run, ...place) as Fields | undefined;
    if (!output || !value) return output;
    const lost = keys.filter((key) => !hasOwn(output, key) && isThere(value, key));
    if (lost.length === 0) return output;
    const inOrder = Object.keys(shape).filter((key) => hasOwn(output, key) || lost.includes(key));
    return { ...Object.fromEntries(inOrder.map((key) => [key, undefined])), ...output };
  };
};
