import { finishFault } from "../errors/faults.js";
import { checkType } from "../interpret/runner.js";
import { settle } from "../interpret/user-functions.js";
import { perType } from "../model/graph.js";
import type { Type } from "../model/runnable.js";
import type { StandardProps, StandardResult } from "../public/types.js";
import { standardSchema } from "../schema/publish.js";

/** Standard Schema v1 and Standard JSON Schema for a type. */
export const standardProps = /* @__PURE__ */ perType(
  (type: Type): StandardProps<unknown> => ({
    version: 1,
    vendor: "typeseal",
    validate: (input) =>
      settle((answers) => {
        const { ok, value, errors } = checkType(type, input, undefined, { answers });
        return ok
          ? { value }
          : { issues: errors.map((fault) => ({ ...finishFault(fault, type.locale), path: fault.path })) };
      }) as StandardResult<unknown>,
    jsonSchema: type.standardJson?.() ?? {
      input: standardSchema(type),
      output: standardSchema(type, { output: true }),
    },
  }),
);
