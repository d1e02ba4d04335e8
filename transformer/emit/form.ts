import { formPlanOf } from "../../runtime-min/forms/plan.js";
import type { Model } from "../../runtime-min/model.js";
import { isInheritedName } from "../../runtime-min/values.js";
import { type Code, code, literal, property } from "./code.js";
import type { Scope } from "./scope.js";

/** The runtime follows a constant plan. Only the members of a plain object at the root are written out. */
export const writeCoercion = (scope: Scope, type: Model): Code => {
  const steps = formPlanOf(type);
  const plan = scope.constant("formPlan", literal(steps));
  const general = code`return coerceWith(${plan}, form);`;
  const { to, rest, members = [] } = steps[0] ?? {};
  if (to !== "object" || rest !== undefined || members.some(([key]) => isInheritedName(key))) return general;
  const coercions = members.map(([key, index]) => {
    const [given, place] = [property(code`form`, key), property(code`output`, key)];
    return code`if ((value = ${steps[index]?.to === "text" ? given : code`coerceMember(${plan}, ${index}, ${given})`}) !== undefined) ${place} = value;`;
  });
  return code`if (!isPlain(form) || isEntries(form)) ${general}
    const output = { ...form };
    let value;
    ${coercions}
    return output;`;
};
