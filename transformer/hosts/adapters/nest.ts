import { createRequire } from "node:module";
import path from "node:path";
import type ts from "typescript";
import { readPluginOptions } from "../../options.js";
import type { TypeScript } from "../../plan.js";
import { digestOf, transformOnEmit } from "../apply/attach.js";
import { formatDiagnostics, printWarnings, toDiagnostic } from "../apply/diagnostics.js";
import { configuredOptions, createPlanner, type Planner } from "../apply/planner.js";

// Nest's CLI hands a plugin the program just before it emits, when it has already chosen the files to emit.

/** For each file, the plan that this process last emitted it with. */
const emitted = new Map<string, string>();

/** Along with the first file, emits those that TypeScript takes to be unchanged, though their validators are not. */
const emitChangedPlans = (program: ts.Program, planFor: Planner): void => {
  const { emit } = program;
  program.emit = (file, writeFile, token, onlyDeclarations, transformers, ...rest) => {
    program.emit = emit;
    for (const other of program.getSourceFiles()) {
      const plan = planFor(other);
      const digest = plan?.replacements.length ? digestOf(plan, undefined) : "";
      if (digest !== (emitted.get(other.fileName) ?? "")) emit(other, undefined, token, false, transformers);
      emitted.set(other.fileName, digest);
    }
    return emit(file, writeFile, token, onlyDeclarations, transformers, ...rest);
  };
};

/** A build asks for its errors after this. A watching one has asked already, so they are printed. */
const report = (compiler: TypeScript, program: ts.Program, planFor: Planner): void => {
  const plans = program.getSourceFiles().flatMap((file) => planFor(file) ?? []);
  printWarnings(plans.flatMap(({ warnings }) => warnings));
  const errors = plans.flatMap(({ diagnostics }) => diagnostics.map((problem) => toDiagnostic(compiler, problem)));
  if (errors.length === 0) return;
  const printing = setImmediate(() => console.error(formatDiagnostics(compiler, errors)));
  // These are the only diagnostics that an incremental build never takes from its cache.
  const { getOptionsDiagnostics } = program;
  program.getOptionsDiagnostics = (token) => {
    clearImmediate(printing);
    return [...getOptionsDiagnostics(token), ...errors];
  };
};

/** The hook of a Nest CLI plugin. The program does the work, so the transformer that it returns has none. */
export const before = (given: object, program: ts.Program): ts.TransformerFactory<ts.SourceFile> => {
  const compiler: TypeScript = createRequire(path.resolve("package.json"))("typescript");
  const options = { ...configuredOptions(program.getCompilerOptions()), ...readPluginOptions(given) };
  const planFor = createPlanner(compiler, program, options, { lives: true });
  report(compiler, program, planFor);
  transformOnEmit(compiler, program, planFor);
  emitChangedPlans(program, planFor);
  return () => (file) => file;
};
