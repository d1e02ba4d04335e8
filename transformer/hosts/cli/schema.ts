import type typescript from "typescript";
import type { Options } from "../../../runtime-min/public/types.js";
import { renderSchema } from "../../../runtime-min/schema/render.js";
import { SetUpError } from "../../options.js";
import { createCallReader } from "../../read/calls/call-reader.js";
import { fileNameOf } from "../../read/paths.js";
import { createProject } from "../../read/project.js";
import { isUnresolved } from "../../read/type-parts.js";
import { toType } from "../../toolkit.js";
import { formatDiagnostics, printWarnings, toDiagnostic } from "../apply/diagnostics.js";
import { configuredOptions } from "../apply/planner.js";
import { compilerOf } from "../native/program.js";
import { ts as bundled, system } from "../workspace/compiler.js";
import { serviceFor } from "../workspace/workspace.js";
import { requireFile } from "./run.js";

/** The type is read from a call that is added to the file in memory, so it means what it would mean there. */
export const printSchema = (file: string, type: string, given: Options): void => {
  requireFile(file);
  const fileName = fileNameOf(file);
  const text = system.readFile(fileName) ?? "";
  const program = serviceFor(fileName).programWith(fileName, `${text}\n;toJsonSchema<${type}>();`);
  const source = program.getSourceFile(fileName);
  if (!source) throw new SetUpError(`${file} is not a TypeScript file.`);
  const ts = compilerOf(program);
  const broken = program.getSyntacticDiagnostics(source);
  const inFile = broken.filter(({ start }) => start < text.length);
  if (inFile.length > 0)
    throw new SetUpError(`${file} does not parse.\n${formatDiagnostics(bundled, inFile).trimEnd()}`);

  const project = createProject(ts, program);
  const call = (source.statements.at(-1) as typescript.ExpressionStatement).expression;
  const node = broken.length === 0 && ts.isCallExpression(call) && call.typeArguments?.[0];
  if (!node || isUnresolved(project, project.checker.getTypeFromTypeNode(node))) {
    const declared = source.statements.flatMap((statement) =>
      ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement) ? statement.name.text : [],
    );
    throw new SetUpError(
      `${file} has no type ${type}.${declared.length > 0 ? ` It declares ${declared.slice(0, 20).join(", ")}.` : ""}`,
    );
  }

  const { helpers, ...defaults } = configuredOptions(program.getCompilerOptions());
  const reader = createCallReader(project, source, { ...defaults, ...given });
  const reading = reader.readStatic(call, "toJsonSchema");
  printWarnings(reader.warnings);
  if ("problems" in reading) {
    const messages = reading.problems.map((problem) =>
      problem.file === source && problem.start > text.length
        ? `NOLA${problem.code}: ${problem.message}`
        : `\n${formatDiagnostics(bundled, [toDiagnostic(bundled, problem)]).trimEnd()}`,
    );
    throw new SetUpError(messages.join("\n"));
  }
  try {
    console.log(JSON.stringify(renderSchema(toType(reading.type), reading.options), null, 2));
  } catch (error) {
    throw error instanceof TypeError ? new SetUpError(`${error.message.replace("typeseal: ", "")}.`) : error;
  }
};
