import path from "node:path";
import type typescript from "typescript";
import { SetUpError } from "../../options.js";
import { fileNameOf } from "../../read/paths.js";
import { formatDiagnostics } from "../apply/diagnostics.js";
import { type Native, nativeIn } from "../native/compiler.js";
import { fromRemote } from "../native/diagnostics.js";
import { system, ts } from "./compiler.js";
import { COMPONENT_ENDINGS, isComponent } from "./components.js";

/** A tsconfig as it was parsed. */
export interface Config extends typescript.ParsedCommandLine {
  /** The tsconfig and those that it extends. */
  readonly sources: readonly string[];
  /** The Vue and Svelte components that it includes. */
  readonly components: readonly string[];
  /** The project's own compiler, if that is TypeScript 7. */
  readonly native?: Native;
  /** The options as that compiler reads them. It knows values that the bundled one does not. */
  readonly nativeOptions?: typescript.CompilerOptions;
}

const NO_INPUTS = [18002, 18003];

/** The project's own TypeScript may be older than the bundled one, and still take what that deprecates. */
export const OVERRIDES: typescript.CompilerOptions = { ignoreDeprecations: "6.0" };

/** Parses a tsconfig. Throws for one that is broken. */
export const readConfig = (configPath: string): Config => {
  const text = system.readFile(configPath);
  if (text === undefined) throw new SetUpError(`cannot read ${configPath}.`);
  const source = ts.parseJsonText(configPath, text) as typescript.TsConfigSourceFile;
  const parsed = ts.parseJsonSourceFileConfigFileContent(
    source,
    system,
    path.dirname(configPath),
    OVERRIDES,
    configPath,
    undefined,
    COMPONENT_ENDINGS.map((extension) => ({ extension, isMixedContent: true, scriptKind: ts.ScriptKind.Deferred })),
  );
  const native = nativeIn(path.dirname(configPath));
  const own = native?.api.parseConfigFile(configPath);
  const errors = own ? fromRemote(own.errors) : ts.getConfigFileParsingDiagnostics(parsed);
  const [error] = errors.filter(({ code }) => !NO_INPUTS.includes(code));
  if (error) throw new SetUpError(`${configPath} is broken.\n${formatDiagnostics(ts, [error]).trimEnd()}`);
  return {
    ...parsed,
    fileNames: parsed.fileNames.filter((fileName) => !isComponent(fileName)),
    components: parsed.fileNames.filter(isComponent),
    native,
    nativeOptions: own?.options,
    sources: [configPath, ...(source.extendedSourceFiles ?? [])],
  };
};

/** The configuration for files that have no tsconfig. */
export const defaultConfig = (): Config => ({
  options: {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    allowImportingTsExtensions: true,
    noEmit: true,
  },
  fileNames: [],
  components: [],
  errors: [],
  sources: [],
  native: nativeIn("."),
});

/** The tsconfig in a folder or in the nearest one above it. */
export const nearestConfigPath = (directory: string): string | undefined =>
  ts.findConfigFile(fileNameOf(directory), system.fileExists);

/** The tsconfigs of a project's references. */
export const referencedPaths = ({ projectReferences = [] }: Config): string[] =>
  projectReferences.map(ts.resolveProjectReferencePath);

/** A config and all that it refers to, each after those that it needs. */
export const withReferences = (configPath: string, seen = new Set<string>()): Config[] => {
  if (seen.has(configPath)) return [];
  seen.add(configPath);
  const config = readConfig(configPath);
  return [...referencedPaths(config).flatMap((reference) => withReferences(reference, seen)), config];
};
