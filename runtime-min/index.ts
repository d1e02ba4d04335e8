export * from "./api.js";
export * from "./builders.js";
export type { Choice, Decision, Prob, Scale } from "./decisions.js";
export { formatErrors, ValidationError } from "./errors.js";
export type * from "./types.js";
