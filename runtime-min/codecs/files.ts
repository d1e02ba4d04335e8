import { mismatch, unwritable } from "../errors/complaints.js";
import { isWithin } from "../values.js";
import type { Codec } from "./codec.js";

/** A `File` as it is. */
export const fileOf = (value: unknown): unknown => (isWithin(value, "File") ? value : undefined);

/** A `Blob` as it is. A `File` is one too. */
export const blobOf = (value: unknown): unknown => (isWithin(value, "Blob") ? value : fileOf(value));

/** What is wrong with a value that is no `File`. */
export const explainFile: Codec["explain"] = (value) => ({ complaint: mismatch(value, "File") });

/** What is wrong with a value that is no `Blob`. */
export const explainBlob: Codec["explain"] = (value) => ({ complaint: mismatch(value, "Blob") });

const uploadCodec = (
  kind: "file" | "blob",
  name: string,
  read: Codec["ofValue"],
  explain: Codec["explain"],
): Codec => ({
  kind,
  name,
  wire: [],
  ofValue: read,
  ofInput: read,
  whyUnwritable: unwritable,
  explain,
  schema: () => ({ type: "string", format: "binary" }),
});

/** A `File`, which only a form can carry. */
export const fileCodec = /* @__PURE__ */ uploadCodec("file", "File", fileOf, explainFile);

/** A `Blob`, which only a form can carry. */
export const blobCodec = /* @__PURE__ */ uploadCodec("blob", "Blob", blobOf, explainBlob);
