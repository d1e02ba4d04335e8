import { formPlanOf } from "../../runtime-min/forms/plan.js";
import type { Model } from "../../runtime-min/model.js";
import { isInheritedName } from "../../runtime-min/values.js";
import { type Code, code, literal, property } from "./code.js";
import type { Scope } from "./scope.js";

/** The runtime follows a constant plan. Only the members of a flat object at the root are written out. */
export const writeCoercion = (scope: Scope, type: Model): Code => {
  const steps = formPlanOf(type);
  const plan = scope.constant("formPlan", literal(steps));
  const general = code`return coerceWith(${plan}, form);`;
  const { to, rest, optional, nullable, members = [] } = steps[0] ?? {};
  if (to !== "object" || rest || optional || nullable || members.some(([key]) => isInheritedName(key))) return general;
  const coercions = members.map(([key, index]) => {
    const [given, place] = [property(code`form`, key), property(code`output`, key)];
    return code`if ((value = coerceWith(${plan}, ${given}, ${index})) !== undefined) ${place} = value;
      else if (${key} in output) delete ${place};`;
  });
  return code`if (!isFlatForm(form)) ${general}
    const output = { ...form };
    let value;
    ${coercions}
    return output;`;
};
