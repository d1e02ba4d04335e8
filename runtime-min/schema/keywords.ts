import type { Publication } from "../model/runnable.js";
import type { JsonSchema, JsonTypeName } from "../public/types.js";

/** Whether a schema is being written for OpenAPI 3.0. */
export const isOpenApi = ({ target }: Publication): boolean => target === "openapi-3.0";

/** Sets a keyword. A second value for it goes under `allOf`, so that both hold. */
export const addKeyword = (schema: JsonSchema, keyword: string, value: unknown): void => {
  if (keyword in schema) schema.allOf = [...(schema.allOf ?? []), { [keyword]: value }];
  else schema[keyword] = value;
};

/** Sets a bound. Of two limits under one keyword, the tighter says both. */
export const tighten = (schema: JsonSchema, keyword: string, limit: number): void => {
  const pick = /min/i.test(keyword) ? Math.max : Math.min;
  schema[keyword] = pick(limit, (schema[keyword] as number | undefined) ?? limit);
};

/** OpenAPI 3.0 has no null type, and reads `nullable` only beside a `type`. */
export const nullSchema = (publication: Publication): JsonSchema =>
  isOpenApi(publication) ? { type: "object", nullable: true, enum: [null] } : { type: "null" };

/** Adds null to a schema that has a `type`. */
export const typeOrNull = (schema: JsonSchema, publication: Publication): JsonSchema =>
  isOpenApi(publication) ? { ...schema, nullable: true } : { ...schema, type: [schema.type as JsonTypeName, "null"] };

/** Adds null to any schema. */
export const orNull = (schema: JsonSchema, publication: Publication): JsonSchema => {
  if ("const" in schema || !(schema.type || schema.enum)) return { anyOf: [schema, nullSchema(publication)] };
  if (schema.enum && !schema.enum.includes(null)) schema.enum.push(null);
  return schema.type && schema.type !== "null" ? typeOrNull(schema, publication) : schema;
};
