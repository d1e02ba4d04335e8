import { complain } from "../interpret.js";
import { tableOf } from "../memo.js";
import type { Band, Definition, Fault, Memo, Run } from "../model.js";

// The interpreter takes many stack frames for a level, so it goes through a deep value a band of levels
// at a time. It surveys the band for what lies below, works that out from a shallow stack, and only
// then walks the band itself.

const BAND_LEVELS = 64;

interface Answer {
  readonly output: unknown;
  readonly errors: readonly Fault[];
  readonly isTried?: boolean;
}

const answersOf = (definition: Definition, run: Run): Map<unknown, Answer> => {
  const { strict, asJson, unknownKeys, target } = run;
  const memos = tableOf<Definition, Memo>(run, answersOf);
  if (!memos.has(definition)) memos.set(definition, {});
  return tableOf(memos.get(definition) as Memo, `${!strict} ${!asJson} ${unknownKeys} ${target}`);
};

const answerIn = (definition: Definition, value: unknown, run: Run, depth: number, band: Band): Answer => {
  const own = { ...run, errors: [], band };
  return { output: definition.type.run(value, own, depth), errors: own.errors, isTried: run.trying };
};

const walkBand = (definition: Definition, value: unknown, run: Run, depth: number): Answer => {
  const floor = depth + BAND_LEVELS;
  const hopeful = { floor };
  try {
    return answerIn(definition, value, run, depth, hopeful);
  } catch (reason) {
    if (reason !== hopeful) throw reason;
  }
  const below: NonNullable<Run["below"]> = [];
  answerIn(definition, value, { ...run, trying: true, tables: new Map(), below }, depth, { floor });
  for (const [inner, part, { strict, asJson, unknownKeys, target }, level] of below) {
    const there = { ...run, strict, asJson, unknownKeys, target };
    const answers = answersOf(inner, there);
    if (!answers.has(part)) answers.set(part, walkBand(inner, part, there, level));
  }
  return answerIn(definition, value, run, depth, { floor, isSurveyed: true });
};

/** Runs the type that a reference stands for. */
export const descend = (definition: Definition, value: unknown, run: Run, depth: number): unknown => {
  const { band, trying, errors } = run;
  const isBelow = depth >= (band?.floor ?? BAND_LEVELS);
  if (typeof value !== "object" || !(trying || isBelow)) return definition.type.run(value, run, depth);

  // Members of a union may each descend into one value. Remembering the answers keeps that linear.
  const answers = answersOf(definition, run);
  let answer = answers.get(value);
  // An answer that was only tried holds no errors fit to report.
  if (!answer || (!trying && answer.isTried && answer.errors.length > 0)) {
    if (!isBelow) {
      const before = errors.length;
      answer = { output: definition.type.run(value, run, depth), errors: errors.splice(before), isTried: true };
    } else if (run.below) {
      run.below.push([definition, value, { ...run }, depth]);
      answer = { output: value, errors: [] };
    } else if (band && !band.isSurveyed) throw band;
    else answer = walkBand(definition, value, run, depth);
    answers.set(value, answer);
  }

  if (trying) return answer.errors.length > 0 ? complain(run, "") : answer.output;
  // Errors get their paths on the way out, so they serve only once.
  if (answer.errors.length > 0) answers.delete(value);
  for (const error of answer.errors) errors.push(error);
  return answer.output;
};
