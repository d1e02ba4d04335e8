import { matches, precompiled, routeCalls } from "./calls.js";
import { unwrap } from "./errors.js";
import { checkExplicit, keepExplicit } from "./kinds/explicit.js";
import { anyType } from "./kinds/scalars.js";
import { type Annotations, type Compiled, type Draft, isWorded, type Model, typeBrand } from "./model.js";
import { redact, reword } from "./rewording.js";
import { publishNamed } from "./schema/references.js";
import { renderSchema } from "./schema/render.js";
import { createType } from "./type.js";
import type { Options, SchemaOptions } from "./types.js";
import { isWithin } from "./values.js";

const applyWording = (type: Draft): void => {
  const { run: inner, errorMessage } = type;
  if (!isWorded(type)) return;
  type.run = (value, run, ...place) => {
    const before = run.errors.length;
    const output = inner(value, run, ...place);
    if (run.errors.length === before) return output;
    if (errorMessage) reword(run.errors, before, errorMessage);
    else redact(run.errors, before);
    return output;
  };
};

/** A builder's default makes its key present in the inferred type. A tag leaves `T` as it is. */
const keepOptional = (type: Draft): void => {
  const { run: inner, flags } = type;
  if (!flags.optional || flags.default === undefined) return;
  type.run = (value, run, ...place) => (value === undefined && run.strict ? value : inner(value, run, ...place));
};

const dropPruned = (type: Draft): void => {
  const { run: inner, pruned, flags } = type;
  if (!pruned || !flags.optional) return;
  type.run = (value, ...rest) => inner(pruned.some((scope) => isWithin(value, scope)) ? undefined : value, ...rest);
};

const applyTags = (type: Draft): void => {
  dropPruned(type);
  keepOptional(type);
  checkExplicit(type);
  keepExplicit(type);
  applyWording(type);
};

/** A type as it was derived from TypeScript, with what its tags and its place add. */
export const annotate = (type: Model, annotations?: Annotations): Model =>
  createType(type, { derived: true, publish: publishNamed, adapt: applyTags, ...annotations });

/** The options of `derive` hold for its part of a value, inside a builder too. */
const applySettings = (type: Draft): void => {
  const { run: inner, settings } = type;
  if (settings?.unknownKeys !== "reject" && settings?.target !== "openai") return;
  type.run = (value, run, ...place) => {
    const { unknownKeys, target } = run;
    if (settings.unknownKeys === "reject") run.unknownKeys = "reject";
    if (!run.strict) run.target = settings.target ?? target;
    const output = inner(value, run, ...place);
    run.unknownKeys = unknownKeys;
    run.target = target;
    return output;
  };
};

/** Refinements look only at a result, so the generated validator can still make that result. */
const refined = (type: Model, rule: unknown[]): Model => {
  const next: Model = Reflect.apply(Object.getPrototypeOf(type).refine, type, rule);
  const base = type.compiled?.unrefined ?? type.compiled;
  if (!base || type.checks.some(({ last, keyword }) => last && keyword)) return next;
  const checks = next.checks.filter(({ last }) => last);
  const rules = annotate(anyType(), { checks, flags: { optional: true }, errorMessage: type.errorMessage });
  const validate = (value: unknown) => {
    const result = base.validate(value);
    return result.ok ? rules[typeBrand](result.value) : result;
  };
  return precompiled(next, { validate, is: (value) => matches(next, value), unrefined: base }, addMethods);
};

const addMethods = (type: Draft): void => {
  routeCalls(type);
  const validate = type.compiled?.validate ?? ((value: unknown) => type[typeBrand](value));
  Object.assign(type, {
    validate,
    parse: (value: unknown) => unwrap(validate(value)),
    is: type.compiled?.is ?? ((value: unknown) => matches(type, value)),
    refine: (...rule: unknown[]) => refined(type, rule),
    toJsonSchema: (options?: SchemaOptions) => renderSchema(type, options),
  });
};

const adaptValue = (type: Draft): void => {
  applyTags(type);
  applySettings(type);
  addMethods(type);
};

/** What `derive<T>()` gives. */
export const typeValue = (type: Model, compiled: Compiled, settings?: Options): Model =>
  precompiled(createType(type, { settings, adapt: adaptValue }), compiled, addMethods);
