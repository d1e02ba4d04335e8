import { parseUrl } from "../rules/formats/addresses.js";
import { isWithin } from "../values.js";
import type { Codec } from "./codec.js";
import { explainText } from "./codec.js";

type Link = ReturnType<typeof parseUrl> & object;

/** A copy of a `URL`. */
export const urlOfValue = (value: unknown): Link | undefined =>
  isWithin(value, "URL") ? parseUrl((value as Link).href) : undefined;

/** The `URL` that a `URL` or a text names. */
export const urlOfInput = (value: unknown): Link | undefined =>
  typeof value === "string" ? parseUrl(value) : urlOfValue(value);

/** The whole text of a `URL`. */
export const urlText = ({ href }: Link): string => href;

/** What is wrong with a value that names no URL. */
export const explainUrl: Codec["explain"] = (value, strict) => explainText(value, strict, "URL", "URL");

/** A `URL` of any scheme, which JSON carries as its text. */
export const urlCodec: Codec<Link> = {
  kind: "url",
  name: "URL",
  wire: ["string"],
  ofValue: urlOfValue,
  ofInput: urlOfInput,
  toText: urlText,
  needsEscapes: true,
  explain: explainUrl,
  schema: () => ({ type: "string", format: "uri" }),
};
