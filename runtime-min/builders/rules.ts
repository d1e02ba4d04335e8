import { demand } from "../errors/thrown.js";
import type { Step, UserFunction } from "../model/node.js";
import type { Rule, Subject, Type } from "../model/runnable.js";
import { isList, isNumeric } from "../model/traits.js";
import type { Answer, Infer, JxType } from "../public/types.js";
import { exclusiveMaximumRule, exclusiveMinimumRule } from "../rules/bounds.js";
import { acceptRule, maxSizeRule } from "../rules/files.js";
import { multipleOfRule } from "../rules/multiple-of.js";
import { maxPropertiesRule, minPropertiesRule } from "../rules/properties.js";
import { refineMembersRule } from "../rules/refine.js";
import { lowercaseRule, trimRule, uppercaseRule } from "../rules/text-changes.js";
import { uniqueItemsRule } from "../rules/unique-items.js";
import { hasOwn } from "../values.js";
import { coercing } from "./coercing.js";
import { asType, withRule } from "./create.js";

// These are functions and not chain methods, so that a bundle holds only the ones that it uses.
// A rule that can fail takes the user's own message last.

const FITS: Readonly<Partial<Record<Subject, (type: Type) => unknown>>> = {
  strings: ({ kind, values }) => kind === "str" || values?.every((value) => typeof value === "string"),
  numbers: isNumeric,
  arrays: isList,
  objects: ({ shape }) => shape,
  files: ({ kind }) => kind === "file" || kind === "blob",
};

const constrained = <Given>(given: Given, rule: Rule, value?: Step["value"], message?: string): Given => {
  const { name, on, takes } = rule;
  const type = asType(given, `the first argument of ${name}()`);
  demand(on && FITS[on]?.(type), `${name}() does not apply to ${type.kind}`);
  if (takes === "file types")
    demand(value && typeof value === "string", `${name}() takes a list such as "image/*, .pdf"`);
  else demand(takes === "nothing" || Number.isFinite(value), `${name}() takes a finite number`);
  return withRule(type, rule, { value, message }) as Given;
};

/** A number type whose values are greater than `limit`: `exclusiveMinimum(num(), 0)`. */
export const exclusiveMinimum = <Given extends JxType>(type: Given, limit: number, message?: string): Given =>
  constrained(type, exclusiveMinimumRule, limit, message);

/** A number type whose values are less than `limit`. */
export const exclusiveMaximum = <Given extends JxType>(type: Given, limit: number, message?: string): Given =>
  constrained(type, exclusiveMaximumRule, limit, message);

/** A number type whose values are multiples of `step`, exactly as decimals: `multipleOf(num(), 0.01)`. */
export const multipleOf = <Given extends JxType>(type: Given, step: number, message?: string): Given => {
  demand(step > 0, "multipleOf() takes a number above 0");
  return constrained(type, multipleOfRule, step, message);
};

/** A list or tuple type in which no two items are equal as JSON: `uniqueItems(list(str()))`. */
export const uniqueItems = <Given extends JxType>(type: Given, message?: string): Given =>
  constrained(type, uniqueItemsRule, undefined, message);

/** An object type whose results have at least so many keys. */
export const minProperties = <Given extends JxType>(type: Given, limit: number, message?: string): Given =>
  constrained(type, minPropertiesRule, limit, message);

/** An object type whose results have at most so many keys. */
export const maxProperties = <Given extends JxType>(type: Given, limit: number, message?: string): Given =>
  constrained(type, maxPropertiesRule, limit, message);

/** A file type whose values have at most so many bytes. */
export const maxSize = <Given extends JxType>(type: Given, bytes: number, message?: string): Given =>
  constrained(type, maxSizeRule, bytes, message);

/** A file type whose values fit a list of media types and extensions: `accept(file(), "image/*, .pdf")`. */
export const accept = <Given extends JxType>(type: Given, list: string, message?: string): Given =>
  constrained(type, acceptRule, list, message);

/** A string type whose values lose the white space at their ends, before they are checked. */
export const trim = <Given extends JxType>(type: Given): Given => constrained(type, trimRule);

/** A string type whose values are put in lower case, before they are checked. */
export const lowercase = <Given extends JxType>(type: Given): Given => constrained(type, lowercaseRule);

/** A string type whose values are put in upper case, before they are checked. */
export const uppercase = <Given extends JxType>(type: Given): Given => constrained(type, uppercaseRule);

/** An object type with a rule across some members. It runs as soon as those have passed, whatever else is wrong. */
export const refineMembers = <Given extends JxType, const Name extends keyof NonNullable<Infer<Given>> & string>(
  given: Given,
  names: readonly Name[],
  test: (members: Pick<NonNullable<Infer<Given>>, Name>) => Answer | PromiseLike<Answer>,
): Given => {
  const type = asType(given, "the first argument of refineMembers()");
  demand(type.kind === "obj", `refineMembers() does not apply to ${type.kind}`);
  for (const name of names) demand(hasOwn(type.shape, name), `refineMembers() names "${name}", which is no member`);
  demand(typeof test === "function", "refineMembers() takes a function");
  return withRule(type, refineMembersRule, { call: test as UserFunction, needs: [...names] }) as unknown as Given;
};

/** A type that first reads its value as `coerceForm` does. Under `"text"`, an absent boolean or list stays absent. */
export const coerced = <Given extends JxType>(type: Given, mode: "form" | "text"): Given => {
  demand(mode === "form" || mode === "text", 'coerced() takes "form" or "text"');
  return coercing(asType(type, "the first argument of coerced()"), mode) as unknown as Given;
};
