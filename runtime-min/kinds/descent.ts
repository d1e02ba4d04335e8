import { report } from "../errors.js";
import { tableOf } from "../memo.js";
import type { Band, Definition, Memo, Run } from "../model.js";
import type { Issue } from "../types.js";

// The interpreter takes many stack frames for a level, so it goes through a deep value a band of levels
// at a time. It surveys the band for what lies below, works that out from a shallow stack, and only
// then walks the band itself.

const BAND_LEVELS = 64;

interface Answer {
  readonly output: unknown;
  readonly errors: readonly Issue[];
  readonly isTried?: boolean;
}

const answersOf = (definition: Definition, { memo, strict, unknownKeys, target }: Run): Map<unknown, Answer> => {
  const memos = tableOf<Definition, Memo>(memo, answersOf);
  if (!memos.has(definition)) memos.set(definition, {});
  return tableOf(memos.get(definition) as Memo, `${strict} ${unknownKeys} ${target}`);
};

const answerIn = (definition: Definition, value: unknown, run: Run, band: Band): Answer => {
  const own = { ...run, errors: [], band };
  return { output: definition.type.run(value, own), errors: own.errors, isTried: run.trying };
};

const walkBand = (definition: Definition, value: unknown, run: Run): Answer => {
  const floor = run.depth + BAND_LEVELS;
  const hopeful = { floor };
  try {
    return answerIn(definition, value, run, hopeful);
  } catch (reason) {
    if (reason !== hopeful) throw reason;
  }
  const below: NonNullable<Band["below"]> = [];
  answerIn(definition, value, { ...run, trying: true, memo: {} }, { floor, below });
  for (const [inner, part, { depth, strict, unknownKeys, target }] of below) {
    const there = { ...run, depth, strict, unknownKeys, target };
    const answers = answersOf(inner, there);
    if (!answers.has(part)) answers.set(part, walkBand(inner, part, there));
  }
  return answerIn(definition, value, run, { floor, isSurveyed: true });
};

/** Runs the type that a reference stands for. */
export const descend = (definition: Definition, value: unknown, run: Run): unknown => {
  const { band, trying, errors } = run;
  const isBelow = run.depth >= (band?.floor ?? BAND_LEVELS);
  if (typeof value !== "object" || !(trying || isBelow)) return definition.type.run(value, run);

  // Members of a union may each descend into one value. Remembering the answers keeps that linear.
  const answers = answersOf(definition, run);
  let answer = answers.get(value);
  // An answer that was only tried holds no errors fit to report.
  if (!answer || (!trying && answer.isTried && answer.errors.length > 0)) {
    if (!isBelow) {
      const before = errors.length;
      answer = { output: definition.type.run(value, run), errors: errors.splice(before), isTried: true };
    } else if (band?.below) {
      band.below.push([definition, value, { ...run }]);
      answer = { output: value, errors: [] };
    } else if (band && !band.isSurveyed) throw band;
    else answer = walkBand(definition, value, run);
    answers.set(value, answer);
  }

  if (trying) return answer.errors.length > 0 ? report(errors, "", "") : answer.output;
  // Errors get their paths on the way out, so they serve only once.
  if (answer.errors.length > 0) answers.delete(value);
  for (const error of answer.errors) errors.push(error);
  return answer.output;
};
