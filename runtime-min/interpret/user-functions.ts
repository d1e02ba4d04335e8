import type { Step, UserFunction } from "../model/node.js";
import type { Run } from "../model/runnable.js";
import { tableOf } from "./memo.js";

/** The answer of a function that threw. */
export class Thrown {
  constructor(readonly reason: unknown) {}
}

const answerOf = (call: UserFunction, value: unknown): unknown => {
  try {
    return call(value);
  } catch (reason) {
    return new Thrown(reason);
  }
};

/** Calls the function of a step, unless a union has called it at this place already, while it tried a member. */
export const callOnce = (run: Run, step: Step, value: unknown, depth: number): unknown => {
  const call = step.call as UserFunction;
  if (!run.trying && !run.answers.tables) return answerOf(call, value);
  // Each member of a union makes its own copy of an object, so only one and the same step can have met that.
  const isObject = typeof value === "object";
  const answers = tableOf(run.answers, isObject ? step : call);
  const place = JSON.stringify([run.keys.slice(0, depth), isObject || `${typeof value} ${String(value)}`]);
  if (!answers.has(place)) answers.set(place, answerOf(call, value));
  return answers.get(place);
};
