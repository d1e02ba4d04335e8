import type { JsonSchema } from "../public/types.js";
import { counted } from "../rules/bounds.js";

/** A rule that a provider refuses, as a sentence for the model. */
export const inWords = (keyword: string, value: unknown): string => {
  const limit = value as number;
  const sentences: Record<string, string> = {
    minLength: `Must have ${counted(">=", limit, "character")}.`,
    maxLength: `Must have ${counted("<=", limit, "character")}.`,
    minItems: `Must have ${counted(">=", limit, "item")}.`,
    maxItems: `Must have ${counted("<=", limit, "item")}.`,
    minimum: `Must be at least ${limit}.`,
    maximum: `Must be at most ${limit}.`,
    exclusiveMinimum: `Must be greater than ${limit}.`,
    exclusiveMaximum: `Must be less than ${limit}.`,
    multipleOf: `Must be a multiple of ${limit}.`,
    pattern: `Must match the regular expression ${value}`,
    format: `Must be in the format ${value}.`,
    uniqueItems: "Items must be unique.",
    prefixItems: `Must be exactly ${JSON.stringify(value)}.`,
    propertyNames: `Each key must fit the schema ${JSON.stringify(value)}.`,
    default: `Default: ${JSON.stringify(value)}.`,
    minProperties: `Must have ${counted(">=", limit, "key")}.`,
    maxProperties: `Must have ${counted("<=", limit, "key")}.`,
    examples: `Examples: ${JSON.stringify(value)?.slice(1, -1)}.`,
    readOnly: "Read-only.",
    deprecated: "Deprecated.",
    writeOnly: "Write-only.",
  };
  return sentences[keyword] ?? `Must satisfy ${JSON.stringify({ [keyword]: value })}.`;
};

/** The keyword that holds a decision type's criteria. */
export const DECISION = "x-nola-decision";

interface DecisionKeyword {
  readonly kind: "choice" | "scale" | "prob";
  readonly criteria?: Readonly<Record<string, string | null>>;
  readonly levels?: readonly string[];
}

/** What a decision type asks of a model. Models read descriptions, and no keyword of ours. */
export const decisionInWords = (schema: JsonSchema): string[] => {
  const { kind, criteria = {}, levels = [] } = (schema[DECISION] ?? {}) as Partial<DecisionKeyword>;
  if (!kind) return [];
  const listed = (entries: [unknown, string | null][]) =>
    entries.map(([label, text]) => (text === null ? label : `${label} (${text})`)).join("; ");
  const sum = "The probabilities must sum to 1.";
  if (kind === "choice") return [`Choose one of: ${listed(Object.entries(criteria))}.`, sum];
  if (kind === "scale") return [`Score on this scale: ${listed([...levels.entries()])}.`, sum];
  return criteria.true
    ? [`The probability of "${criteria.true}" (1) against "${criteria.false}" (0).`]
    : ["A probability."];
};

/** A schema with some sentences after its description. */
export const withNotes = (schema: JsonSchema, notes: readonly string[]): JsonSchema =>
  notes.length > 0 ? { ...schema, description: [schema.description ?? [], notes.join(" ")].flat().join("\n") } : schema;
