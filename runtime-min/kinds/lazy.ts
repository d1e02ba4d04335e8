import { descend } from "../interpret/descent.js";
import { undefinedProblem } from "../interpret/explicit.js";
import type { Behavior } from "../model/runnable.js";
import { acceptsNull, mayBeAbsent } from "../model/traits.js";
import { orNull } from "../schema/keywords.js";
import { referTo } from "../schema/references.js";

/** A reference to a type that may not exist yet. */
export const lazyBehavior: Behavior<"lazy"> = {
  prepare: ({ definition }) => ({
    accepts: (value) => value !== null || acceptsNull(definition.type),
    build: (value, run, depth) => descend(definition, value, run, depth),
  }),
  schema: ({ definition }, publication) => referTo(definition, publication),
  orNull,
  onUndefined: ({ definition }) => !mayBeAbsent(definition.type) && undefinedProblem(definition.type),
};
