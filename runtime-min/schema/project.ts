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

const typeOrNull = (schema: JsonSchema, projection: Projection): JsonSchema =>
  isOpenApi(projection) ? { ...schema, nullable: true } : { ...schema, type: [schema.type as JsonTypeName, "null"] };

export const orNull = (schema: JsonSchema, projection: Projection): JsonSchema => {
  if ("const" in schema || !(schema.type || schema.enum)) return { anyOf: [schema, nullSchema(projection)] };
  if (schema.enum && !schema.enum.includes(null)) schema.enum.push(null);
  return schema.type && schema.type !== "null" ? typeOrNull(schema, projection) : schema;
};

/** The schema of one type: its kind, then what its modifiers and checks add. */
export function project(this: Model, projection: Projection): JsonSchema {
  const { measure, checks, flags, description } = this;
  let schema = this.schema(projection);
  for (const bound of ["min", "max"] as const) if (flags[bound] !== undefined) schema[bound + measure] = flags[bound];
  for (const check of checks) check.publish?.(schema, projection);
  projection.live?.(schema, this);
  if (flags.nullable) schema = (this.orNull ?? typeOrNull)(schema, projection);
  if (flags.default !== undefined) schema.default = JSON.parse(JSON.stringify(flags.default));
  if (description) schema.description = description;
  return schema;
}

/** A whole schema in one of the three standard dialects. */
export const standardSchema =
  (type: Model, settings?: Projection) =>
  ({ target }: { readonly target: string }): JsonSchema => {
    demand(/^(draft-(2020-12|07)|openapi-3\.0)$/.test(target), `unknown target ${target}`);
    const projection = { ...settings, target } as Projection;
    const schema = type.publish(projection);
    return projection.finish?.(schema) ?? schema;
  };
