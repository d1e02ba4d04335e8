import type { Definition } from "../model/node.js";
import type { Publication, Runnable, Type } from "../model/runnable.js";
import type { JsonSchema } from "../public/types.js";
import { isOpenApi, orNull } from "./keywords.js";
import { publishPlain } from "./publish.js";

const isInComponents = (publication: Publication): boolean => isOpenApi(publication) || !!publication.isInComponents;

const definitionsPath = (publication: Publication): string[] =>
  isInComponents(publication)
    ? ["components", "schemas"]
    : [publication.target === "draft-07" ? "definitions" : "$defs"];

/** A key as one step of a JSON Pointer in a URI fragment. */
export const pointerStep = (key: string): string => encodeURIComponent(key.replace(/~/g, "~0").replace(/\//g, "~1"));

const freeKey = ({ name }: Definition, publication: Publication): string => {
  const base = isInComponents(publication) ? name.replace(/[^\w.-]/g, ".") : name;
  const taken = new Set(publication.referenced?.values());
  let key = base;
  for (let count = 2; taken.has(key); count++) key = `${base}_${count}`;
  return key;
};

/** The schema of each definition that has been referred to, by its key. */
export const definitionSchemas = (publication: Publication): Record<string, JsonSchema> => {
  const entries: [string, JsonSchema][] = [];
  // The map grows while it is read, as one definition refers to the next.
  for (const [definition, key] of publication.referenced ?? []) {
    entries.push([key, definition.type.publish(publication)]);
  }
  return Object.fromEntries(entries);
};

const withDefinitions = (root: JsonSchema, publication: Publication): JsonSchema => ({
  ...root,
  ...definitionsPath(publication).reduceRight<JsonSchema>(
    (inner, step) => ({ [step]: inner }),
    definitionSchemas(publication),
  ),
});

/** A `$ref` to a definition, which the root schema will then hold. */
export const referTo = (definition: Definition<Runnable>, publication: Publication): JsonSchema => {
  publication.referenced ??= new Map();
  publication.finish = (root) => withDefinitions(root, publication);
  const key = publication.referenced.get(definition) ?? freeKey(definition, publication);
  publication.referenced.set(definition, key);
  return { $ref: `#/${definitionsPath(publication).join("/")}/${pointerStep(key)}` };
};

/** What remains to be said of `type` beside a reference to its definition, if it is referred to. */
const asReference = (type: Type, publication: Publication): Type | undefined => {
  if (type.kind === "lazy" || (type.resolve && publication.live)) return;
  let { definition } = type;
  while (definition && !definition.shared && publication.refs !== "named") {
    definition = definition.type.definition;
  }
  if (!definition) return;
  const base = definition.type;
  const target = definition;
  return {
    ...type,
    behavior: { ...type.behavior, schema: () => referTo(target, publication), orNull },
    checks: type.checks.filter(
      ({ step }) => !base.steps.some(({ rule, value }) => rule === step.rule && value === step.value),
    ),
    description: type.description === base.description ? undefined : type.description,
    keywords: type.keywords === base.keywords ? undefined : type.keywords,
  };
};

/** Publishes a type that may be named, annotated or a reference. */
export function publishNamed(this: Type, publication: Publication): JsonSchema {
  if (this.bulky) publication.refs = "named";
  const type = asReference(this, publication) ?? this;
  const { examples, valueNotes, ...keywords } = structuredClone(type.keywords ?? {});
  const { $ref, ...rest } = { ...publishPlain.call(type, publication), ...keywords };
  if (valueNotes) rest.description = [rest.description ?? [], valueNotes].flat().join("\n");
  // OpenAPI 3.0 has room for one example.
  if (Array.isArray(examples)) Object.assign(rest, isOpenApi(publication) ? { example: examples[0] } : { examples });
  for (const [key, { kind }] of Object.entries(type.shape ?? {})) if (kind === "absent") delete rest.properties?.[key];
  if ($ref === undefined) return rest;
  const siblingsIgnored = publication.target !== "draft-2020-12" && Object.keys(rest).length > 0;
  return siblingsIgnored ? { ...rest, allOf: [{ $ref }, ...(rest.allOf ?? [])] } : { $ref, ...rest };
}
