import { pathSteps } from "./errors.js";
import { type Outcome, runType, toResult } from "./interpret.js";
import { type Compiled, type Draft, type Model, typeBrand } from "./model.js";
import type { Options } from "./types.js";

// How a call reaches a type that has generated validators, or options of its own.

/** Checks a value as it stands: nothing is revived or defaulted, and null never stands for an absent value. */
export const runStrictly = (type: Model, input: unknown, options?: Options): Outcome =>
  runType(type, input, { ...type.settings, ...options, target: undefined }, true);

export const matches = (type: Model, input: unknown, options?: Options): boolean =>
  type.compiled && !options ? type.compiled.is(input) : runStrictly(type, input, { ...options, maxErrors: 0 }).ok;

/** Sends the calls of a type that bring no options to `validate`. */
export const routeCalls = (
  type: Draft,
  validate = (input: unknown) => toResult(runType(type, input, type.settings)),
): void => {
  type[typeBrand] = (input, options) =>
    options ? toResult(runType(type, input, { ...type.settings, ...options })) : validate(input);
  type["~standard"] = {
    ...type["~standard"],
    validate: (input) => {
      const { ok, value, errors } = validate(input);
      return ok ? { value } : { issues: errors.map(({ path, message }) => ({ path: pathSteps(path), message })) };
    },
  };
};

/** A type with the validators that were generated for it. The copies that its modifiers make do not have them. */
export const precompiled = (
  type: Model,
  compiled: Compiled,
  complete = (own: Draft) => routeCalls(own, compiled.validate),
): Model => {
  const own = { ...type, compiled };
  complete(own);
  return Object.freeze(own);
};
