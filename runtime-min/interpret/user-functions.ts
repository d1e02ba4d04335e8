import type { Callee, Key, UserFunction } from "../model/node.js";
import type { Answers, Run } from "../model/runnable.js";
import { tableOf } from "./memo.js";

// Checking is synchronous. A promise counts as a failure until it has settled, and then the value is checked again.
// Each answer is kept by its place in the value, so no function is called twice for one place.

/** Where a value stands, in a validation that keeps its answers. */
export interface ValuePlace {
  readonly answers: Answers;
  readonly keys: readonly Key[];
}

/** The place that some keys lead to from another. */
export const placeBelow = ({ answers, keys }: ValuePlace, further: readonly Key[]): ValuePlace => ({
  answers,
  keys: [...keys, ...further],
});

/** The answer of a function that threw. */
export class Thrown {
  constructor(readonly reason: unknown) {}
}

const isPromise = (answer: unknown): answer is PromiseLike<unknown> =>
  typeof answer === "object" && typeof (answer as PromiseLike<unknown> | null)?.then === "function";

/** What a function says of a value. Only where there is an `onSettled` can it say so later. */
export const answerOf = (
  call: UserFunction,
  value: unknown,
  onSettled?: (answer: Promise<unknown>) => void,
): unknown => {
  try {
    const answer = call(value);
    if (!isPromise(answer)) return answer;
    const settled = Promise.resolve(answer).catch((reason) => new Thrown(reason));
    onSettled?.(settled);
    throw new TypeError("its rule is async, so call validateAsync");
  } catch (reason) {
    return new Thrown(reason);
  }
};

/**
 * As `answerOf`, unless the function has answered for this place already. Each member of a union makes its own copy
 * of an object, so the answer for one is kept only for the same `owner`.
 */
export const answerOnce = (
  call: UserFunction,
  value: unknown,
  { answers, keys }: ValuePlace,
  owner: unknown = call,
): unknown => {
  const isObject = typeof value === "object";
  const known = tableOf(answers, isObject ? owner : call);
  const key = JSON.stringify([keys, isObject || `${typeof value} ${String(value)}`]);
  const wait = (later: Promise<unknown>) => answers.pending?.push(later.then((answer) => known.set(key, answer)));
  if (!known.has(key)) known.set(key, answerOf(call, value, wait));
  return known.get(key);
};

/** The interpreter's call of a function. It keeps answers only once a value may be walked again. */
export const ask = (run: Run, call: Callee, value: unknown, depth: number, owner?: unknown): unknown =>
  run.trying || run.answers.tables || run.answers.pending
    ? answerOnce(call as UserFunction, value, { answers: run.answers, keys: run.keys.slice(0, depth) }, owner)
    : answerOf(call as UserFunction, value);

/** Runs `check` until it has had every answer. It gives a promise only if it had to wait. */
export const settle = <Verdict>(
  check: (answers: Answers) => Verdict,
  answers: Answers = {},
): Verdict | Promise<Verdict> => {
  answers.pending = [];
  const verdict = check(answers);
  return answers.pending.length > 0 ? Promise.all(answers.pending).then(() => settle(check, answers)) : verdict;
};

/** As `settle`, but always with a promise. */
export const settleLater = async <Verdict>(check: (answers: Answers) => Verdict): Promise<Verdict> => settle(check);
