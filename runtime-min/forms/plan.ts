import { perType, targetOf } from "../graph.js";
import { acceptsNull } from "../kinds/lazy.js";
import { type Model, mayBeAbsent } from "../model.js";
import type { Literal } from "../types.js";
import { planUnion, type UnionPlan } from "../unions/plan.js";

/** How to read one field. Numbers are indexes of other steps, so that a plan is plain data. */
export interface FormStep {
  readonly to: "text" | "number" | "boolean" | "date" | "list" | "object" | "tagged" | "either";
  /** The field may be left out, so a blank input counts as absent. */
  readonly optional?: boolean;
  readonly nullable?: boolean;
  /** Only these values are meant. */
  readonly values?: readonly Literal[];
  readonly members?: readonly (readonly [key: string, step: number])[];
  /** A tuple's first and last items. */
  readonly head?: readonly number[];
  readonly tail?: readonly number[];
  /** A list's items, or a record's values. */
  readonly rest?: number;
  readonly key?: string;
  /** The alternatives: by the text of their tag, or in order. */
  readonly branches?: readonly (readonly [tag: string, step: number])[];
}

/** The steps for a type, its own first. */
export type FormPlan = readonly FormStep[];

const literalStep = (values: readonly Literal[]): FormStep => {
  if (values.some((value) => typeof value === "number")) return { to: "number", values };
  return values.some((value) => typeof value === "boolean") ? { to: "boolean" } : { to: "text", values };
};

const planForm = (root: Model): FormPlan => {
  const steps: FormStep[] = [];
  const indexes = new Map<Model, number>();

  const unionStep = (plan: UnionPlan): FormStep => {
    if (plan.form === "single") return kindStep(plan.type);
    if (plan.form === "trial") {
      return { to: "either", branches: plan.members.map(({ type }) => ["", indexOf(type)]) };
    }
    const branches = [...plan.branches].map(([tag, branch]) => [`${tag}`, steps.push(unionStep(branch)) - 1] as const);
    return { to: "tagged", key: plan.key, branches };
  };

  const kindStep = (reference: Model): FormStep => {
    const { kind, measure, values, shape, item, head, tail, members, indexes: signatures } = targetOf(reference);
    if (measure === "imum") return { to: "number" };
    if (kind === "bool" || kind === "date") return { to: kind === "bool" ? "boolean" : "date" };
    if (values) return literalStep(values);
    if (members) return unionStep(planUnion(members));
    if (shape) {
      const fields = Object.entries(shape).map(([key, member]) => [key, indexOf(member)] as const);
      return { to: "object", members: fields, rest: signatures?.[0] && indexOf(signatures[0].value) };
    }
    if (kind !== "list" && kind !== "tuple") return { to: "text" };
    return { to: "list", head: head?.map(indexOf), tail: tail?.map(indexOf), rest: item && indexOf(item) };
  };

  const indexOf = (type: Model): number => {
    let index = indexes.get(type);
    if (index === undefined) {
      index = steps.push({ to: "text" }) - 1;
      indexes.set(type, index);
      steps[index] = {
        ...kindStep(type),
        ...((mayBeAbsent(type) || mayBeAbsent(targetOf(type))) && { optional: true }),
        ...(type.kind !== "json" && acceptsNull(type) && { nullable: true }),
      };
    }
    return index;
  };

  indexOf(root);
  return steps;
};

export const formPlanOf = /* @__PURE__ */ perType(planForm);
