// One line for each file of codecs. The transformer finds the classes here, and generated code their functions.

export * from "./bigint.js";
export * from "./bytes.js";
export * from "./collections.js";
export * from "./date.js";
export * from "./files.js";
export * from "./url.js";
