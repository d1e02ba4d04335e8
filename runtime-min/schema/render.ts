import type { Model, Projection } from "../model.js";
import type { JsonSchema, SchemaOptions } from "../types.js";
import { standardSchema } from "./project.js";
import { forProvider, isProvider } from "./providers.js";

const liveOptions =
  (instance: unknown): Projection["live"] =>
  (schema, { resolve, flags, orNull }) => {
    try {
      const current = resolve?.(instance);
      if (Array.isArray(current) && current.length)
        schema.enum = [...new Set(flags.nullable && !orNull ? [...current, null] : current)];
    } catch {
      // A resolver that throws leaves the schema as declared.
    }
  };

/** The schema of a type for any target. */
export const renderSchema = (type: Model, options?: SchemaOptions): JsonSchema => {
  const { target = "draft-2020-12", refs, instance } = { ...type.settings, ...options };
  const render = standardSchema(type, { refs, live: instance === undefined ? undefined : liveOptions(instance) });
  return isProvider(target) ? forProvider(render({ target: "draft-2020-12" }), target) : render({ target });
};
