import { unwrap } from "../errors/thrown.js";
import { hasCalls } from "../model/graph.js";
import { type Type, typeBrand } from "../model/runnable.js";
import type { Options } from "../public/types.js";
import { resultText } from "./write.js";

/** The JSON text of the members that a run-time type declares. Throws `ValidationError` for another value. */
export const stringifyBy = (type: Type, value: unknown, options?: Options): string => {
  // Refinements judge values, and not what JSON makes of them, so they get a walk of their own.
  const skipsRefinements = hasCalls(type);
  const checked = skipsRefinements ? unwrap(type[typeBrand](value, options, { strict: true })) : value;
  return resultText(type[typeBrand](checked, options, { strict: true, writes: true, skipsRefinements }));
};
