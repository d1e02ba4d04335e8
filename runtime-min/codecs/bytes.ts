import { isBase64 } from "../rules/formats/addresses.js";
import { isOpenApi } from "../schema/keywords.js";
import { isWithin } from "../values.js";
import type { Codec } from "./codec.js";
import { explainText } from "./codec.js";

/** A copy of a `Uint8Array`. */
export const bytesOfValue = (value: unknown): Uint8Array | undefined =>
  isWithin(value, "Uint8Array") ? new Uint8Array(value as Uint8Array) : undefined;

/** The bytes that a `Uint8Array` or a base64 text holds. */
export const bytesOfInput = (value: unknown): Uint8Array | undefined => {
  if (typeof value !== "string" || !isBase64(value)) return bytesOfValue(value);
  const binary = atob(value);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
};

/** Few enough bytes to pass as the arguments of one call. */
const BYTES_A_CALL = 8192;

/** Some bytes in base64. */
export const bytesText = (bytes: Uint8Array): string => {
  let binary = "";
  for (let at = 0; at < bytes.length; at += BYTES_A_CALL)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BYTES_A_CALL));
  return btoa(binary);
};

/** What is wrong with a value that holds no bytes. */
export const explainBytes: Codec["explain"] = (value, strict) => explainText(value, strict, "Uint8Array", "base64");

/** A `Uint8Array`, which JSON carries in base64. */
export const bytesCodec: Codec<Uint8Array> = {
  kind: "bytes",
  name: "Uint8Array",
  wire: ["string"],
  ofValue: bytesOfValue,
  ofInput: bytesOfInput,
  toText: bytesText,
  explain: explainBytes,
  schema: (publication) => ({
    type: "string",
    ...(isOpenApi(publication) ? { format: "byte" } : { contentEncoding: "base64" }),
  }),
  blank: "",
};
