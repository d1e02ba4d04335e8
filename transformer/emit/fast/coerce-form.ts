import { formPlanOf } from "../../../runtime-min/forms/form-plan.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { isInheritedName } from "../../../runtime-min/values.js";
import { type Code, code, property } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import { fieldReading, generalReading, isReadInParts, partsOfStep, type StepPlace } from "./form.js";

const writeContainer = (scope: Scope, place: StepPlace, above: readonly number[]): Code => {
  const { members, item } = partsOfStep(place);
  const inner = (index: number) => readingOf(scope, { ...place, index }, code`given`, [...above, place.index]);
  const general = code`if (!${isReadInParts(scope, place, code`value`)}) return ${generalReading(scope, place, code`value`)};`;
  if (item !== undefined) return code`${general}\nreturn value.map((given) => ${inner(item)});`;
  const readings = [...(members ?? [])].map(([key, index]) => {
    const member = property(code`output`, key);
    return code`given = ${property(code`value`, key)};
      if ((given = ${inner(index)}) !== undefined) ${member} = given;
      else if (${key} in output) delete ${member};`;
  });
  return code`${general}\nconst output = { ...value };\nlet given;\n${readings}\nreturn output;`;
};

/** `above` holds the steps that lead here. One that leads to itself is left to the runtime, which minds cycles and depth. */
const readingOf = (scope: Scope, place: StepPlace, value: Code, above: readonly number[]): Code => {
  const { members, item } = partsOfStep(place);
  const hasParts = members ? ![...members.keys()].some(isInheritedName) : item !== undefined;
  if (!hasParts || above.includes(place.index)) return fieldReading(scope, place, value);
  const name = scope.declare(
    `coerce ${scope.idOf(place.plan)} ${place.index}`,
    "coerceParts",
    (own) => code`function ${own}(value) {\n${writeContainer(scope, place, above)}\n}`,
  );
  return code`${name}(${value})`;
};

/** What `coerceForm` gives for the `value` of a function. */
export const coercionOf = (scope: Scope, type: Model): Code =>
  readingOf(scope, { plan: formPlanOf(scope.typeOf(type)), index: 0 }, code`value`, []);
