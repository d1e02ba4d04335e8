import type { Definition, Model } from "../model.js";
import { publishNamed, referTo } from "../schema/references.js";
import { createType } from "../type.js";
import { descend } from "./descent.js";

/** A reference to a type that may not exist yet. */
export const lazyType = (definition: Definition): Model =>
  createType({
    kind: "lazy",
    definition,
    expected: definition.name,
    accepts: (value) => value !== null || acceptsNull(definition.type),
    build: (value, run) => descend(definition, value, run),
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
