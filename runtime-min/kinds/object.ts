import { blame, complain, enter } from "../interpret.js";
import { UNKNOWN_KEY } from "../messages.js";
import { type Model, mayBeAbsent } from "../model.js";
import { isOpenApi } from "../schema/project.js";
import { asType, createType } from "../type.js";
import { type Fields, hasOwn, isInheritedName, isObject, isPlain } from "../values.js";
import { isPlainlyValid, partOf } from "./part.js";

export type Members = Readonly<Record<string, Model>>;

/** Whether an object with no properties at all could pass. A `Map` would then come back empty. */
export const requiresNothing = (shape: Members): boolean =>
  Object.values(shape).every((member) => mayBeAbsent(member) || member.flags.nullable || member.kind === "lazy");

/** An object with these members. A record checks the other keys itself, and so is `open` to them. */
export const objectType = (shape: Members, open?: boolean): Model => {
  const members = Object.entries(shape).map(([key, member]) => ({
    key,
    member,
    own: isInheritedName(key),
    ...partOf(asType(member, `member "${key}"`)),
  }));

  return createType({
    kind: "obj",
    expected: "object",
    shape: Object.freeze(shape),
    accepts: requiresNothing(shape) ? isPlain : isObject,
    build: (input: Fields, run, depth) => {
      let output: Fields = {};
      enter(run, depth);
      for (let index = 0; index < members.length; index++) {
        const part = members[index] as (typeof members)[number];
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
      if (run.unknownKeys === "reject" && !open) {
        for (const key of Object.keys(input)) {
          if (run.errors.length <= run.maxErrors && !hasOwn(shape, key)) complain(run, UNKNOWN_KEY, key);
        }
      }
      return output;
    },
    schema: (projection) => {
      const required = members.flatMap(({ key, member }) => {
        const { flags } = member.decider?.(member) ?? member;
        return (flags.default === undefined ? !flags.optional : projection.output) ? key : [];
      });
      return {
        type: "object",
        properties: Object.fromEntries(members.map(({ key, member }) => [key, member.publish(projection)])),
        // OpenAPI 3.0 forbids an empty list here.
        ...((required.length || !isOpenApi(projection)) && { required }),
        additionalProperties: false,
      };
    },
  });
};
