import * as constraints from "./checks/constraints.js";
import { uniqueItems as uniqueness } from "./checks/unique-items.js";
import { demand } from "./errors.js";
import type { Check } from "./model.js";
import { asType, withCheck } from "./type.js";
import type { JxType } from "./types.js";

// These are functions and not chain methods, so that a bundle holds only the ones that it uses.

const onNumber = <Type>(name: string, given: Type, limit: number, make: (limit: number) => Check): Type => {
  const type = asType(given, `the first argument of ${name}()`);
  demand(type.measure === "imum", `${name}() does not apply to ${type.kind}`);
  demand(Number.isFinite(limit), `${name}() takes a finite number`);
  return withCheck(type, make(limit)) as Type;
};

/** A number type whose values are greater than `limit`: `exclusiveMinimum(num(), 0)`. */
export const exclusiveMinimum = <Type extends JxType>(type: Type, limit: number): Type =>
  onNumber("exclusiveMinimum", type, limit, constraints.exclusiveMinimum);

/** A number type whose values are less than `limit`. */
export const exclusiveMaximum = <Type extends JxType>(type: Type, limit: number): Type =>
  onNumber("exclusiveMaximum", type, limit, constraints.exclusiveMaximum);

/** A number type whose values are multiples of `step`, exactly as decimals: `multipleOf(num(), 0.01)`. */
export const multipleOf = <Type extends JxType>(type: Type, step: number): Type => {
  demand(step > 0, "multipleOf() takes a number above 0");
  return onNumber("multipleOf", type, step, constraints.multipleOf);
};

/** A list or tuple type in which no two items are equal as JSON: `uniqueItems(list(str()))`. */
export const uniqueItems = <Type extends JxType>(given: Type): Type => {
  const type = asType(given, "the argument of uniqueItems()");
  demand(type.kind === "list" || type.kind === "tuple", `uniqueItems() does not apply to ${type.kind}`);
  return withCheck(type, uniqueness()) as unknown as Type;
};
