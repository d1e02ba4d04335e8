import { demand } from "../errors/thrown.js";
import { runType, WITHOUT_CALLS } from "../interpret/runner.js";
import type { Publication, Type } from "../model/runnable.js";
import type { JsonSchema } from "../public/types.js";
import { typeOrNull } from "./keywords.js";

/** The schema of one type: its kind, then what its rules and modifiers add. */
export function publishPlain(this: Type, publication: Publication): JsonSchema {
  const { behavior, checks, flags, description } = this;
  let schema = behavior.schema(this, publication);
  for (const { rule, step } of checks) rule.publish?.(schema, step.value, publication);
  publication.live?.(schema, this);
  if (flags.nullable) schema = (behavior.orNull ?? typeOrNull)(schema, publication);
  // The default of a transform is a result, which a schema of its input cannot show.
  if (flags.default !== undefined && (publication.output || !this.decode)) {
    const written = this.wire
      ? runType(this, flags.default, {}, { ...WITHOUT_CALLS, writes: true }).value
      : flags.default;
    schema.default = JSON.parse(JSON.stringify(written ?? null));
  }
  if (description) schema.description = description;
  return schema;
}

/** A whole schema in one of the three standard dialects. */
export const standardSchema =
  (type: Type, settings?: Publication) =>
  ({ target }: { readonly target: string }): JsonSchema => {
    demand(/^(draft-(2020-12|07)|openapi-3\.0)$/.test(target), `unknown target ${target}`);
    const publication = { ...settings, target } as Publication;
    const schema = type.publish(publication);
    return publication.finish?.(schema) ?? schema;
  };
