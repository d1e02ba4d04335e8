import { pattern } from "./checks/constraints.js";
import { demand, keyStep } from "./errors.js";
import { createRunner } from "./interpret.js";
import type { Check, Draft, Model, Projection } from "./model.js";
import { project } from "./schema/project.js";
import { standardProps } from "./standard.js";
import type { Flags } from "./types.js";

const typeBrand = /* @__PURE__ */ Symbol.for("typeseal.type");

export const isType = (value: unknown): value is Model =>
  (value as Record<symbol, unknown> | undefined)?.[typeBrand] === true;

export const asType = (value: unknown, what: string): Model => {
  demand(isType(value), `${what} is not a type`);
  return value;
};

export const createType = (fields: Partial<Model>): Model => {
  const type: Draft = Object.assign(Object.create(modifiers), { checks: [] }, fields);
  type.flags = Object.freeze({ ...fields.flags });
  type.run = createRunner(type);
  type.adapt?.(type);
  return Object.freeze(type);
};

/** A changed copy. Validators compiled for the original do not hold for it. */
export const extend = (type: Model, change: Partial<Model>): Model =>
  createType({ ...type, compiled: undefined, ...change });

export const withFlags = (type: Model, flags: Flags): Model => extend(type, { flags: { ...type.flags, ...flags } });

export const withCheck = (type: Model, check: Check): Model => extend(type, { checks: [...type.checks, check] });

const withBound = (type: Model, bound: "min" | "max", limit: number): Model => {
  demand(type.measure, `${bound}() does not apply to ${type.kind}`);
  demand(
    type.measure === "imum" ? Number.isFinite(limit) : limit >= 0 && Number.isInteger(limit),
    `${bound}(${limit}) is no valid limit for ${type.kind}`,
  );
  return withFlags(type, { [bound]: limit });
};

const modifiers: ThisType<Model> & object = {
  get [typeBrand]() {
    return true;
  },
  get "~standard"() {
    return standardProps(this);
  },
  publish(projection: Projection) {
    return project(this, projection);
  },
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
    demand(/^u?$/.test(new RegExp(source).flags), "a schema's pattern has no flags");
    return withCheck(this, pattern(source));
  },
  describe(description: string) {
    return extend(this, { description });
  },
  refine(test: (value: unknown) => boolean, message: string, key?: string) {
    demand(typeof test === "function" && message, "refine() takes a function and a message");
    // Only `true` passes: the promise of an async test would be truthy whatever it holds.
    const problem = (value: unknown) => test(value) !== true && message;
    return withCheck(this, { keyword: "refine", last: true, problem, step: key && keyStep(key) });
  },
  options(resolve: Model["resolve"]) {
    return extend(this, { resolve });
  },
};
