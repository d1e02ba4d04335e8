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

/** The schema of a type for any target. */
export const renderSchema = (type: Type, options?: SchemaOptions): JsonSchema => {
  const { target = "draft-2020-12", refs, instance } = { ...type.settings, ...options };
  const render = standardSchema(type, { refs, live: instance === undefined ? undefined : liveOptions(instance) });
  return isProvider(target) ? forProvider(render({ target: "draft-2020-12" }), target) : render({ target });
};
