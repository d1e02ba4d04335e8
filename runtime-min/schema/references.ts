import type { Definition, Model, Projection } from "../model.js";
import type { JsonSchema } from "../types.js";
import { isOpenApi, orNull, project } from "./project.js";

const definitionsPath = (projection: Projection): string[] =>
  isOpenApi(projection) ? ["components", "schemas"] : [projection.target === "draft-07" ? "definitions" : "$defs"];

/** A key as one step of a JSON Pointer in a URI fragment. */
export const pointerStep = (key: string): string => encodeURIComponent(key.replace(/~/g, "~0").replace(/\//g, "~1"));

const freeKey = ({ name }: Definition, projection: Projection): string => {
  const base = isOpenApi(projection) ? name.replace(/[^\w.-]/g, ".") : name;
  const taken = new Set(projection.referenced?.values());
  let key = base;
  for (let count = 2; taken.has(key); count++) key = `${base}_${count}`;
  return key;
};

const withDefinitions = (root: JsonSchema, projection: Projection): JsonSchema => {
  const entries: [string, JsonSchema][] = [];
  // The map grows while it is read, as one definition refers to the next.
  for (const [definition, key] of projection.referenced ?? []) {
    entries.push([key, definition.type.publish(projection)]);
  }
  const holder = definitionsPath(projection).reduceRight<JsonSchema>(
    (inner, step) => ({ [step]: inner }),
    Object.fromEntries(entries),
  );
  return { ...root, ...holder };
};

export const referTo = (definition: Definition, projection: Projection): JsonSchema => {
  projection.referenced ??= new Map();
  projection.finish = (root) => withDefinitions(root, projection);
  const key = projection.referenced.get(definition) ?? freeKey(definition, projection);
  projection.referenced.set(definition, key);
  return { $ref: `#/${definitionsPath(projection).join("/")}/${pointerStep(key)}` };
};

/** What remains to be said of `type` beside a reference to its definition, if it is referred to. */
const asReference = (type: Model, projection: Projection): Model | undefined => {
  if (type.kind === "lazy" || (type.resolve && projection.live)) return;
  let { definition } = type;
  while (definition && !definition.shared && projection.refs !== "named") {
    definition = definition.type.definition;
  }
  if (!definition) return;
  const base = definition.type;
  const target = definition;
  return {
    ...type,
    schema: () => referTo(target, projection),
    orNull,
    checks: type.checks.slice(base.checks.length),
    description: type.description === base.description ? undefined : type.description,
    keywords: type.keywords === base.keywords ? undefined : type.keywords,
  };
};

/** Publishes a type that may be named, annotated or a reference. */
export function publishNamed(this: Model, projection: Projection): JsonSchema {
  if (this.bulky) projection.refs = "named";
  const type = asReference(this, projection) ?? this;
  const { $ref, ...rest } = { ...project.call(type, projection), ...structuredClone(type.keywords) };
  for (const [key, { kind }] of Object.entries(type.shape ?? {})) if (kind === "absent") delete rest.properties?.[key];
  if ($ref === undefined) return rest;
  const siblingsIgnored = projection.target !== "draft-2020-12" && Object.keys(rest).length > 0;
  return siblingsIgnored ? { ...rest, allOf: [{ $ref }, ...(rest.allOf ?? [])] } : { $ref, ...rest };
}
