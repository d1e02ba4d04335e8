import { oneOf, refusal, unwritable } from "../errors/complaints.js";
import { complain } from "../interpret/runner.js";
import type { Behavior, Checker, Publication } from "../model/runnable.js";
import type { JsonSchema, Literal } from "../public/types.js";
import { boundsNamed } from "../rules/bounds.js";
import { isOpenApi, nullSchema, orNull } from "../schema/keywords.js";
import { isWithin, isWritable } from "../values.js";

const scalar = (accepts: Checker["accepts"], schema: JsonSchema, bounds?: Behavior["bounds"]): Behavior => ({
  prepare: () => ({ accepts }),
  schema: () => ({ ...schema }),
  bounds,
});

const NUMBER_BOUNDS = /* @__PURE__ */ boundsNamed("minimum", "maximum");

/** A string. */
export const stringBehavior = /* @__PURE__ */ scalar(
  (value) => typeof value === "string",
  { type: "string" },
  /* @__PURE__ */ boundsNamed("minLength", "maxLength"),
);

/** A finite number. */
export const numberBehavior = /* @__PURE__ */ scalar(
  (value) => Number.isFinite(value),
  { type: "number" },
  NUMBER_BOUNDS,
);

/** A whole number. */
export const intBehavior = /* @__PURE__ */ scalar(
  (value) => Number.isInteger(value),
  { type: "integer" },
  NUMBER_BOUNDS,
);

/** An amount in minor units. */
export const moneyBehavior = /* @__PURE__ */ scalar(
  (value) => Number.isInteger(value),
  { type: "integer", format: "money-minor-units" },
  NUMBER_BOUNDS,
);

/** `true` or `false`. */
export const booleanBehavior = /* @__PURE__ */ scalar((value) => typeof value === "boolean", { type: "boolean" });

/** A key that must not be there: `key?: never`. */
export const absentBehavior: Behavior = {
  prepare: () => ({ accepts: () => false }),
  schema: () => ({ not: {} }),
  orNull,
};

/** A value that is passed through as it is, if it is within a scope. */
export const uncheckedBehavior: Behavior<"json"> = {
  prepare: ({ scope }) => ({
    accepts: (value) => (scope === "any" ? value !== undefined : isWithin(value, scope)),
    build: (value, run) => (!run.writes || isWritable(value) ? value : complain(run, unwritable(value))),
  }),
  schema: ({ scope }, publication) => {
    if (scope === "any") return {};
    if (scope === "object") return { anyOf: [{ type: "object" }, { type: "array", items: {} }] };
    if (scope === "string" || scope === "number") return { type: scope as "string" };
    return { not: scope === "notNull" ? nullSchema(publication) : {} };
  },
  orNull,
  onUndefined: ({ scope }) => (scope === "any" ? false : undefined),
};

const literalSchema = (value: Literal, publication: Publication): JsonSchema => {
  if (value === null) return nullSchema(publication);
  if (typeof value === "string") return { type: "string", enum: [value] };
  return isOpenApi(publication) ? { type: typeof value as "number" | "boolean", enum: [value] } : { const: value };
};

/** One of some listed values. */
export const choiceBehavior: Behavior<"enum" | "literal"> = {
  prepare: ({ values }) => {
    const known = new Set<unknown>(values);
    const complaint = oneOf("enum", values);
    return {
      known,
      accepts: (value) => known.has(value),
      refuse: (value) => refusal(value, complaint),
    };
  },
  schema: ({ kind, values, derived }, publication) => {
    if (kind === "literal") return literalSchema(values[0] as Literal, publication);
    // A builder's enum says its `type` only where `nullable` needs one.
    const isText = (derived || isOpenApi(publication)) && values.every((value) => typeof value === "string");
    return { ...(isText && { type: "string" }), enum: [...values] };
  },
  orNull,
  onUndefined: ({ values }) => oneOf("enum", values),
};
