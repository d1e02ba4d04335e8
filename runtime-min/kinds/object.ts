import { UNKNOWN_KEY } from "../errors/complaints.js";
import { isPlainlyValid, partOf } from "../interpret/part.js";
import { blame, complain, enter } from "../interpret/runner.js";
import type { Behavior } from "../model/runnable.js";
import { mayBeAbsent, requiresNothing } from "../model/traits.js";
import { isOpenApi } from "../schema/keywords.js";
import { type Fields, hasOwn, isInheritedName, isObject, isPlain } from "../values.js";

/** An object with named members. A record checks its other keys itself. */
export const objectBehavior: Behavior<"obj" | "record"> = {
  prepare: (type) => {
    const { shape, indexes } = type;
    const parts = Object.entries(shape).map(([key, member]) => ({ key, own: isInheritedName(key), ...partOf(member) }));
    return {
      accepts: requiresNothing(type) ? isPlain : isObject,
      build: (input: Fields, run, depth) => {
        let output: Fields = {};
        enter(run, depth);
        for (let index = 0; index < parts.length; index++) {
          const part = parts[index] as (typeof parts)[number];
          const { key, own } = part;
          let value = own && !hasOwn(input, key) ? undefined : input[key];
          if (!isPlainlyValid(part, value)) {
            const before = run.errors.length;
            value = part.run(value, run, depth + 1, input, key);
            if (blame(run, before, key)) break;
            if (value === undefined) continue;
          }
          // Assigning `__proto__` would set the prototype.
          if (own) output = { ...output, [key]: value };
          else output[key] = value;
        }
        if (run.unknownKeys === "reject" && !indexes) {
          for (const key of Object.keys(input)) {
            if (run.errors.length <= run.maxErrors && !hasOwn(shape, key)) complain(run, UNKNOWN_KEY, key);
          }
        }
        return output;
      },
    };
  },
  schema: ({ shape }, publication) => {
    const members = Object.entries(shape);
    const required = members.flatMap(([key, member]) => {
      const { flags } =
        (!mayBeAbsent(member) &&
          (member.kind === "lazy" ? member.definition.type : !publication.output && member.decode && member.input)) ||
        member;
      return (flags.default === undefined ? !flags.optional : publication.output) ? key : [];
    });
    return {
      type: "object",
      properties: Object.fromEntries(members.map(([key, member]) => [key, member.publish(publication)])),
      // OpenAPI 3.0 forbids an empty list here.
      ...((required.length || !isOpenApi(publication)) && { required }),
      additionalProperties: false,
    };
  },
};
