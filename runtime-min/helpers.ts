// What generated code may use. It is copied into the user's file, or imported from "typeseal/helpers".

export * from "./calls.js";
export * from "./checks/constraints.js";
export * from "./checks/date-time.js";
export * from "./checks/decimal.js";
export * from "./checks/formats.js";
export * from "./checks/probabilities.js";
export * from "./checks/quick-hash.js";
export * from "./checks/unique.js";
export * from "./checks/unique-items.js";
export * from "./derived.js";
export * from "./errors.js";
export * from "./forms/coerce.js";
export * from "./json.js";
export * from "./kinds/lazy.js";
export * from "./kinds/list.js";
export * from "./kinds/object.js";
export * from "./kinds/record.js";
export * from "./kinds/scalars.js";
export * from "./kinds/union.js";
export * from "./lookup.js";
export * from "./memo.js";
export * from "./messages.js";
export * from "./rewording.js";
export * from "./unions/claims.js";
export * from "./unions/merge.js";
export * from "./values.js";
