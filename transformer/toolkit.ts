import { isRuleFor, isType } from "../runtime-min/builders/create.js";
import { instantiate } from "../runtime-min/builders/derived.js";
import { type Codec, codecBehavior } from "../runtime-min/codecs/codec.js";
import { CODECS } from "../runtime-min/codecs/table.js";
import * as kinds from "../runtime-min/kinds/index.js";
import type { CodecKind, Model, Step } from "../runtime-min/model/node.js";
import type { Behavior, Rule, Type } from "../runtime-min/model/runnable.js";
import { RULES } from "../runtime-min/rules/table.js";

// The transformer works on bare models, and finds their code here by name.

/** The behaviour of each kind that is not a codec. */
export const BEHAVIORS: Readonly<Record<Exclude<Model["kind"], CodecKind>, Behavior>> = {
  str: kinds.stringBehavior,
  int: kinds.intBehavior,
  num: kinds.numberBehavior,
  money: kinds.moneyBehavior,
  bool: kinds.booleanBehavior,
  absent: kinds.absentBehavior,
  enum: kinds.choiceBehavior,
  literal: kinds.choiceBehavior,
  json: kinds.uncheckedBehavior,
  list: kinds.listBehavior,
  tuple: kinds.tupleBehavior,
  obj: kinds.objectBehavior,
  record: kinds.recordBehavior,
  union: kinds.unionBehavior,
  lazy: kinds.lazyBehavior,
  transform: kinds.transformBehavior,
};

const behaviors = { ...BEHAVIORS, ...Object.fromEntries(CODECS.map((codec) => [codec.kind, codecBehavior(codec)])) };

/** The rule that a step names. */
export const ruleOf = (step: Step): Rule => RULES.find((rule) => isRuleFor(step, rule)) as Rule;

/** The codec for a type, if it has one. */
export const codecOf = ({ kind }: Model): Codec | undefined => CODECS.find((codec) => codec.kind === kind);

/** The run-time type for a model. Only models that are complete may share what has been `made`. */
export const toType = (model: Model, made = new WeakMap<object, unknown>()): Type =>
  isType(model) ? model : instantiate(model, { behaviors, rules: RULES }, made);
