import { gotNumber } from "../errors/complaints.js";
import type { Rule } from "../model/runnable.js";
import { tighten } from "../schema/keywords.js";
import { counted } from "./bounds.js";

/** Whether an object has at least so many keys. */
export const hasAtLeast = (object: object, limit: number): boolean => Object.keys(object).length >= limit;

/** Whether an object has at most so many keys. */
export const hasAtMost = (object: object, limit: number): boolean => Object.keys(object).length <= limit;

/** The end of a message that shows how many keys an object has. */
export const gotKeys = (object: object): string => gotNumber(Object.keys(object).length);

/** Keys are counted in the result, so one that is stripped counts for nothing. */
const keyBound = (name: string, sign: ">=" | "<=", test: typeof hasAtLeast): Rule<object, number> => ({
  name,
  on: "objects",
  takes: "count",
  phase: "after contents",
  test,
  expects: (limit) => counted(sign, limit, "property", "properties"),
  detail: gotKeys,
  publish: (schema, limit) => tighten(schema, name, limit),
});

/** `@minProperties n` */
export const minPropertiesRule = /* @__PURE__ */ keyBound("minProperties", ">=", hasAtLeast);
/** `@maxProperties n` */
export const maxPropertiesRule = /* @__PURE__ */ keyBound("maxProperties", "<=", hasAtMost);
