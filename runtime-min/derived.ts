import { unwrap } from "./errors.js";
import { interpret, matches, validateWith } from "./interpret.js";
import { jsonType } from "./kinds/scalars.js";
import { type Annotations, type Compiled, type Draft, isWorded, type Model } from "./model.js";
import { redact, reword } from "./rewording.js";
import { publishNamed } from "./schema/references.js";
import { renderSchema } from "./schema/render.js";
import { extend } from "./type.js";
import type { Options, SchemaOptions } from "./types.js";

const applyWording = (type: Draft): void => {
  const { run: inner, errorMessage } = type;
  if (!isWorded(type)) return;
  type.run = (value, run, present) => {
    const before = run.errors.length;
    const output = inner(value, run, present);
    if (run.errors.length === before) return output;
    if (errorMessage) reword(run.errors, before, errorMessage);
    else redact(run.errors, before);
    return output;
  };
};

/** A type as it was derived from TypeScript, with what its tags and its place add. */
export const annotate = (type: Model, annotations?: Annotations): Model =>
  extend(type, { derived: true, publish: publishNamed, adapt: applyWording, ...annotations });

/** The options of `derive` hold for its part of a value, inside a builder too. */
const applySettings = (type: Draft): void => {
  const { run: inner, settings } = type;
  if (settings?.unknownKeys !== "reject" && settings?.target !== "openai") return;
  type.run = (value, run, present) => {
    const { unknownKeys, target } = run;
    if (settings.unknownKeys === "reject") run.unknownKeys = "reject";
    run.target = settings.target ?? target;
    const output = inner(value, run, present);
    run.unknownKeys = unknownKeys;
    run.target = target;
    return output;
  };
};

/** Refinements look only at a result, so the generated validator can still make that result. */
const refined = (type: Model, rule: unknown[]): Model => {
  const next: Model = Reflect.apply(Object.getPrototypeOf(type).refine, type, rule);
  const base = type.compiled?.unrefined ?? type.compiled;
  if (!base || type.checks.some(({ last, keyword }) => last && keyword !== "refine")) return next;
  const checks = next.checks.filter(({ last }) => last);
  const rules = annotate(jsonType("any value"), { checks, flags: { optional: true }, errorMessage: type.errorMessage });
  const validate = (value: unknown) => {
    const result = base.validate(value);
    return result.ok ? interpret(rules, result.value) : result;
  };
  return extend(next, { compiled: { validate, is: (value) => matches(next, value), unrefined: base } });
};

const addMethods = (type: Draft): void => {
  applyWording(type);
  applySettings(type);
  const validate = type.compiled?.validate ?? ((value: unknown) => validateWith(type, value));
  Object.assign(type, {
    validate,
    parse: (value: unknown) => unwrap(validate(value)),
    is: type.compiled?.is ?? ((value: unknown) => matches(type, value)),
    refine: (...rule: unknown[]) => refined(type, rule),
    toJsonSchema: (options?: SchemaOptions) => renderSchema(type, options),
  });
};

/** What `derive<T>()` gives. */
export const typeValue = (type: Model, compiled: Compiled, settings?: Options): Model =>
  extend(type, { compiled, settings, adapt: addMethods });

/** A builder chain with the validators that were generated for it. */
export const precompiled = (type: Model, compiled: Compiled): Model =>
  Object.freeze({ __proto__: Object.getPrototypeOf(type), ...type, compiled });
