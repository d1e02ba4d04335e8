import type { ProviderTarget } from "../public/types.js";

/** The providers that take only part of JSON Schema. */
export type Restricted = Exclude<ProviderTarget, "mcp">;

const STRUCTURE = /^(\$ref|type|title|description|enum|anyOf|items|properties|required|additionalProperties)$/;
const OPENAI_FORMATS = /^(date-time|date|time|duration|email|uuid|ipv4|ipv6|hostname)$/;
const ANTHROPIC_FORMATS = /^(date-time|date|time|duration|email|uri|uuid|ipv4|ipv6|hostname)$/;
const LOOKAROUND = /\(\?<?[=!]/;
const BACKREFERENCE_OR_BOUNDARY = /\\[1-9kbB]/;

/** Whether a provider takes a keyword with this value. The others are put into words. */
export const takesKeyword = (provider: Restricted, keyword: string, value: unknown): boolean => {
  if (STRUCTURE.test(keyword)) return true;
  const text = String(value);
  switch (provider) {
    case "openai":
      if (keyword === "format") return OPENAI_FORMATS.test(text);
      if (keyword === "pattern") return !LOOKAROUND.test(text);
      return /^(const|multipleOf|m(in|ax)(imum|Items)|exclusiveM(in|ax)imum|x-nola-decision)$/.test(keyword);
    case "anthropic":
      if (keyword === "format") return ANTHROPIC_FORMATS.test(text);
      if (keyword === "pattern") return !LOOKAROUND.test(text) && !BACKREFERENCE_OR_BOUNDARY.test(text);
      return keyword === "minItems" ? (value as number) <= 1 : keyword === "const";
    case "gemini":
      return /^(format|prefixItems|m(in|ax)(imum|Items))$/.test(keyword);
  }
};

/** The largest schema that OpenAI takes. */
export const OPENAI_LIMITS = { properties: 5000, levels: 10, enumValues: 1000, longEnum: 250, enumText: 15_000 };

/** How many members of each sort Anthropic takes in one schema. */
export const ANTHROPIC_LIMITS = { optional: 24, unions: 16 };
