import { keyStep } from "../errors/paths.js";
import type { JsonSchema, ProviderTarget } from "../public/types.js";
import { ANTHROPIC_LIMITS, OPENAI_LIMITS, type Restricted } from "./provider-rules.js";
import { pointerStep } from "./references.js";

/** A schema that is being fitted to a provider. */
export interface Fitting {
  readonly provider: ProviderTarget;
  readonly definitions: Readonly<Record<string, JsonSchema>>;
}

/** Throws for a shape that the provider cannot express. */
export const refuseShape = ({ provider }: Fitting, path: string, what: string): never => {
  throw new TypeError(
    `typeseal: the ${provider} target cannot express ${what}, at ${path.replace(/^\./, "") || "the root"}`,
  );
};

/** What a reference points to, with what stands beside it. */
export const dereference = (schema: JsonSchema, fitting: Fitting): JsonSchema => {
  const { $ref, ...beside } = schema;
  const key = Object.keys(fitting.definitions).find((name) => $ref === `#/$defs/${pointerStep(name)}`);
  return key === undefined ? schema : { ...dereference(fitting.definitions[key] as JsonSchema, fitting), ...beside };
};

/** The schemas of a tuple's items, or of a list's one item. */
export const itemSchemas = ({ prefixItems = [], items }: JsonSchema): JsonSchema[] =>
  typeof items === "object" ? [...prefixItems, items as JsonSchema] : prefixItems;

/** The one value that a schema allows, in a list; an empty list for any other schema. */
export const constantOf = (schema: JsonSchema): unknown[] =>
  "const" in schema ? [schema.const] : schema.enum?.length === 1 ? schema.enum : [];

const isUniform = (schemas: JsonSchema[]): boolean =>
  new Set(schemas.map((schema) => JSON.stringify(schema))).size <= 1;

const checkNode = (schema: JsonSchema, path: string, fitting: Fitting): void => {
  if (fitting.provider === "gemini") {
    if (schema.patternProperties) refuseShape(fitting, path, "several index signatures");
    return;
  }
  if (!(schema.type || schema.anyOf || schema.enum || "const" in schema)) {
    refuseShape(fitting, path, "a value of unknown type");
  }
  if ([schema.type].flat().includes("object") && (schema.additionalProperties !== false || schema.patternProperties)) {
    refuseShape(fitting, path, "an object with undeclared keys; use a list of key and value objects");
  }
  const items = itemSchemas(schema);
  if (!isUniform(items) && !items.every((item) => constantOf(item).length > 0)) {
    refuseShape(fitting, path, "a tuple of different types; use an object");
  }
};

type Totals = Record<"properties" | "enumValues" | "optional" | "unions", number>;

const checkLimits = (schema: JsonSchema, path: string, level: number, totals: Totals, fitting: Fitting): void => {
  const limit = (count: number, most: number, what: string, at = path): void => {
    if (count > most) refuseShape(fitting, at, `more than ${most} ${what}`);
  };
  const { properties, required, enum: values = [] } = schema;
  const members = Object.entries(properties ?? {});
  if (fitting.provider === "openai") {
    const { levels, longEnum, enumText } = OPENAI_LIMITS;
    totals.properties += members.length;
    totals.enumValues += values.length;
    if (properties) limit(level + 1, levels, "levels of objects");
    limit(totals.properties, OPENAI_LIMITS.properties, "properties");
    limit(totals.enumValues, OPENAI_LIMITS.enumValues, "enum values");
    if (values.length > longEnum) limit(values.join("").length, enumText, `characters in over ${longEnum} enum values`);
  }
  if (fitting.provider !== "anthropic") return;
  for (const [key, member] of members) {
    const { anyOf, type } = dereference(member, fitting);
    if (!required?.includes(key)) totals.optional++;
    if (anyOf || Array.isArray(type)) totals.unions++;
    limit(totals.optional, ANTHROPIC_LIMITS.optional, "optional members", path + keyStep(key));
    limit(totals.unions, ANTHROPIC_LIMITS.unions, "members that are unions", path + keyStep(key));
  }
};

/** Throws, with the path, at the first shape that the provider cannot express. */
export const checkShapes = (root: JsonSchema, fitting: Fitting & { provider: Restricted }): void => {
  const totals: Totals = { properties: 0, enumValues: 0, optional: 0, unions: 0 };
  const visited = new Set<string>();

  // `open` maps each reference being followed to whether an optional step has come since.
  const visit = (schema: JsonSchema, path: string, level: number, open: ReadonlyMap<string, boolean>): void => {
    const { $ref } = schema;
    if ($ref !== undefined) {
      if (open.has($ref) && fitting.provider === "anthropic") refuseShape(fitting, path, "a recursive type");
      if (open.get($ref) === false && fitting.provider === "gemini") {
        refuseShape(fitting, path, "recursion through a required member; make it optional");
      }
      if (visited.has($ref)) return;
      visited.add($ref);
      visit(dereference(schema, fitting), path, level, new Map([...open, [$ref, false]]));
      return;
    }
    checkNode(schema, path, fitting);
    const properties = Object.entries(schema.properties ?? {});
    checkLimits(schema, path, level, totals, fitting);
    const pastOptional = new Map([...open.keys()].map((reference) => [reference, true]));
    for (const [key, member] of properties) {
      visit(member, path + keyStep(key), level + 1, schema.required?.includes(key) ? open : pastOptional);
    }
    if (typeof schema.additionalProperties === "object") {
      visit(schema.additionalProperties, `${path}[key]`, level + 1, pastOptional);
    }
    for (const item of itemSchemas(schema)) visit(item, `${path}[]`, level, open);
    for (const member of schema.anyOf ?? []) visit(member, path, level, open);
  };
  visit(root, "", 0, new Map());
};
