import { pathSteps } from "./errors.js";
import { type Outcome, runType, toResult } from "./interpret.js";
import { type Compiled, type Draft, type Model, typeBrand } from "./model.js";
import { standardProps } from "./standard.js";
import type { Options } from "./types.js";

// How a call reaches a type that has generated validators, or options of its own.

/** Checks a value as it stands: nothing is revived or defaulted, and null never stands for an absent value. */
export const runStrictly = (type: Model, input: unknown, options?: Options, writes?: boolean): Outcome =>
  runType(type, input, { ...type.settings, ...options, target: undefined }, { strict: true, writes });

export const matches = (type: Model, input: unknown, options?: Options): boolean =>
  type.compiled && !options ? type.compiled.is(input) : runStrictly(type, input, { ...options, maxErrors: 0 }).ok;

/** Gives a type members that the copies made from it will not have. */
const addOwn = (type: Draft, members: object): void => {
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(type, key, { value: Reflect.get(members, key) });
  }
};

/** Sends the calls that bring no options to the generated validator, if there is one. */
export const routeCalls = (type: Draft): void => {
  const interpret = (input: unknown, options?: Options) =>
    toResult(runType(type, input, { ...type.settings, ...options }));
  const validate = type.compiled?.validate ?? interpret;
  addOwn(type, {
    [typeBrand]: (input: unknown, options?: Options) => (options ? interpret(input, options) : validate(input)),
    "~standard": standardProps(type, (input) => {
      const result = validate(input);
      return result.ok
        ? result
        : { ...result, errors: result.errors.map(({ path, message }) => ({ path: pathSteps(path), message })) };
    }),
  });
};

/** A type with the validators that were generated for it. */
export const precompiled = (type: Model, compiled: Compiled, complete = routeCalls): Model => {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(type)), type);
  addOwn(copy, { compiled });
  complete(copy);
  return Object.freeze(copy);
};
