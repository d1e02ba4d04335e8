import { pattern } from "./checks/constraints.js";
import { demand } from "./errors.js";
import { complain, createRunner, runType, toResult } from "./interpret.js";
import { type Check, type Draft, type Model, typeBrand } from "./model.js";
import { project } from "./schema/project.js";
import { standardProps } from "./standard.js";
import type { Flags, Options } from "./types.js";

export const isType = (value: unknown): value is Model => !!(value as Model | undefined)?.[typeBrand];

export const asType = (value: unknown, what: string): Model => {
  demand(isType(value), `${what} is not a type`);
  return value;
};

export const createType = (fields: Partial<Model>): Model => {
  const { kind, measure, checks = [], flags = {} } = fields;
  const withFlags = (added: Flags) => createType({ ...fields, flags: { ...flags, ...added } });
  const withCheck = (check: Check) => createType({ ...fields, checks: [...checks, check] });
  const bound = (name: "min" | "max") => (limit: number) => {
    demand(
      measure === "imum" ? Number.isFinite(limit) : measure && Number.isInteger(limit) && limit >= 0,
      `${name}(${limit}) does not apply to ${kind}`,
    );
    return withFlags({ [name]: limit });
  };
  const type = {
    publish: project,
    ...fields,
    checks,
    flags: Object.freeze(flags),
    [typeBrand]: (input: unknown, options?: Options) => toResult(runType(type, input, options)),
    nullable: () => withFlags({ nullable: true }),
    optional: () => withFlags({ optional: true }),
    default: (value: unknown) => withFlags({ default: structuredClone(value) }),
    min: bound("min"),
    max: bound("max"),
    pattern: (source: RegExp | string) => {
      demand(kind === "str", `pattern() does not apply to ${kind}`);
      return withCheck(pattern(source));
    },
    refine: (test: (value: unknown) => boolean, message: string, key?: string) => {
      demand(typeof test === "function" && message, "refine() takes a function and a message");
      // Only `true` passes: the promise of an async test would be truthy whatever it holds.
      return withCheck({ last: (value, run) => test(value) === true || complain(run, message, ...(key ? [key] : [])) });
    },
    describe: (description: string) => createType({ ...fields, description }),
    options: (resolve: Model["resolve"]) => createType({ ...fields, resolve }),
  } as unknown as Draft;
  type.run = createRunner(type);
  type["~standard"] = standardProps(type);
  type.adapt?.(type);
  return Object.freeze(type);
};

/** A changed copy. Validators compiled for the original do not hold for it. */
export const extend = (type: Model, change: Partial<Model>): Model =>
  createType({ ...type, compiled: undefined, ...change });

export const addCheck = (type: Model, check: Check): Model => extend(type, { checks: [...type.checks, check] });
