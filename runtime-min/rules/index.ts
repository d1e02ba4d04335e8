// One line for each file of rules. The transformer finds the tags here, and generated code their tests.

export * from "./bounds.js";
export * from "./files.js";
export * from "./format.js";
export * from "./integer.js";
export * from "./multiple-of.js";
export * from "./pattern.js";
export * from "./probabilities.js";
export * from "./properties.js";
export * from "./refine.js";
export * from "./text-changes.js";
export * from "./unique-items.js";
export * from "./unique-keys.js";
