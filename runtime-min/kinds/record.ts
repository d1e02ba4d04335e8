import { blame, complain } from "../interpret.js";
import { UNKNOWN_KEY } from "../messages.js";
import type { Index, Model, Projection, Run } from "../model.js";
import { isOpenApi } from "../schema/project.js";
import { createType } from "../type.js";
import type { JsonSchema } from "../types.js";
import { keepDeclared } from "../unions/merge.js";
import { type Fields, hasOwn, isPlain, setOwn } from "../values.js";
import { type Members, objectType } from "./object.js";
import { isPlainlyValid, partOf } from "./part.js";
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
  const members = objectType(shape, true) as Required<Model>;
  const declared = Object.keys(shape);
  const signatures = indexes.map((index) => ({ ...index, anyKey: acceptsAnyKey(index) }));
  const sole = indexes.length === 1 && !open ? indexes[0] : undefined;

  const plain = sole && acceptsAnyKey(sole) && partOf(sole.value);

  const buildEntry = (input: Fields, key: string, run: Run, depth: number): unknown => {
    const given = input[key];
    if (plain && isPlainlyValid(plain, given)) return given;
    const before = run.errors.length;
    let known = false;
    let output: unknown;
    for (const { key: keyType, value, anyKey } of signatures) {
      if (!anyKey && attempt(keyType, key, run, depth) === FAILED) continue;
      if (run.errors.length > before) break;
      const next = value.run(given, run, depth, value.flags.optional ? undefined : input, key);
      output = known ? keepDeclared(output, next, given, run) : next;
      known = true;
    }
    if (known) return output;
    if (sole) sole.key.run(key, run, depth);
    else if (!open || run.unknownKeys === "reject") complain(run, UNKNOWN_KEY);
    return undefined;
  };

  return createType({
    kind: "record",
    shape: members.shape,
    indexes,
    open,
    expected: "object",
    accepts: isPlain,
    build: (input: Fields, run, depth) => {
      const { errors } = run;
      const output = members.build(input, run, depth) as Fields;
      for (const key of Object.keys(input)) {
        const before = errors.length;
        if (before > run.maxErrors) break;
        if (declared.length > 0 && hasOwn(shape, key)) continue;
        const value = buildEntry(input, key, run, depth + 1);
        if (errors.length > before) blame(run, before, key);
        else if (value !== undefined) setOwn(output, key, value);
      }
      return output;
    },
    schema: (projection) => ({
      ...(declared.length ? members.schema(projection) : { type: "object" }),
      ...indexesSchema(indexes, declared, projection),
    }),
  });
};
