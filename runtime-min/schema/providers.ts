import type { JsonSchema, JsonTypeName, ProviderTarget } from "../public/types.js";
import { DECISION, decisionInWords, inWords, withNotes } from "./in-words.js";
import { providerRoot } from "./provider-roots.js";
import { type Restricted, takesKeyword } from "./provider-rules.js";
import { checkShapes, constantOf, dereference, type Fitting, itemSchemas } from "./provider-shapes.js";

type Rewriting = Fitting & { readonly provider: Restricted };

/** Whether a target is a model provider, and not a dialect. */
export const isProvider = (target: string): target is ProviderTarget => /^(openai|anthropic|gemini|mcp)$/.test(target);

const mapSchemas = (
  schemas: Readonly<Record<string, JsonSchema>>,
  change: (schema: JsonSchema, key: string) => JsonSchema,
): Record<string, JsonSchema> =>
  Object.fromEntries(Object.entries(schemas).map(([key, schema]) => [key, change(schema, key)]));

const typeOfValues = (values: unknown[]): JsonSchema["type"] => {
  const types = [...new Set(values.map((value) => (value === null ? "null" : typeof value)))] as JsonTypeName[];
  return types.length > 1 ? types : types[0];
};

const allowsNull = (reference: JsonSchema, fitting: Fitting): boolean => {
  const { type, anyOf, enum: values } = dereference(reference, fitting);
  return (
    [type].flat().includes("null") || !!values?.includes(null) || !!anyOf?.some((member) => allowsNull(member, fitting))
  );
};

/** OpenAI requires every property, so `null` stands for an optional one that is absent. */
const withNull = (schema: JsonSchema, fitting: Fitting): JsonSchema => {
  if (allowsNull(schema, fitting)) return schema;
  const { description, ...rest } = schema;
  const anyOf = [...(rest.anyOf && Object.keys(rest).length === 1 ? rest.anyOf : [rest]), { type: "null" as const }];
  return description === undefined ? { anyOf } : { anyOf, description };
};

/** Gives a tuple one `items`. `checkShapes` has seen that its items are alike, or all constants. */
const withoutTuple = (schema: JsonSchema, notes: string[]): JsonSchema => {
  const { prefixItems, ...rest } = schema;
  if (!prefixItems && schema.items !== false) return schema;
  const items = itemSchemas(schema);
  const constants = items.flatMap(constantOf);
  if (new Set(constants).size < 2) return { ...rest, items: items[0] ?? { type: "null" } };
  notes.push(inWords("prefixItems", constants));
  return { ...rest, items: { enum: [...new Set(constants)] } };
};

const rewriteChildren = (schema: JsonSchema, rewriting: Rewriting): JsonSchema => {
  const { provider } = rewriting;
  const { properties, additionalProperties, prefixItems, items, anyOf } = schema;
  const inner = (child: JsonSchema) => rewrite(child, rewriting);
  const output = { ...schema };
  if (properties) {
    output.properties = mapSchemas(properties, (member, key) =>
      provider === "openai" && !schema.required?.includes(key) ? withNull(inner(member), rewriting) : inner(member),
    );
    if (provider === "openai") output.required = Object.keys(properties);
  } else if (additionalProperties === false) Object.assign(output, { properties: {}, required: [] });
  if (typeof additionalProperties === "object") output.additionalProperties = inner(additionalProperties);
  if (prefixItems) output.prefixItems = prefixItems.map(inner);
  if (items === false) delete output.items;
  else if (items) output.items = inner(items as JsonSchema);
  if (anyOf) output.anyOf = anyOf.map(inner);
  return output;
};

const rewrite = (given: JsonSchema, rewriting: Rewriting): JsonSchema => {
  const { provider } = rewriting;
  const notes = decisionInWords(given);
  const { allOf = [], ...own } = provider === "gemini" ? given : withoutTuple(given, notes);
  const values = own.enum ?? constantOf(own);
  if (values.length > 0) own.type ??= typeOfValues(values);
  if (provider === "gemini" && "const" in own) {
    // Gemini's enums hold only strings and numbers.
    if (typeof own.const === "number") own.enum = values;
    else notes.push(inWords("prefixItems", own.const));
    delete own.const;
  }

  const kept: JsonSchema = {};
  for (const [keyword, value] of [own, ...allOf].flatMap(Object.entries)) {
    if (!(keyword in kept) && takesKeyword(provider, keyword, value)) kept[keyword] = value;
    else if (keyword !== DECISION) notes.push(inWords(keyword, value));
  }
  const schema = withNotes(rewriteChildren(kept, rewriting), notes);

  const { $ref, anyOf, ...beside } = schema;
  if (Object.keys(beside).length === 0) return schema;
  if (provider === "anthropic" && (anyOf || $ref)) {
    // Nothing may stand beside these, so each member carries the words. There is no recursion to inline.
    const members = anyOf ?? [rewrite(dereference({ $ref }, rewriting), rewriting)];
    const described = members.map((member) => spread(member, beside, rewriting));
    return anyOf ? { anyOf: described } : (described[0] as JsonSchema);
  }
  return $ref === undefined ? schema : { anyOf: [{ $ref }], ...beside };
};

const spread = (member: JsonSchema, beside: JsonSchema, rewriting: Rewriting): JsonSchema => {
  if (member.type === "null") return member;
  if (member.$ref) return spread(rewrite(dereference(member, rewriting), rewriting), beside, rewriting);
  if (member.anyOf) return { anyOf: member.anyOf.map((inner) => spread(inner, beside, rewriting)) };
  return withNotes({ ...member, ...beside }, beside.description && member.description ? [member.description] : []);
};

/** MCP takes all of JSON Schema, so only the criteria of decisions need words. */
const withDecisionsInWords = (schema: JsonSchema): JsonSchema => {
  const output = withNotes({ ...schema }, decisionInWords(schema));
  for (const key of ["properties", "patternProperties", "$defs"] as const)
    if (schema[key]) output[key] = mapSchemas(schema[key], withDecisionsInWords);
  for (const key of ["anyOf", "allOf", "prefixItems"] as const) output[key] &&= output[key].map(withDecisionsInWords);
  for (const key of ["items", "additionalProperties"] as const)
    if (typeof schema[key] === "object") output[key] = withDecisionsInWords(schema[key] as JsonSchema);
  return output;
};

/** Fits a 2020-12 schema to a provider. Throws, with the path, for a shape that it cannot express. */
export const forProvider = ({ $defs, ...schema }: JsonSchema, provider: ProviderTarget): JsonSchema => {
  const fitting = { provider, definitions: $defs ?? {} };
  const root = providerRoot(schema, fitting);
  if (provider === "mcp") return withDecisionsInWords({ ...root, ...($defs && { $defs }) });
  const rewriting = { ...fitting, provider };
  // Through its reference, a recursive root is counted once.
  checkShapes(dereference(schema, fitting).type ? schema : root, rewriting);
  const definitions = $defs && { $defs: mapSchemas($defs, (definition) => rewrite(definition, rewriting)) };
  return { ...rewrite(root, rewriting), ...definitions };
};
