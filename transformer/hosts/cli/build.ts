import type typescript from "typescript";
import { SetUpError } from "../../options.js";
import { attach } from "../apply/attach.js";
import { formatDiagnostics } from "../apply/diagnostics.js";
import { configuredOptions } from "../apply/planner.js";
import { system, ts } from "../workspace/compiler.js";
import { type Config, fileNameOf, nearestConfigPath, OVERRIDES, withReferences } from "../workspace/config.js";

const findConfig = (project: string | undefined): string => {
  const found =
    project && system.directoryExists(project) ? `${project}/tsconfig.json` : (project ?? nearestConfigPath("."));
  if (!found)
    throw new SetUpError("there is no tsconfig.json here or in a folder above. `npx typeseal init` writes one.");
  return fileNameOf(found);
};

const print = (diagnostics: readonly typescript.Diagnostic[]): void => {
  system.write(formatDiagnostics(ts, diagnostics, process.stdout.isTTY && process.stdout.hasColors()));
};

/** Says whether there was nothing to report. */
const conclude = (found: readonly typescript.Diagnostic[]): boolean => {
  const diagnostics = ts.sortAndDeduplicateDiagnostics(found);
  if (diagnostics.length === 0) return true;
  print(diagnostics);
  system.write(`\nFound ${diagnostics.length} error${diagnostics.length === 1 ? "" : "s"}.\n`);
  process.exitCode = 1;
  return false;
};

const createProgram = (
  { fileNames, options, projectReferences, errors }: Config,
  readsSources: boolean,
): typescript.Program => {
  const host = Object.assign(ts.createIncrementalCompilerHost(options, system), {
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    useSourceOfProjectReferenceRedirect: () => readsSources,
  });
  const program = ts.createProgram({
    rootNames: fileNames,
    options,
    projectReferences,
    host,
    configFileParsingDiagnostics: errors,
  });
  return attach(ts, program, configuredOptions(options));
};

/** A project with an error writes nothing. */
const buildOne = (config: Config): boolean => {
  const program = createProgram(config, false);
  return conclude(ts.getPreEmitDiagnostics(program)) && conclude(program.emit().diagnostics);
};

/** `typeseal build`: checks a project and emits it. */
export const build = (project?: string): void => {
  withReferences(findConfig(project)).every(buildOne);
};

/** `typeseal check`: reports a project's errors, and emits nothing. */
export const check = (project?: string): void => {
  conclude(
    withReferences(findConfig(project)).flatMap((config) => ts.getPreEmitDiagnostics(createProgram(config, true))),
  );
};

/** `typeseal build --watch`: builds again at each change. */
export const watch = (project?: string): void => {
  const createBuilder: typescript.CreateProgram<typescript.EmitAndSemanticDiagnosticsBuilderProgram> = (
    rootNames,
    options,
    host,
    previous,
    errors,
    projectReferences,
  ) => {
    const program = ts.createProgram({
      rootNames: rootNames ?? [],
      options: options ?? {},
      host,
      oldProgram: previous?.getProgram(),
      projectReferences,
      configFileParsingDiagnostics: errors,
    });
    attach(ts, program, configuredOptions(program.getCompilerOptions()));
    return ts.createEmitAndSemanticDiagnosticsBuilderProgram(
      program,
      host as typescript.BuilderProgramHost,
      previous,
      errors,
    );
  };
  const status = ({ messageText }: typescript.Diagnostic) =>
    console.log(ts.flattenDiagnosticMessageText(messageText, "\n"));
  // Each project watches the declarations of those that it refers to.
  for (const { sources } of withReferences(findConfig(project))) {
    const overrides = { ...OVERRIDES, noEmitOnError: true, watch: true };
    const report = (diagnostic: typescript.Diagnostic) => print([diagnostic]);
    ts.createWatchProgram(
      ts.createWatchCompilerHost(sources[0] as string, overrides, system, createBuilder, report, status),
    );
  }
};
