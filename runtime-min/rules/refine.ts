import { NOT_VALID, THREW, thrownText } from "../errors/complaints.js";
import { type Path, report } from "../errors/faults.js";
import { callOnce, Thrown } from "../interpret/user-functions.js";
import type { Step } from "../model/node.js";
import type { Fault, Rule } from "../model/runnable.js";

/** Reports what a refinement answered of the value at `path`, where that was not `true`. */
export const reportAnswer = (errors: Fault<Path>[], path: Path, answer: unknown, { message }: Step): void => {
  if (answer instanceof Thrown) report(errors, path, THREW, thrownText(answer.reason));
  else report(errors, path, message === undefined ? NOT_VALID : { ...NOT_VALID, message, isWorded: true });
};

/** A function of the user's that judges a result. */
export const refineRule: Rule = {
  name: "refine",
  phase: "after all else",
  prepare: (step) => (value, run, depth) => {
    const answer = run.skipsCalls || callOnce(run, step, value, depth);
    if (answer !== true) reportAnswer(run.errors, step.key ? [step.key] : [], answer, step);
    return true;
  },
};
