import { NOT_CONVERTED, thrownText, unwritable } from "../errors/complaints.js";
import { report } from "../errors/faults.js";
import { undefinedProblem } from "../interpret/explicit.js";
import { complain, isResult } from "../interpret/runner.js";
import { ask, Thrown } from "../interpret/user-functions.js";
import type { Callee } from "../model/node.js";
import type { Behavior, Run, Type } from "../model/runnable.js";
import { mayBeAbsent } from "../model/traits.js";
import { orNull } from "../schema/keywords.js";
import { isWritable } from "../values.js";

type Finish = (converted: unknown) => unknown;

/** Checks a value as `from`, gives the result to `call`, and leaves what that makes of it to `finish`. */
const convert = (from: Type, call: Callee, value: unknown, run: Run, depth: number, finish: Finish): unknown => {
  const { errors, writes } = run;
  const before = errors.length;
  // The function gets values, and not what JSON makes of them.
  run.writes = false;
  const checked = from.run(value, run, depth);
  run.writes = writes;
  if (errors.length > before || run.below) return checked;
  const answer = ask(run, call, checked, depth);
  return answer instanceof Thrown ? report(errors, [], NOT_CONVERTED, thrownText(answer.reason)) : finish(answer);
};

/** A value that the user's functions make from an input of another type, and turn back. */
export const transformBehavior: Behavior<"transform"> = {
  prepare: (type) => {
    const { input, output, decode, encode, flags } = type;
    const build = (value: unknown, run: Run, depth: number): unknown => {
      if (encode && run.writes) {
        return convert(output, encode, value, run, depth, (written) =>
          decode ? input.run(written, run, depth) : isWritable(written) ? written : complain(run, unwritable(written)),
        );
      }
      if (!decode || isResult(run)) return output.run(value, run, depth);
      return convert(input, decode, value, run, depth, (result) => {
        if (result !== undefined || !mayBeAbsent(type)) return output.run(result, run, depth);
        return flags.default === undefined ? undefined : output.run(structuredClone(flags.default), run, depth);
      });
    };
    return { accepts: () => true, build };
  },
  schema: ({ input, output, decode, encode }, publication) =>
    (decode && (encode || !publication.output) ? input : output).publish(publication),
  orNull,
  onUndefined: ({ input }) => undefinedProblem(input),
};
