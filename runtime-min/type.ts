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

/** A type from its fields, or a changed copy of another. */
export const createType = (fields: Partial<Model>, change?: Partial<Model>): Model => {
  const type: Draft = Object.assign(Object.create(methods), { checks: [], flags: {} }, fields, change);
  Object.freeze(type.flags);
  type.run = createRunner(type);
  type.adapt?.(type);
  return Object.freeze(type);
};

const withFlags = (type: Model, flags: Flags): Model => createType(type, { flags: { ...type.flags, ...flags } });

export const withCheck = (type: Model, check: Check): Model => createType(type, { checks: [...type.checks, check] });

const withBound = (type: Model, bound: "min" | "max", limit: number): Model => {
  demand(type.measure, `${bound}() does not apply to ${type.kind}`);
  demand(
    type.measure === "imum" ? Number.isFinite(limit) : Number.isInteger(limit) && limit >= 0,
    `${bound}(${limit}) is no valid limit for ${type.kind}`,
  );
  return withFlags(type, { [bound]: limit });
};

const methods: ThisType<Model> & object = {
  [typeBrand](input: unknown, options?: Options) {
    return toResult(runType(this, input, options));
  },
  get "~standard"() {
    return standardProps(this);
  },
  publish: project,
  nullable() {
    return withFlags(this, { nullable: true });
  },
  optional() {
    return withFlags(this, { optional: true });
  },
  default(value: unknown) {
    return withFlags(this, { default: structuredClone(value) });
  },
  min(limit: number) {
    return withBound(this, "min", limit);
  },
  max(limit: number) {
    return withBound(this, "max", limit);
  },
  pattern(source: RegExp | string) {
    demand(this.kind === "str", `pattern() does not apply to ${this.kind}`);
    return withCheck(this, pattern(source));
  },
  describe(description: string) {
    return createType(this, { description });
  },
  refine(test: (value: unknown) => boolean, message: string, key?: string) {
    demand(typeof test === "function" && message, "refine() takes a function and a message");
    // Only `true` passes: the promise of an async test would be truthy whatever it holds.
    return withCheck(this, {
      last: (value, run) => test(value) === true || complain(run, message, ...(key ? [key] : [])),
    });
  },
  options(resolve: Model["resolve"]) {
    return createType(this, { resolve });
  },
};
