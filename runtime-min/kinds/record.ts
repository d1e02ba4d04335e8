import { UNKNOWN_KEY } from "../errors/complaints.js";
import { isPlainlyValid, partOf } from "../interpret/part.js";
import { blame, complain } from "../interpret/runner.js";
import type { Index } from "../model/node.js";
import type { Behavior, Checker, Publication, Run, Runnable, TypeOf } from "../model/runnable.js";
import { acceptsAnyKey } from "../model/traits.js";
import type { JsonSchema } from "../public/types.js";
import { isOpenApi } from "../schema/keywords.js";
import { keepDeclared } from "../unions/merge.js";
import { type Fields, hasOwn, isPlain, setOwn } from "../values.js";
import { objectBehavior } from "./object.js";
import { attempt, FAILED } from "./union.js";

type Indexes = readonly Index<Runnable>[];

/** Several signatures can only be told apart by patterns, which is what TypeScript's key types give. */
const patternsSchema = (indexes: Indexes, publication: Publication): JsonSchema => {
  const patterned = indexes.filter(({ key }) => !acceptsAnyKey(key));
  return {
    patternProperties: Object.fromEntries(
      patterned.map(({ key, value }) => [
        key.publish({ target: publication.target }).pattern,
        value.publish(publication),
      ]),
    ),
    additionalProperties: indexes.find(({ key }) => acceptsAnyKey(key))?.value.publish(publication) ?? false,
  };
};

const indexesSchema = (indexes: Indexes, declared: string[], publication: Publication): JsonSchema => {
  const [only] = indexes;
  if (!only) return { additionalProperties: false };
  if (indexes.length > 1) {
    return isOpenApi(publication)
      ? { additionalProperties: { anyOf: indexes.map(({ value }) => value.publish(publication)) } }
      : patternsSchema(indexes, publication);
  }
  const additionalProperties = only.value.publish(publication);
  if (acceptsAnyKey(only.key) || isOpenApi(publication)) return { additionalProperties };
  const names = only.key.publish(publication);
  const propertyNames = declared.length ? { anyOf: [{ enum: declared }, names] } : names;
  return { additionalProperties, propertyNames };
};

const prepareRecord = (type: TypeOf<"record">): Checker => {
  const { shape, indexes, open } = type;
  const members = objectBehavior.prepare(type);
  const hasMembers = Object.keys(shape).length > 0;
  const signatures = indexes.map((index) => ({ ...index, anyKey: acceptsAnyKey(index.key) }));
  const sole = indexes.length === 1 && !open ? signatures[0] : undefined;
  const plain = sole?.anyKey && partOf(sole.value);

  const buildEntry = (input: Fields, key: string, run: Run, depth: number): unknown => {
    const given = input[key];
    if (plain && isPlainlyValid(plain, given)) return given;
    const before = run.errors.length;
    run.keys[depth - 1] = key;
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

  const build = (input: Fields, run: Run, depth: number): Fields => {
    const { errors } = run;
    const output = members.build?.(input, run, depth) as Fields;
    for (const key of Object.keys(input)) {
      const before = errors.length;
      if (before > run.maxErrors) break;
      if (hasMembers && hasOwn(shape, key)) continue;
      const value = buildEntry(input, key, run, depth + 1);
      if (errors.length > before) blame(run, before, key);
      else if (value !== undefined) setOwn(output, key, value);
    }
    return output;
  };
  return { accepts: isPlain, build };
};

/** An object with index signatures, beside any named members. */
export const recordBehavior: Behavior<"record"> = {
  prepare: prepareRecord,
  schema: (type, publication) => {
    const declared = Object.keys(type.shape);
    return {
      ...(declared.length ? objectBehavior.schema(type, publication) : { type: "object" }),
      ...indexesSchema(type.indexes, declared, publication),
    };
  },
};
