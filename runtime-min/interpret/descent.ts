import { NOT_VALID } from "../errors/complaints.js";
import type { Definition } from "../model/node.js";
import type { Fault, Memo, Run, Runnable } from "../model/runnable.js";
import { tableOf } from "./memo.js";
import { complain } from "./runner.js";

// The interpreter takes many stack frames for a level, so it goes through a deep value a band of levels at a time.
// It surveys the band for the references at its floor, works those out from a shallow stack, and then walks the band.

const BAND_LEVELS = 64;

type Target = Definition<Runnable>;

interface Descent {
  readonly output: unknown;
  readonly errors: readonly Fault[];
  /** It stopped at the first fault, so it has a verdict but no errors fit to report. */
  readonly isTried?: boolean;
}

const descentsOf = (definition: Target, run: Run): Map<unknown, Descent> => {
  const { strict, asJson, isResult, writes, skipsRefinements, unknownKeys, target } = run;
  const memos = tableOf<Target, Memo>(run, descentsOf);
  if (!memos.has(definition)) memos.set(definition, {});
  return tableOf(
    memos.get(definition) as Memo,
    `${[!strict, !asJson, !isResult, !writes, !skipsRefinements, unknownKeys, target]}`,
  );
};

/** Whether a descent says all that a run needs. */
const serves = (descent: Descent | undefined, { trying }: Run): descent is Descent =>
  !!descent && (!!trying || !descent.isTried || descent.errors.length === 0);

const walkBand = (definition: Target, value: unknown, run: Run, depth: number): Descent => {
  const floor = depth + BAND_LEVELS;
  const below: NonNullable<Run["below"]> = [];
  const survey = { ...run, errors: [], floor, below, trying: true, tables: new Map() };
  definition.type.run(value, survey, depth);
  for (const [inner, part, found, level] of below) {
    const there = { ...found, below: undefined, trying: run.trying, maxErrors: run.maxErrors, tables: run.tables };
    const descents = descentsOf(inner, there);
    if (!serves(descents.get(part), there)) descents.set(part, walkBand(inner, part, there, level));
  }
  const own = { ...run, errors: [], floor };
  return { output: definition.type.run(value, own, depth), errors: own.errors, isTried: run.trying };
};

/** Runs the type that a reference stands for. */
export const descend = (definition: Target, value: unknown, run: Run, depth: number): unknown => {
  const { floor = BAND_LEVELS, trying, errors } = run;
  if (typeof value !== "object" || !(trying || depth >= floor)) return definition.type.run(value, run, depth);

  // Members of a union may each descend into one value. Remembering each descent keeps that linear.
  const descents = descentsOf(definition, run);
  let descent = descents.get(value);
  if (!serves(descent, run)) {
    if (depth < floor) {
      const before = errors.length;
      descent = { output: definition.type.run(value, run, depth), errors: errors.splice(before), isTried: true };
    } else if (run.below) {
      run.below.push([definition, value, { ...run, keys: run.keys.slice(0, depth) }, depth]);
      descent = { output: value, errors: [] };
    } else descent = walkBand(definition, value, run, depth);
    descents.set(value, descent);
  }

  if (trying) return descent.errors.length > 0 ? complain(run, NOT_VALID) : descent.output;
  // Faults get their paths on the way out, so they serve only once.
  if (descent.errors.length > 0) descents.delete(value);
  for (const fault of descent.errors) errors.push(fault);
  return descent.output;
};
