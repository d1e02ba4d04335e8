import { runType } from "./interpret.js";
import type { Model } from "./model.js";
import { standardSchema } from "./schema/project.js";
import type { StandardProps } from "./types.js";

/** Standard Schema v1 and Standard JSON Schema for a type. */
export const standardProps = (type: Model): StandardProps<unknown> => ({
  version: 1,
  vendor: "typeseal",
  validate: (input) => {
    const { ok, value, errors } = runType(type, input);
    return ok ? { value } : { issues: errors };
  },
  jsonSchema: { input: standardSchema(type), output: standardSchema(type, { output: true }) },
});
