// One line for each file of kinds. Generated type values take their behaviours from here.

export * from "./lazy.js";
export * from "./list.js";
export * from "./object.js";
export * from "./record.js";
export * from "./scalars.js";
export * from "./transform.js";
export * from "./union.js";
