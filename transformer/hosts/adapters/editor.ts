import type ts from "typescript";
import type { Problem, TypeScript } from "../../plan.js";
import { toDiagnostic } from "../apply/diagnostics.js";
import { configuredOptions, createPlanner, type Planner } from "../apply/planner.js";

const withDerivationErrors = (ts: TypeScript, service: ts.LanguageService): ts.LanguageService => {
  const planners = new WeakMap<ts.Program, Planner>();

  const problemsIn = (program: ts.Program, file: ts.SourceFile): Problem[] => {
    const planFor =
      planners.get(program) ??
      createPlanner(ts, program, configuredOptions(program.getCompilerOptions()), { lives: true });
    planners.set(program, planFor);
    // A fault in a tag shows only when a call, in any file, reaches it.
    const callers = /\/\*\*[\s\S]*@/.test(file.text) ? program.getSourceFiles() : [file];
    return callers.flatMap((caller) => planFor(caller)?.diagnostics ?? []).filter((problem) => problem.file === file);
  };

  return {
    ...service,
    getSemanticDiagnostics: (fileName) => {
      const program = service.getProgram();
      const file = program?.getSourceFile(fileName);
      const own = program && file ? problemsIn(program, file).map((problem) => toDiagnostic(ts, problem)) : [];
      return [...service.getSemanticDiagnostics(fileName), ...ts.sortAndDeduplicateDiagnostics(own)];
    },
  };
};

/** A language-service plugin. It adds to the diagnostics alone, so hover and completion never wait for it. */
export const editorPlugin = ({ typescript }: { typescript: unknown }): object => ({
  create: (info: ts.server.PluginCreateInfo) => withDerivationErrors(typescript as TypeScript, info.languageService),
});
