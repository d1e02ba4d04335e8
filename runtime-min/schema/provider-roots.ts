import type { JsonSchema } from "../public/types.js";
import { withNotes } from "./in-words.js";
import { constantOf, dereference, type Fitting, refuseShape } from "./provider-shapes.js";

// A tool's arguments, and a structured reply, are one object.

const objectsAmong = (reference: JsonSchema, fitting: Fitting): JsonSchema[] => {
  const schema = dereference(reference, fitting);
  if (schema.anyOf) return schema.anyOf.flatMap((member) => objectsAmong(member, fitting));
  return schema.type === "object" ? [schema] : refuseShape(fitting, "", "a root that is no object; wrap it in one");
};

/** The schema of a member that several objects have. */
const eitherSchema = (schemas: readonly JsonSchema[]): JsonSchema => {
  const flat = schemas.flatMap((schema) =>
    schema.anyOf && Object.keys(schema).length === 1 ? schema.anyOf : [schema],
  );
  const anyOf = [...new Map(flat.map((schema) => [JSON.stringify(schema), schema])).values()];
  const isWords = ({ type, enum: values, ...rest }: JsonSchema) =>
    type === "string" && values && Object.keys(rest).length === 0;
  if (anyOf.every(isWords)) return { type: "string", enum: [...new Set(anyOf.flatMap((schema) => schema.enum))] };
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] as JsonSchema);
};

const formInWords = ({ properties = {}, required = [], description }: JsonSchema): string => {
  const members = Object.entries(properties).map(([key, member]) => {
    const fixed = constantOf(member).map((value) => `: ${JSON.stringify(value)}`);
    return `${key}${required.includes(key) ? "" : "?"}${fixed}`;
  });
  return `{ ${members.join(", ")} }${description ? ` (${description})` : ""}`;
};

/** One object with the members of all. Which of them go together is said in words, and still validated. */
const mergedObject = ({ anyOf, ...beside }: JsonSchema, objects: readonly JsonSchema[]): JsonSchema => {
  const members = objects.flatMap(({ properties = {} }) => Object.entries(properties));
  const keys = [...new Set(members.map(([key]) => key))];
  const schemaAt = (key: string) => eitherSchema(members.flatMap(([own, schema]) => (own === key ? [schema] : [])));
  const merged: JsonSchema = {
    type: "object",
    properties: Object.fromEntries(keys.map((key) => [key, schemaAt(key)])),
    required: keys.filter((key) => objects.every(({ required }) => required?.includes(key))),
    additionalProperties: objects.some((own) => own.additionalProperties !== false || own.patternProperties),
    ...beside,
  };
  return withNotes(merged, [`Give the members of just one of these forms: ${objects.map(formInWords).join("; ")}.`]);
};

/** The root as a provider needs it. Throws for one that cannot be made so. */
export const providerRoot = (schema: JsonSchema, fitting: Fitting): JsonSchema => {
  const { not, ...root } = dereference(schema, fitting);
  // `{}` and an empty interface take any value but null. As a root they stand for no arguments.
  if ((not as JsonSchema | undefined)?.type === "null")
    return { type: "object", properties: {}, required: [], additionalProperties: false, ...root };
  if (root.type === "object" || fitting.provider === "gemini") return root;
  if (fitting.provider === "openai") refuseShape(fitting, "", "a root that is not a single object; wrap it in one");
  return mergedObject(root, objectsAmong(root, fitting));
};
