import { type Outcome, runType } from "./interpret.js";
import type { Model } from "./model.js";
import { standardSchema } from "./schema/project.js";
import type { StandardProps } from "./types.js";

/** Standard Schema v1 and Standard JSON Schema for a type. */
export const standardProps = (
  type: Model,
  check = (input: unknown): Outcome => runType(type, input),
): StandardProps<unknown> => ({
  version: 1,
  vendor: "typeseal",
  validate: (input) => {
    const { ok, value, errors } = check(input);
    return ok ? { value } : { issues: errors };
  },
  jsonSchema: { input: standardSchema(type), output: standardSchema(type, { output: true }) },
});
