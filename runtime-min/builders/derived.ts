import { toResult } from "../errors/faults.js";
import { unwrap } from "../errors/thrown.js";
import { redact, reword } from "../errors/wording.js";
import { checkExplicit, keepExplicit } from "../interpret/explicit.js";
import { tableOf } from "../interpret/memo.js";
import { checkType, matches, runType } from "../interpret/runner.js";
import { settleLater } from "../interpret/user-functions.js";
import { deferred, mapChildren } from "../model/graph.js";
import type { Definition, Model } from "../model/node.js";
import type { Behavior, Compiled, Draft, Rule, Runnable, Type } from "../model/runnable.js";
import { type Outcome, typeBrand } from "../model/runnable.js";
import { isSecret, isWorded } from "../model/traits.js";
import type { Options, SchemaOptions } from "../public/types.js";
import { isProvider } from "../schema/providers.js";
import { publishNamed } from "../schema/references.js";
import { renderSchema } from "../schema/render.js";
import { isWithin } from "../values.js";
import { createType } from "./create.js";

// What only derived types need wraps their runners, and so stays out of the one that all types share.

const applyWording = (type: Draft): void => {
  const { run: inner, wording } = type;
  if (!isWorded(type)) return;
  type.run = (value, run, ...place) => {
    const before = run.errors.length;
    const output = inner(value, run, ...place);
    if (wording && run.errors.length > before) reword(run.errors, before, [], wording);
    if (isSecret(type)) redact(run.errors, before);
    return output;
  };
};

const dropPruned = (type: Draft): void => {
  const { run: inner, pruned, flags } = type;
  if (!pruned || !flags.optional) return;
  type.run = (value, ...rest) => inner(pruned.some((scope) => isWithin(value, scope)) ? undefined : value, ...rest);
};

const applyTags = (type: Draft): void => {
  dropPruned(type);
  checkExplicit(type);
  keepExplicit(type);
  applyWording(type);
};

/** The code for the kinds and the rules that a model uses. */
export interface Toolkit {
  readonly behaviors: Readonly<Record<string, Behavior>>;
  readonly rules: readonly Rule[];
}

/** The run-time type for the model of a derived type. `made` holds what has been made already, for each node and each definition. */
export const instantiate = (model: Model, toolkit: Toolkit, made: WeakMap<object, unknown>): Type => {
  const inner = (child: Model) => instantiate(child, toolkit, made);
  const once = <Value>(key: object, make: () => Value): Value => {
    if (!made.has(key)) made.set(key, make());
    return made.get(key) as Value;
  };
  const follow = (definition: Definition): Definition<Runnable> =>
    once(definition, () => deferred(definition.name, () => inner(definition.type), definition.shared));
  return once(model, () =>
    createType(
      { ...(model as Type), ...mapChildren(model, inner), behavior: toolkit.behaviors[model.kind] as Behavior },
      {
        definition: model.definition && follow(model.definition),
        derived: true,
        rules: toolkit.rules,
        publish: publishNamed,
        adapt: applyTags,
      },
    ),
  );
};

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

const ANY_VALUE: Behavior = { prepare: () => ({ accepts: () => true }), schema: () => ({}) };

/** Refinements look only at a result, so the generated validator can still make that result. */
const refined = (type: Type, given: unknown[]): Type => {
  const next: Type = Reflect.apply(Object.getPrototypeOf(type).refine, type, given);
  const { base = type.compiled, from = type.steps.length } = type.compiled?.unrefined ?? {};
  if (!base) return next;
  const { rules, wording, keywords } = next;
  const refinements = createType(
    { kind: "json", scope: "any", behavior: ANY_VALUE },
    { rules, wording, keywords, steps: next.steps.slice(from), adapt: applyWording },
  );
  const check: Compiled["check"] = (value, answers) => {
    // Waiting for a promise checks the value again, which must not call the type's own functions again.
    const passed = answers && tableOf<unknown, Outcome>(answers, base);
    const outcome = passed?.get(value) ?? base.check(value, answers);
    if (!outcome.ok) return outcome;
    passed?.set(value, outcome);
    return runType(refinements, outcome.value, {}, { answers });
  };
  return createType(next, { compiled: { check, is: (value) => matches(next, value), unrefined: { base, from } } });
};

const adaptValue = (type: Draft): void => {
  applyTags(type);
  applySettings(type);
  const { check = (value: unknown) => checkType(type, value), is = (value: unknown) => matches(type, value) } =
    type.compiled ?? {};
  const validate = (value: unknown) => toResult(check(value), type.locale);
  const validateAsync = (value: unknown) => settleLater((answers) => type[typeBrand](value, undefined, { answers }));
  Object.assign(type, {
    validate,
    validateAsync,
    parseAsync: (value: unknown) => validateAsync(value).then(unwrap),
    parse: (value: unknown) => unwrap(validate(value)),
    is,
    refine: (...given: unknown[]) => refined(type, given),
    toJsonSchema: (options?: SchemaOptions) => renderSchema(type, options),
  });
  if (!isProvider(type.settings?.target ?? "")) return;
  const [input, output] = (["input", "output"] as const).map((io) => () => renderSchema(type, { io }));
  Object.assign(type, { standardJson: () => ({ input, output }) });
};

/** Type values that share a named type then share its definition in a schema too. */
const instances = /* @__PURE__ */ new WeakMap<object, unknown>();

/** What `derive<T>()` gives. */
export const typeValue = (model: Model, toolkit: Toolkit, compiled?: Compiled, settings?: Options): Type =>
  createType(instantiate(model, toolkit, instances), { compiled, settings, adapt: adaptValue });

/** A builder's type with the validators that were generated for it. */
export const precompiled = (type: Type, compiled: Compiled): Type => createType(type, { compiled });
