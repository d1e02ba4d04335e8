import type typescript from "typescript";
import { SetUpError } from "../../options.js";
import { fileNameOf } from "../../read/paths.js";
import { isInstalled } from "../../read/project.js";
import { attach } from "../apply/attach.js";
import { formatDiagnostics } from "../apply/diagnostics.js";
import { configuredOptions } from "../apply/planner.js";
import { openBuild, writeOutputs } from "../native/build.js";
import type { Native } from "../native/compiler.js";
import { buildOnChanges } from "../native/watch.js";
import { system, ts } from "../workspace/compiler.js";
import { type Config, nearestConfigPath, OVERRIDES, readConfig, withReferences } from "../workspace/config.js";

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

const buildNatively = (native: Native, config: Config): { succeeded: boolean; read: string[]; written: string[] } => {
  const { program, diagnostics, outputs } = openBuild(native, config, false);
  const succeeded = conclude(diagnostics());
  const texts = succeeded ? outputs() : new Map();
  writeOutputs(texts);
  const read = program.getSourceFiles().flatMap((file) => (isInstalled(file) ? [] : file.fileName));
  program.dispose();
  return { succeeded, read, written: [...texts.keys()] };
};

const watchNatively = (native: Native, configPath: string): void => {
  let configs: Config[] = [];
  buildOnChanges(() => {
    const builds: ReturnType<typeof buildNatively>[] = [];
    try {
      configs = withReferences(configPath);
      for (const config of configs) if (builds.at(-1)?.succeeded !== false) builds.push(buildNatively(native, config));
      if (builds.at(-1)?.succeeded) console.log("Found 0 errors.");
    } catch (error) {
      if (!(error instanceof SetUpError)) throw error;
      console.error(error.message);
    }
    console.log("Watching for file changes.");
    return {
      configs,
      files: builds.flatMap(({ read }) => read),
      outputs: new Set(builds.flatMap(({ written }) => written)),
    };
  });
};

/** A project with an error writes nothing. */
const buildOne = (config: Config): boolean => {
  if (config.native) return buildNatively(config.native, config).succeeded;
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
    withReferences(findConfig(project)).flatMap((config) =>
      config.native
        ? openBuild(config.native, config, true).diagnostics()
        : ts.getPreEmitDiagnostics(createProgram(config, true)),
    ),
  );
};

const watchBundled = (configPath: string): void => {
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
  for (const { sources } of withReferences(configPath)) {
    const overrides = { ...OVERRIDES, noEmitOnError: true, watch: true };
    const report = (diagnostic: typescript.Diagnostic) => print([diagnostic]);
    ts.createWatchProgram(
      ts.createWatchCompilerHost(sources[0] as string, overrides, system, createBuilder, report, status),
    );
  }
};

/** `typeseal build --watch`: builds again at each change. */
export const watch = (project?: string): void => {
  const configPath = findConfig(project);
  const { native } = readConfig(configPath);
  if (native) watchNatively(native, configPath);
  else watchBundled(configPath);
};
