import type { Model } from "../model.js";
import type { JsonSchema, SchemaOptions } from "../types.js";
import { standardSchema } from "./project.js";
import { forProvider, isProvider } from "./providers.js";

/** The schema of a type for any target. */
export const renderSchema = (type: Model, options?: SchemaOptions): JsonSchema => {
  const { target = "draft-2020-12", ...rest } = { ...type.settings, ...options };
  return isProvider(target)
    ? forProvider(standardSchema(type, { ...rest, target: "draft-2020-12" }), target)
    : standardSchema(type, { ...rest, target });
};
