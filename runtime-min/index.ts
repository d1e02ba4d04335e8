export * from "./builders/index.js";
export { fieldErrors, formatErrors } from "./errors/display.js";
export { localize } from "./errors/localize.js";
export { ValidationError } from "./errors/thrown.js";
export * from "./public/calls.js";
export type { Choice, Decision, Prob, Scale } from "./public/decisions.js";
export type { Default, HasDefault, Input } from "./public/input.js";
export type * from "./public/types.js";
