import { keyStep } from "./errors.js";
import { aboveMax, belowMin, mismatch, TOO_MANY, tooDeep, whyAborted } from "./messages.js";
import type { Fault, Key, Model, Run, Runner } from "./model.js";
import { hideSecrets } from "./rewording.js";
import type { Options, Result } from "./types.js";
import { dateAsText } from "./values.js";

/** A result whose paths are still lists of keys. */
export interface Outcome {
  ok: boolean;
  value: unknown;
  errors: Fault[];
}

/** Reports an error at the value, or at one of its keys. */
export const complain = (run: Run, message: string, ...path: Key[]): undefined => {
  run.errors.push({ path, message });
};

/** Moves the errors from index `from` on under a key, so that valid data builds no paths. Says whether to stop. */
export const blame = ({ errors, maxErrors }: Run, from: number, key: Key): boolean => {
  while (from < errors.length) (errors[from++] as Fault).path.unshift(key);
  return from > maxErrors;
};

/** Stands where a container is entered. */
export const enter = ({ maxDepth }: Run, depth: number): void => {
  if (depth >= maxDepth) throw tooDeep(maxDepth);
};

/** The steps that every kind shares: missing values, null, the kind itself, bounds and checks. */
export const createRunner = (type: Model): Runner => {
  const { accepts, build, expected, measure, checks, flags } = type;
  const { optional, nullable, default: fallback, min = -Infinity, max = Infinity } = flags;

  const constrained: Runner = (value, run, depth) => {
    const before = run.errors.length;
    if (measure) {
      const size = measure === "imum" ? (value as number) : (value as string).length;
      if (size < min) complain(run, belowMin(min));
      if (size > max) complain(run, aboveMax(max));
    }
    for (const check of checks) check.first?.(value, run);
    const beforeContents = run.errors.length;
    if (build) value = build(value, run, depth);
    if (run.errors.length === beforeContents && value != null && !run.below) {
      for (const check of checks) if (check.keyword || beforeContents === before) check.last?.(value, run, depth, type);
    }
    return value;
  };
  const inner = checks.length || min > -Infinity || max < Infinity ? constrained : build;

  return (value, run, depth) => {
    if (value == null) {
      if (value === undefined || (run.target === "openai" && !nullable && !accepts(value))) {
        if (fallback !== undefined) {
          if (!run.strict) value = structuredClone(fallback);
        } else if (optional) return;
        else if (nullable && !run.strict) return null;
      }
      if (value === null && nullable) return null;
    }
    if (run.asJson && measure === "Length") value = dateAsText(value);
    if (!accepts(value)) return complain(run, mismatch(value, expected));
    return inner ? inner(value, run, depth) : value;
  };
};

/** Validates `input` against a run-time type. */
export const runType = (
  type: Model,
  input: unknown,
  { maxErrors = 1000, maxDepth = 1000, unknownKeys, target }: Options = {},
  mode?: Pick<Run, "strict" | "writes">,
): Outcome => {
  const errors: Fault[] = [];
  const run = { errors, maxErrors, maxDepth, unknownKeys, target, ...mode };
  try {
    const value = type.run(input, run, 0);
    if (!errors.length) return { ok: true, value, errors };
    if (errors.length > maxErrors) {
      errors.length = maxErrors;
      complain(run, TOO_MANY);
    }
  } catch (reason) {
    // The run may be left with the errors of a member that a union was trying.
    return { ok: false, value: undefined, errors: [{ path: [], message: whyAborted(reason) }] };
  }
  return { ok: false, value: undefined, errors: hideSecrets(errors) };
};

/** Writes the paths of an outcome as text. */
export const toResult = (outcome: Outcome): Result<unknown> => {
  for (const error of outcome.errors as { path: unknown }[]) error.path = (error.path as Key[]).map(keyStep).join("");
  return outcome as Result<unknown>;
};
