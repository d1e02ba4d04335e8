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
    deprecated: "Deprecated.",
    writeOnly: "Write-only.",
  };
  return sentences[keyword] ?? `Must satisfy ${JSON.stringify({ [keyword]: value })}.`;
};
