import type { Publication, Type } from "../model/runnable.js";
import type { JsonSchema, SchemaOptions } from "../public/types.js";
import { forProvider, isProvider } from "./providers.js";
import { standardSchema } from "./publish.js";

const liveOptions =
  (instance: unknown): Publication["live"] =>
  (schema, { resolve, flags, behavior }) => {
    try {
      const current = resolve?.(instance);
      if (Array.isArray(current) && current.length)
        schema.enum = [...new Set(flags.nullable && !behavior.orNull ? [...current, null] : current)];
    } catch {
      // A resolver that throws leaves the schema as declared.
    }
  };

/** How a type's schema is to be written. OpenAPI 3.1 and the providers begin from 2020-12. */
export const publicationFor = ({ target = "draft-2020-12", refs, io, instance }: SchemaOptions) =>
  ({
    target: isProvider(target) || target === "openapi-3.1" ? "draft-2020-12" : target,
    isInComponents: target === "openapi-3.1",
    refs,
    output: io === "output",
    live: instance === undefined ? undefined : liveOptions(instance),
  }) satisfies Publication;

/** The schema of a type for any target. */
export const renderSchema = (type: Type, options?: SchemaOptions): JsonSchema => {
  const settings = { ...type.settings, ...options };
  const publication = publicationFor(settings);
  const schema = standardSchema(type, publication)(publication);
  return settings.target && isProvider(settings.target) ? forProvider(schema, settings.target) : schema;
};
