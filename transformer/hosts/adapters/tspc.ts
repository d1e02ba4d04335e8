import type ts from "typescript";
import { readPluginOptions, SetUpError } from "../../options.js";
import type { TypeScript } from "../../plan.js";
import { attach } from "../apply/attach.js";
import { printWarnings, toDiagnostic } from "../apply/diagnostics.js";
import { createPlanner, TRANSFORMER } from "../apply/planner.js";
import { treeTransformer } from "../apply/to-tree.js";

interface Extras {
  readonly ts: TypeScript;
  readonly addDiagnostic: (diagnostic: ts.Diagnostic) => void;
}

const asSourceTransformer = (
  program: ts.Program,
  entry: object,
  { ts, addDiagnostic }: Extras,
): ts.TransformerFactory<ts.SourceFile> => {
  const { incremental, composite, watch, tscBuild } = program.getCompilerOptions();
  if (incremental || composite || watch || tscBuild) {
    throw new SetUpError(
      `an incremental or watch build would keep stale validators. Add "transformProgram": true to the plugin entry: { "transform": "${TRANSFORMER}", "transformProgram": true }`,
    );
  }
  const planFor = createPlanner(ts, program, readPluginOptions(entry));
  return treeTransformer(ts, program, (file) => {
    const plan = planFor(file);
    printWarnings(plan?.warnings ?? []);
    for (const problem of plan?.diagnostics ?? []) addDiagnostic(toDiagnostic(ts, problem));
    return plan;
  });
};

/** ts-patch passes a program transformer four arguments, and a source transformer three. */
export const transformer = (program: unknown, ...rest: unknown[]): unknown =>
  rest.length > 2
    ? attach(
        (rest[2] as Extras).ts,
        program as ts.Program,
        readPluginOptions(rest[1] as object),
        rest[0] as ts.CompilerHost,
      )
    : asSourceTransformer(program as ts.Program, rest[0] as object, rest[1] as Extras);
