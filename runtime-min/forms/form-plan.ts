import { takes } from "../interpret/runner.js";
import { perType, placeIn, targetOf } from "../model/graph.js";
import type { Type } from "../model/runnable.js";
import { acceptsNull, isNull, isNumeric } from "../model/traits.js";
import type { Literal } from "../public/types.js";

/** How to read one field. Numbers are indexes of other steps, so that a plan is plain data. */
export interface FormStep {
  readonly to: "text" | "number" | "boolean" | "date" | "literal" | "any" | "list" | "object" | "union";
  readonly optional?: boolean;
  readonly hasDefault?: boolean;
  /** `"implied"` for a builder, which itself gives null for a missing value. */
  readonly nullable?: "implied" | "explicit";
  /** Nothing is made up for it when it was not sent. */
  readonly staysAbsent?: boolean;
  /** An empty text is a valid value. */
  readonly takesBlank?: boolean;
  readonly values?: readonly Literal[];
  readonly members?: readonly (readonly [key: string, step: number])[];
  /** A tuple's first and last items. */
  readonly head?: readonly number[];
  readonly tail?: readonly number[];
  /** A list's items, a record's values, or a union's members. */
  readonly rest?: readonly number[];
}

/** The steps for a type, its own first. */
export type FormPlan = readonly FormStep[];

/** The type that says what a form should send for another. */
const sentAs = (type: Type): Type => {
  const target = targetOf(type);
  return target.input ? sentAs(target.input) : target;
};

const takesBlank = (type: Type): boolean => (type.kind === "str" || !!type.values) && takes(type, "");

/** The members of a union that are neither unions nor null. */
export const alternativesOf = (type: Type, seen = new Set<Type>()): Type[] => {
  const target = sentAs(type);
  if (seen.has(target) || isNull(target)) return [];
  seen.add(target);
  return target.members?.flatMap((member) => alternativesOf(member, seen)) ?? [target];
};

const planForm = (root: Type, mode: Type["coerce"]): FormPlan => {
  const indexes = new Map([[root, 0]]);
  const indexOf = (type: Type): number => placeIn(indexes, type);

  const kindStep = (type: Type): FormStep => {
    const { kind, values, shape, item, head, tail, members, indexes: signatures } = type;
    if (isNumeric(type)) return { to: "number" };
    if (kind === "bool" || kind === "date") return { to: kind === "bool" ? "boolean" : "date" };
    if (values) return { to: "literal", values };
    if (members) return { to: "union", rest: alternativesOf(type).map(indexOf) };
    if (shape) {
      const fields = Object.entries(shape).map(([key, member]) => [key, indexOf(member)] as const);
      return { to: "object", members: fields, rest: signatures?.map(({ value }) => indexOf(value)) };
    }
    if (kind !== "list" && kind !== "tuple")
      return { to: kind === "str" || type.wire?.includes("string") ? "text" : "any" };
    return { to: "list", head: head?.map(indexOf), tail: tail?.map(indexOf), rest: item && [indexOf(item)] };
  };

  const steps: FormStep[] = [];
  // The map grows while it is read, as one step refers to the next.
  for (const type of indexes.keys()) {
    const target = sentAs(type);
    const flags = { ...target.flags, ...type.flags };
    steps.push({
      ...kindStep(target),
      ...(mode === "text" && { staysAbsent: true }),
      ...(flags.optional && { optional: true }),
      ...(flags.default !== undefined && { hasDefault: true }),
      ...(target.kind !== "json" &&
        (flags.nullable || acceptsNull(target)) && { nullable: flags.nullable ? "implied" : "explicit" }),
      ...(alternativesOf(type).some(takesBlank) && { takesBlank: true }),
    });
  }
  return steps;
};

const formPlans = /* @__PURE__ */ perType((): Partial<Record<string, FormPlan>> => ({}));

/** How to read a form as a type means it. */
export const formPlanOf = (type: Type, mode: Type["coerce"] = "form"): FormPlan =>
  (formPlans(type)[mode] ??= planForm(type, mode));
