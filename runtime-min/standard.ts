import { pathSteps } from "./errors.js";
import { validateWith } from "./interpret.js";
import type { Model } from "./model.js";
import { standardSchema } from "./schema/project.js";
import type { StandardProps, Target } from "./types.js";

/** Standard Schema v1 and Standard JSON Schema for a type. */
export const standardProps = (type: Model): StandardProps<unknown> => ({
  version: 1,
  vendor: "typeseal",
  validate: (input) => {
    const { ok, value, errors } = validateWith(type, input);
    return ok ? { value } : { issues: errors.map(({ path, message }) => ({ message, path: pathSteps(path) })) };
  },
  jsonSchema: {
    input: ({ target }) => standardSchema(type, { target: target as Target }),
    output: ({ target }) => standardSchema(type, { target: target as Target, output: true }),
  },
});
