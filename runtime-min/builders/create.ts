import { toResult } from "../errors/faults.js";
import { demand } from "../errors/thrown.js";
import { checkType, createRunner } from "../interpret/runner.js";
import type { Annotations, Contents, Step, UserFunction } from "../model/node.js";
import {
  type Behavior,
  type Check,
  type Manner,
  type Rule,
  type Runnable,
  type Type,
  typeBrand,
} from "../model/runnable.js";
import { isNumeric } from "../model/traits.js";
import type { Flags, Messages, Options } from "../public/types.js";
import { patternRule } from "../rules/pattern.js";
import { refineRule } from "../rules/refine.js";
import { publishPlain } from "../schema/publish.js";
import { standardProps } from "./standard.js";

/** Whether a value is a run-time type. */
export const isType = (value: unknown): value is Type => !!(value as Type | undefined)?.[typeBrand];

/** A value that must be a run-time type. `what` names it in the error. */
export const asType = (value: unknown, what: string): Type => {
  demand(isType(value), `${what} is not a type`);
  return value;
};

/** The type that a call was given. The transformer replaces each `<T>` call, so one that arrives with none was missed. */
export const givenType = (type: unknown): Type => {
  demand(
    isType(type),
    'this call was not transformed. Run npx typeseal init, or build with tspc and "plugins": [{ "transform": "typeseal/transformer", "transformProgram": true }]',
  );
  return type;
};

/** Whether a rule is the one that a step names. */
export const isRuleFor = (step: Step, { name, value = step.value }: { name: string; value?: unknown }): boolean =>
  name === step.rule && value === step.value;

const checkOf = (step: Step, type: Type): Check => {
  const rule = type.rules.find((own) => isRuleFor(step, own)) as Rule;
  const { test, prepare } = rule;
  return { step, rule, test: prepare?.(step, type) ?? ((value) => test?.(value, step.value) as boolean) };
};

/** What a copy of a type can differ in. */
export type Change = Partial<Annotations<Runnable> & Runnable>;

/** A type from its contents and their behaviour, or a changed copy of another, which generated validators no longer fit. */
export const createType = (fields: Contents<Runnable> & { readonly behavior: Behavior }, change?: Change): Type => {
  const type = Object.assign(
    Object.create(methods),
    { flags: {}, steps: [], rules: [] },
    fields,
    { compiled: undefined },
    change,
  );
  Object.assign(type, type.behavior.prepare(type));
  type.checks = type.steps.map((step: Step) => checkOf(step, type));
  type.run = createRunner(type);
  type.adapt?.(type);
  Object.freeze(type.flags);
  return Object.freeze(type);
};

/** A new type, as its users see it. */
export const build = <Public>(contents: Contents<Runnable>, behavior: Behavior, change?: Change): Public =>
  createType({ ...contents, behavior }, change) as Public;

const withFlags = (type: Type, flags: Flags): Type => createType(type, { flags: { ...type.flags, ...flags } });

/** A type with one more use of a rule. */
export const withRule = (type: Type, rule: Rule, step?: Omit<Step, "rule">): Type =>
  createType(type, {
    rules: [...type.rules, rule],
    steps: [...type.steps, { rule: rule.name, value: rule.value, ...step }],
  });

const withBound = (type: Type, bound: "min" | "max", value: number, message?: string): Type => {
  const rule = type.behavior.bounds?.[bound];
  demand(rule, `${bound}() does not apply to ${type.kind}`);
  demand(
    isNumeric(type) ? Number.isFinite(value) : Number.isInteger(value) && value >= 0,
    `${bound}(${value}) is no valid limit for ${type.kind}`,
  );
  // A bound replaces the last one on its side, and its error comes before those of other rules.
  const steps = [{ rule: rule.name, value, message, bound }, ...type.steps.filter((step) => step.bound !== bound)];
  return createType(type, { flags: { ...type.flags, [bound]: value }, rules: [...type.rules, rule], steps });
};

const methods: ThisType<Type> & object = {
  [typeBrand](input: unknown, options?: Options, manner?: Manner) {
    return toResult(checkType(this, input, options, manner), this.locale);
  },
  get "~standard"() {
    return standardProps(this);
  },
  publish: publishPlain,
  nullable() {
    return withFlags(this, { nullable: true });
  },
  optional() {
    return withFlags(this, { optional: true });
  },
  default(value: unknown) {
    return withFlags(this, { default: structuredClone(value) });
  },
  min(limit: number, message?: string) {
    return withBound(this, "min", limit, message);
  },
  max(limit: number, message?: string) {
    return withBound(this, "max", limit, message);
  },
  pattern(pattern: RegExp | string, message?: string) {
    const { source = pattern as string, flags = "" } = pattern as RegExp;
    demand(this.kind === "str", `pattern() does not apply to ${this.kind}`);
    demand(/^u?$/.test(flags), "pattern() takes no flags");
    return withRule(this, patternRule, { value: source, message });
  },
  refine(call: UserFunction, message?: string, key?: string) {
    demand(typeof call === "function", "refine() takes a function");
    return withRule(this, refineRule, { call, message, key });
  },
  describe(description: string) {
    return createType(this, { description, compiled: this.compiled });
  },
  options(resolve: Type["resolve"]) {
    return createType(this, { resolve, compiled: this.compiled });
  },
  messages(locale: Messages) {
    return createType(this, { locale, compiled: this.compiled });
  },
};
