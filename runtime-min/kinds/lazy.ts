import { type Definition, type Model, mayBeAbsent } from "../model.js";
import { orNull } from "../schema/project.js";
import { publishNamed, referTo } from "../schema/references.js";
import { createType } from "../type.js";
import { descend } from "./descent.js";
import { undefinedProblem } from "./explicit.js";

/** A reference to a type that may not exist yet. */
export const lazyType = (definition: Definition): Model =>
  createType({
    kind: "lazy",
    definition,
    expected: definition.name,
    accepts: (value) => value !== null || acceptsNull(definition.type),
    build: (value, run, depth) => descend(definition, value, run, depth),
    decider: (type) => (mayBeAbsent(type) ? type : definition.type),
    orNull,
    onUndefined: () => !mayBeAbsent(definition.type) && undefinedProblem(definition.type),
    schema: (projection) => referTo(definition, projection),
    publish: publishNamed,
  });

export const acceptsNull = (type: Model): boolean => type.flags.nullable || type.accepts(null);

/** A definition whose type is made on first use. */
export const deferred = (name: string, make: () => Model, shared?: boolean): Definition => {
  let type: Model | undefined;
  return {
    name,
    shared,
    get type() {
      type ??= make();
      return type;
    },
  };
};
