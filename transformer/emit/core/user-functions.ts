import { answerOf, answerOnce } from "../../../runtime-min/interpret/user-functions.js";
import type { Callee, FunctionReference } from "../../../runtime-min/model/node.js";
import { type Code, code, literal, property } from "./code.js";
import type { Scope } from "./scope.js";
import { placeOf, type Slot, type Walk } from "./walk.js";

/** A function that calls one of the user's. It looks that up each time, as a circle of imports may define it late. */
export const calleeCode = (scope: Scope, callee: Callee): Code => {
  const { place, from, path, isClass } = callee as FunctionReference;
  const [first = "", ...rest] = path;
  const start =
    place === "this file"
      ? scope.link({ local: first })
      : property(place === "global" ? code`globalThis` : scope.link({ from }), first);
  const target = rest.reduce(property, start);
  const body = isClass ? code`value instanceof ${target}` : code`${target}(value)`;
  return scope.declare(
    `${body}`,
    `call ${path.join(" ")}`,
    (name) => code`function ${name}(value) {\nreturn ${body};\n}`,
  );
};

/** What a function of the user's says of `given`, which stands at a slot. `owner` is as `answerOnce` takes it. */
export const answerCode = ({ scope, settings }: Walk, callee: Callee, slot: Slot, given: Code, owner?: string): Code =>
  settings.keepsAnswers
    ? code`${answerOnce}(${calleeCode(scope, callee)}, ${given}, ${placeOf(slot)}, ${literal(owner)})`
    : code`${answerOf}(${calleeCode(scope, callee)}, ${given})`;
