import { keyStep, nest, report } from "../errors.js";
import { UNKNOWN_KEY } from "../messages.js";
import type { Index, Model, Projection, Run } from "../model.js";
import { isOpenApi } from "../schema/project.js";
import { createType } from "../type.js";
import type { JsonSchema } from "../types.js";
import { keepDeclared } from "../unions/merge.js";
import { type Fields, hasOwn, isPlain, setOwn } from "../values.js";
import { type Members, membersBuilder, membersSchema } from "./object.js";
import { attempt, FAILED } from "./union.js";

export const acceptsAnyKey = ({ key }: Index): boolean =>
  key.kind === "str" && key.checks.length === 0 && Object.keys(key.flags).length === 0;

/** Several signatures can only be told apart by patterns, which is what TypeScript's key types give. */
const patternsSchema = (indexes: readonly Index[], projection: Projection): JsonSchema => {
  const patterned = indexes.filter((index) => !acceptsAnyKey(index));
  return {
    patternProperties: Object.fromEntries(
      patterned.map(({ key, value }) => [
        key.publish({ target: projection.target }).pattern,
        value.publish(projection),
      ]),
    ),
    additionalProperties: indexes.find(acceptsAnyKey)?.value.publish(projection) ?? false,
  };
};

const indexesSchema = (indexes: readonly Index[], declared: string[], projection: Projection): JsonSchema => {
  const [only] = indexes;
  if (!only) return { additionalProperties: false };
  if (indexes.length > 1) {
    return isOpenApi(projection)
      ? { additionalProperties: { anyOf: indexes.map(({ value }) => value.publish(projection)) } }
      : patternsSchema(indexes, projection);
  }
  const additionalProperties = only.value.publish(projection);
  if (acceptsAnyKey(only) || isOpenApi(projection)) return { additionalProperties };
  const names = only.key.publish(projection);
  const propertyNames = declared.length ? { anyOf: [{ enum: declared }, names] } : names;
  return { additionalProperties, propertyNames };
};

/** An object with index signatures, beside the members in `shape`. */
export const recordType = (indexes: readonly Index[], shape: Members = {}, open = false): Model => {
  const buildMembers = membersBuilder(shape);
  const declared = Object.keys(shape);
  const signatures = indexes.map((index) => ({ ...index, anyKey: acceptsAnyKey(index) }));
  const sole = indexes.length === 1 && !open ? indexes[0] : undefined;

  const buildEntry = (input: Fields, key: string, run: Run): unknown => {
    const given = input[key];
    const before = run.errors.length;
    let known = false;
    let output: unknown;
    for (const { key: keyType, value, anyKey } of signatures) {
      if (!anyKey && attempt(keyType, key, run) === FAILED) continue;
      if (run.errors.length > before) break;
      const next = value.run(given, run, value.exact && !value.flags.optional);
      output = known ? keepDeclared(output, next, given, run.memo) : next;
      known = true;
    }
    if (known) return output;
    if (sole) sole.key.run(key, run);
    else if (!open || run.unknownKeys === "reject") report(run.errors, "", UNKNOWN_KEY);
    return undefined;
  };

  return createType({
    kind: "record",
    shape: Object.freeze({ ...shape }),
    indexes,
    open,
    expected: "object",
    nests: true,
    accepts: isPlain,
    build: (input: Fields, run) => {
      const { errors } = run;
      const output = buildMembers(input, run) as Fields;
      for (const key of Object.keys(input)) {
        const before = errors.length;
        if (before > run.maxErrors) break;
        if (declared.length > 0 && hasOwn(shape, key)) continue;
        const value = buildEntry(input, key, run);
        if (errors.length > before) nest(errors, before, keyStep(key));
        else if (value !== undefined) setOwn(output, key, value);
      }
      return output;
    },
    schema: (projection) => ({
      ...(declared.length ? membersSchema(shape, projection) : { type: "object" }),
      ...indexesSchema(indexes, declared, projection),
    }),
  });
};
