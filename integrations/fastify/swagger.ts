import type { Type } from "../../runtime-min/model/runnable.js";
import type { JsonSchema } from "../../runtime-min/public/types.js";
import { renderSchema } from "../../runtime-min/schema/render.js";
import type { Fields } from "../../runtime-min/values.js";
import { mapTypes } from "./schemas.js";

type Schemas = Record<string, JsonSchema>;

interface OpenApiDocument {
  readonly openapi: string;
  readonly components: { readonly schemas: Schemas };
}

/** What @fastify/swagger gives a transform. */
interface Transforming {
  readonly schema: Fields;
  readonly url: string;
  readonly openapiObject?: OpenApiDocument;
  readonly swaggerObject?: { readonly definitions: Schemas };
}

/** A route's own transform for @fastify/swagger. */
export type SwaggerTransform = (given: Transforming) => Partial<Transforming>;

/** Puts a schema's definitions among the document's. Where one of those differs under the same name, all get a number. */
const hoist = (schema: JsonSchema, own: Schemas, shared: Schemas): JsonSchema => {
  for (let count = 1; ; count++) {
    const suffix = count > 1 ? `_${count}` : "";
    const renamed = (given: JsonSchema): JsonSchema =>
      JSON.parse(JSON.stringify(given), (key, value) =>
        key === "$ref" && typeof value === "string" ? value + suffix : value,
      );
    const entries = Object.entries(own).map(([name, definition]) => [name + suffix, renamed(definition)] as const);
    if (
      entries.some(([name, definition]) => shared[name] && JSON.stringify(shared[name]) !== JSON.stringify(definition))
    )
      continue;
    Object.assign(shared, Object.fromEntries(entries));
    return renamed(schema);
  }
};

const documented = (type: Type, isReply: boolean, { openapiObject, swaggerObject }: Transforming): JsonSchema => {
  const target = !openapiObject || openapiObject.openapi.startsWith("3.0") ? "openapi-3.0" : "openapi-3.1";
  const { components, ...schema } = renderSchema(type, { target, io: isReply ? "output" : "input" });
  const own = (components as OpenApiDocument["components"] | undefined)?.schemas ?? {};
  if (openapiObject) return hoist(schema, own, openapiObject.components.schemas);
  // Swagger 2 has nearly the dialect of OpenAPI 3.0, and another place for definitions.
  const [root, definitions] = JSON.parse(
    JSON.stringify([schema, own]).replaceAll('"#/components/schemas/', '"#/definitions/'),
  );
  return hoist(root, definitions, swaggerObject?.definitions ?? {});
};

/** The transform that shows @fastify/swagger a route's whole schema, and then hands that to the route's own. */
export const documenting =
  (schema: Fields, own: SwaggerTransform | false | undefined): SwaggerTransform =>
  (given) => {
    const whole = mapTypes(schema, (type, isReply) => documented(type, isReply, given));
    return { schema: whole, url: given.url, ...(own ? own({ ...given, schema: whole }) : {}) };
  };
