import { complain } from "../interpret.js";
import type { Check } from "../model.js";

export const sumProblem = (probabilities: object): string | false => {
  let sum = 0;
  for (const probability of Object.values(probabilities)) sum += probability;
  return Math.abs(sum - 1) > 1e-6 && `expected a sum of 1, got ${Number(sum.toPrecision(12))}`;
};

export const sumsToOne = (): Check => ({
  keyword: "sumsToOne",
  last: (probabilities, run) => {
    const problem = sumProblem(probabilities);
    if (problem) complain(run, problem);
  },
});
