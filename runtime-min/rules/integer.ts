import { gotNumber } from "../errors/complaints.js";
import type { Rule } from "../model/runnable.js";

/** Whether a number has no fraction. */
export const isInteger = Number.isInteger;

/** `@integer` */
export const integerRule: Rule<number> = {
  name: "integer",
  on: "numbers",
  takes: "nothing",
  test: isInteger,
  expects: () => "an integer",
  detail: gotNumber,
  publish: (schema) => {
    schema.type = "integer";
  },
};
