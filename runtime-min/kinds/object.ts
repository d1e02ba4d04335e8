import { keyStep, nest, report } from "../errors.js";
import { UNKNOWN_KEY } from "../messages.js";
import { type Model, mayBeAbsent, type Projection } from "../model.js";
import { isOpenApi } from "../schema/project.js";
import { createType } from "../type.js";
import type { JsonSchema } from "../types.js";
import { type Fields, hasOwn, isInheritedName, isObject, isPlain, setOwn } from "../values.js";

export type Members = Readonly<Record<string, Model>>;

/** Whether an object with no properties at all could pass. A `Map` would then come back empty. */
export const requiresNothing = (shape: Members): boolean =>
  Object.values(shape).every((member) => mayBeAbsent(member) || member.flags.nullable || member.kind === "lazy");

/** Checks the declared members of an object, and copies them. */
export const membersBuilder = (shape: Members): NonNullable<Model["build"]> => {
  const members = Object.entries(shape).map(([key, { run, exact }]) => ({
    key,
    check: run,
    exact,
    ownOnly: isInheritedName(key),
  }));
  return (input: Fields, run) => {
    const { errors } = run;
    const output: Fields = {};
    for (let index = 0; index < members.length; index++) {
      const { key, check, exact, ownOnly } = members[index] as (typeof members)[number];
      const before = errors.length;
      if (before > run.maxErrors) break;
      const hidden = ownOnly && !hasOwn(input, key);
      const given = hidden ? undefined : input[key];
      const present = exact && given === undefined && !hidden && key in input;
      const value = check(given, run, present);
      if (errors.length > before) nest(errors, before, keyStep(key));
      else if (value === undefined && !present) continue;
      else if (ownOnly) setOwn(output, key, value);
      else output[key] = value;
    }
    return output;
  };
};

export const membersSchema = (shape: Members, projection: Projection): JsonSchema => {
  const members = Object.entries(shape).filter(([, { kind }]) => kind !== "absent");
  const required = members
    .filter(([, member]) => {
      const { flags } = member.kind === "lazy" && !mayBeAbsent(member) ? (member.definition?.type ?? member) : member;
      return flags.default === undefined ? !flags.optional : projection.output;
    })
    .map(([key]) => key);
  return {
    type: "object",
    properties: Object.fromEntries(members.map(([key, member]) => [key, member.publish(projection)])),
    // OpenAPI 3.0 forbids an empty list here.
    ...((required.length > 0 || !isOpenApi(projection)) && { required }),
    additionalProperties: false,
  };
};

export const objectType = (members: Members): Model => {
  const shape = Object.freeze({ ...members });
  const buildMembers = membersBuilder(shape);
  return createType({
    kind: "obj",
    shape,
    expected: "object",
    nests: true,
    accepts: requiresNothing(shape) ? isPlain : isObject,
    build: (input: Fields, run) => {
      const output = buildMembers(input, run);
      if (run.unknownKeys === "reject") {
        for (const key of Object.keys(input)) {
          if (run.errors.length > run.maxErrors) break;
          if (!hasOwn(shape, key)) report(run.errors, keyStep(key), UNKNOWN_KEY);
        }
      }
      return output;
    },
    schema: (projection) => membersSchema(shape, projection),
  });
};
