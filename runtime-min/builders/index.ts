// The builders that users call. The transformer calls the same ones to rebuild a constant chain.

export * from "./conversions.js";
export * from "./formats.js";
export * from "./kinds.js";
export * from "./rules.js";
