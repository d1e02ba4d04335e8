import { demand } from "../errors.js";
import type { Model, Projection } from "../model.js";
import type { JsonSchema, JsonTypeName } from "../types.js";

export const isOpenApi = (projection: Projection): boolean => projection.target === "openapi-3.0";

/** Sets a keyword. A second value for it goes under `allOf`, so that both hold. */
export const addKeyword = (schema: JsonSchema, keyword: string, value: unknown): void => {
  if (keyword in schema) schema.allOf = [...(schema.allOf ?? []), { [keyword]: value }];
  else schema[keyword] = value;
};

/** OpenAPI 3.0 has no null type, and reads `nullable` only beside a `type`. */
export const nullSchema = (projection: Projection): JsonSchema =>
  isOpenApi(projection) ? { type: "object", nullable: true, enum: [null] } : { type: "null" };

export const orNull = (schema: JsonSchema, projection: Projection): JsonSchema => {
  if ("const" in schema || !(schema.type || schema.enum)) {
    return { anyOf: [schema, nullSchema(projection)] };
  }
  if (schema.enum && !schema.enum.includes(null)) schema.enum.push(null);
  if (schema.type && schema.type !== "null") {
    if (isOpenApi(projection)) schema.nullable = true;
    else schema.type = [schema.type as JsonTypeName, "null"];
  }
  return schema;
};

/** The schema of one type: its kind, then what its modifiers and checks add. */
export const project = (type: Model, projection: Projection): JsonSchema => {
  const { flags, description } = type;
  let schema = type.schema(projection);
  for (const bound of ["min", "max"] as const) {
    if (flags[bound] !== undefined) schema[bound + type.measure] = flags[bound];
  }
  for (const check of type.checks) check.publish?.(schema, projection);
  try {
    const current = projection.instance !== undefined && type.resolve?.(projection.instance);
    if (Array.isArray(current) && current.length) schema.enum = [...new Set(current)];
  } catch {
    // A resolver that throws leaves the schema as declared.
  }
  if (flags.nullable) schema = orNull(schema, projection);
  if (flags.default !== undefined) schema.default = JSON.parse(JSON.stringify(flags.default));
  if (description) schema.description = description;
  return schema;
};

/** A whole schema in one of the three standard dialects. */
export const standardSchema = (type: Model, projection: Projection): JsonSchema => {
  demand(
    /^(draft-(2020-12|07)|openapi-3\.0)$/.test(projection.target as string),
    `unknown target ${projection.target}`,
  );
  const schema = type.publish(projection);
  return projection.finish?.(schema) ?? schema;
};
