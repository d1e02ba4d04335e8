import { aborted, failure, report, rooted } from "./errors.js";
import { mismatch, outOfRange, tooDeep } from "./messages.js";
import { type Check, type Model, mayBeAbsent, type Run, type Runner } from "./model.js";
import type { Options, Result } from "./types.js";

const runChecks = (checks: readonly Check[], value: unknown, run: Run, type: Model): void => {
  for (const check of checks) {
    const problem = check.problem(value, run, type);
    if (problem !== false) report(run.errors, check.step ?? "", problem);
  }
};

/** The steps that every kind shares: missing values, null, the kind itself, bounds and checks. */
export const createRunner = (type: Model): Runner => {
  const { accepts, build, nests, expected, measure, checks } = type;
  const { optional, nullable, default: fallback, min, max } = type.flags;
  const first = checks.filter((check) => !check.last);
  const last = checks.filter((check) => check.last);

  const runner: Runner = (input, run, present) => {
    let value = input;
    if (value == null) {
      const absent =
        value === undefined
          ? !present
          : run.target === "openai" && !run.strict && mayBeAbsent(type) && !nullable && !accepts(null);
      if (absent) {
        if (fallback !== undefined && !run.strict) value = structuredClone(fallback);
        // A builder's default makes the key present in its inferred type; a tag leaves `T` as it is.
        else if (optional && (fallback === undefined || type.derived)) return;
        else if (nullable && !run.strict) return null;
      }
      if (value === null && nullable) return null;
    }

    const { errors } = run;
    if (!accepts(value, present)) return report(errors, "", mismatch(value, expected, present));
    if (nests && ++run.depth > run.maxDepth) throw tooDeep(run.maxDepth);

    const before = errors.length;
    if (min !== undefined || max !== undefined) {
      const size = measure === "imum" ? (value as number) : (value as string).length;
      if (size < (min as number)) report(errors, "", outOfRange("min", min as number));
      if (size > (max as number)) report(errors, "", outOfRange("max", max as number));
    }
    if (first.length) runChecks(first, value, run, type);
    if (build) value = build(value, run);
    if (last.length && errors.length === before && value != null && !run.band?.below) runChecks(last, value, run, type);
    if (nests) run.depth--;
    return value;
  };

  // Most values are plain strings and numbers, and valid.
  const { min: least = -Infinity, max: most = Infinity } = type.flags;
  if (build || checks.length || !measure) return runner;
  return measure === "imum"
    ? (value, run, present) =>
        accepts(value) && (value as number) >= least && (value as number) <= most ? value : runner(value, run, present)
    : (value, run, present) =>
        typeof value === "string" && value.length >= least && value.length <= most
          ? value
          : runner(value, run, present);
};

export const createRun = (
  { maxErrors = 1000, maxDepth = 1000, unknownKeys, target }: Options,
  strict: boolean,
): Run => ({
  errors: [],
  depth: 0,
  maxErrors,
  maxDepth,
  unknownKeys,
  target,
  strict,
  trying: false,
  memo: {},
});

/** Validates `input` against a run-time type. */
export const interpret = (type: Model, input: unknown, options?: Options, strict = false): Result<unknown> => {
  const run = createRun(options ? { ...type.settings, ...options } : (type.settings ?? {}), strict);
  const { errors, maxErrors } = run;
  try {
    const value = type.run(input, run);
    return errors.length ? failure(rooted(errors), maxErrors) : { ok: true, value, errors: errors as [] };
  } catch (reason) {
    return aborted(reason);
  }
};

export const validateWith = (type: Model, input: unknown, options?: Options): Result<unknown> =>
  type.compiled && !options ? type.compiled.validate(input) : interpret(type, input, options);

export const matches = (type: Model, input: unknown, options?: Options): boolean =>
  type.compiled && !options ? type.compiled.is(input) : interpret(type, input, { ...options, maxErrors: 0 }, true).ok;
