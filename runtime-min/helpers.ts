// What generated code may use. It is copied into the user's file, or imported from "typeseal/helpers".

export * from "./builders/coercing.js";
export * from "./builders/derived.js";
export * from "./codecs/codec.js";
export * from "./codecs/index.js";
export * from "./errors/complaints.js";
export * from "./errors/display.js";
export * from "./errors/faults.js";
export * from "./errors/paths.js";
export * from "./errors/thrown.js";
export * from "./errors/wording.js";
export * from "./forms/coerce.js";
export * from "./forms/names.js";
export * from "./forms/text.js";
export * from "./interpret/memo.js";
export * from "./interpret/user-functions.js";
export * from "./json/read.js";
export * from "./json/write.js";
export * from "./kinds/index.js";
export * from "./model/graph.js";
export * from "./rules/index.js";
export * from "./unions/claims.js";
export * from "./unions/merge.js";
export * from "./unions/slot-table.js";
export * from "./values.js";
