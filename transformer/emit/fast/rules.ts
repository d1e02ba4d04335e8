import type { Step } from "../../../runtime-min/model/node.js";
import { isMultipleOfUnits, unitsOf } from "../../../runtime-min/rules/multiple-of.js";
import { ruleOf } from "../../toolkit.js";
import { type Code, code } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import { patternTest } from "./pattern.js";

/** Code that gives the verdict of a rule's `test` sooner, for the rules that have such. */
export const fasterTest = (scope: Scope, step: Step, value: Code): Code | undefined => {
  const { sign, on } = ruleOf(step);
  const limit = step.value as number;
  if (sign) {
    const size = on === "numbers" ? value : code`${value}.length`;
    return {
      ">=": code`${size} >= ${limit}`,
      "<=": code`${size} <= ${limit}`,
      ">": code`${size} > ${limit}`,
      "<": code`${size} < ${limit}`,
    }[sign];
  }
  if (step.rule === "pattern") return patternTest(scope, step.value as string, value);
  const units = step.rule === "multipleOf" ? unitsOf(limit) : undefined;
  return units && code`${isMultipleOfUnits}(${value}, ${units[0]}, ${units[1]})`;
};
