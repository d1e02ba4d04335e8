import { coerceWith, isFlatForm } from "../../runtime-min/forms/coerce.js";
import { formPlanOf } from "../../runtime-min/forms/form-plan.js";
import type { Model } from "../../runtime-min/model/node.js";
import { isInheritedName } from "../../runtime-min/values.js";
import { type Code, code, literal, property } from "./core/code.js";
import type { Scope } from "./core/scope.js";

/** The runtime follows a constant plan. Only the members of a flat object at the root are written out. */
export const writeCoercion = (scope: Scope, type: Model): Code => {
  const steps = formPlanOf(scope.typeOf(type));
  const plan = scope.constant("formPlan", literal(steps));
  const general = code`return ${coerceWith}(${plan}, value);`;
  const { to, rest, optional, nullable, members = [] } = steps[0] ?? {};
  if (to !== "object" || rest || optional || nullable || members.some(([key]) => isInheritedName(key))) return general;
  const coercions = members.map(([key, index]) => {
    const [given, place] = [property(code`value`, key), property(code`output`, key)];
    return code`if ((read = ${coerceWith}(${plan}, ${given}, ${index})) !== undefined) ${place} = read;
      else if (${key} in output) delete ${place};`;
  });
  return code`if (!${isFlatForm}(value)) ${general}
    const output = { ...value };
    let read;
    ${coercions}
    return output;`;
};
