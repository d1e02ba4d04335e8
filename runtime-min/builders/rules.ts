import { demand } from "../errors/thrown.js";
import type { Step } from "../model/node.js";
import type { Rule, Type } from "../model/runnable.js";
import { isList, isNumeric } from "../model/traits.js";
import type { JxType } from "../public/types.js";
import { exclusiveMaximumRule, exclusiveMinimumRule } from "../rules/bounds.js";
import { multipleOfRule } from "../rules/multiple-of.js";
import { uniqueItemsRule } from "../rules/unique-items.js";
import { asType, withRule } from "./create.js";

// These are functions and not chain methods, so that a bundle holds only the ones that it uses.
// Each takes the user's own message last.

const constrained = <Given>(
  given: Given,
  fits: (type: Type) => boolean,
  rule: Rule,
  step: Omit<Step, "rule">,
): Given => {
  const type = asType(given, `the first argument of ${rule.name}()`);
  demand(fits(type), `${rule.name}() does not apply to ${type.kind}`);
  demand(rule.takes === "nothing" || Number.isFinite(step.value), `${rule.name}() takes a finite number`);
  return withRule(type, rule, step) as Given;
};

/** A number type whose values are greater than `limit`: `exclusiveMinimum(num(), 0)`. */
export const exclusiveMinimum = <Given extends JxType>(type: Given, limit: number, message?: string): Given =>
  constrained(type, isNumeric, exclusiveMinimumRule, { value: limit, message });

/** A number type whose values are less than `limit`. */
export const exclusiveMaximum = <Given extends JxType>(type: Given, limit: number, message?: string): Given =>
  constrained(type, isNumeric, exclusiveMaximumRule, { value: limit, message });

/** A number type whose values are multiples of `step`, exactly as decimals: `multipleOf(num(), 0.01)`. */
export const multipleOf = <Given extends JxType>(type: Given, step: number, message?: string): Given => {
  demand(step > 0, "multipleOf() takes a number above 0");
  return constrained(type, isNumeric, multipleOfRule, { value: step, message });
};

/** A list or tuple type in which no two items are equal as JSON: `uniqueItems(list(str()))`. */
export const uniqueItems = <Given extends JxType>(type: Given, message?: string): Given =>
  constrained(type, isList, uniqueItemsRule, { message });
