import { coerceWith } from "../forms/coerce.js";
import { formPlanOf } from "../forms/form-plan.js";
import { isResult } from "../interpret/runner.js";
import type { Compiled, Draft, Type } from "../model/runnable.js";
import { createType } from "./create.js";

const applyCoercion = (type: Draft): void => {
  const { run: inner } = type;
  type.run = (value, run, depth, _, key) =>
    inner(isResult(run) ? value : coerceWith(formPlanOf(type, type.coerce), value), run, depth, undefined, key);
};

/** A type that first reads its value as the inputs of a form. `compiled` must do the same. */
export const coercing = (type: Type, coerce: Type["coerce"], compiled?: Compiled): Type => {
  const adapt = (draft: Draft): void => {
    type.adapt?.(draft);
    applyCoercion(draft);
  };
  return createType(type, { coerce, compiled, adapt });
};

/** A type value with the coercion that its options ask for, and that its generated validators have already. */
export const coercingValue = (type: Type): Type => coercing(type, type.settings?.coerce, type.compiled);
