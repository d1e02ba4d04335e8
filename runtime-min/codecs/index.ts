// One line for each codec. The transformer finds the classes here, and generated code their functions.

export * from "./date.js";
