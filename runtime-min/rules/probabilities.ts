import { gotNumber } from "../errors/complaints.js";
import type { Rule } from "../model/runnable.js";

const sumOf = (probabilities: object): number => Object.values(probabilities).reduce((sum, part) => sum + part, 0);

/** Whether the values of an object or an array sum to 1, within 1e-6. */
export const sumsToOne = (probabilities: object): boolean => Math.abs(sumOf(probabilities) - 1) <= 1e-6;

/** The end of a message that shows a sum. */
export const gotSum = (probabilities: object): string => gotNumber(Number(sumOf(probabilities).toPrecision(12)));

/** The rule of a decision type's probabilities. */
export const sumRule: Rule<object> = {
  name: "sumsToOne",
  code: "refine",
  phase: "after contents",
  test: sumsToOne,
  expects: () => "a sum of 1",
  detail: gotSum,
};
