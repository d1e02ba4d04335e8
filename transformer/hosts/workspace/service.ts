import { statSync } from "node:fs";
import type typescript from "typescript";
import { type Host, nativePrograms } from "../native/programs.js";
import { defaultLibraryOf, isLibraryFile, system, ts } from "./compiler.js";
import { readScript, realFileOf, scriptNameOf } from "./components.js";
import { type Config, defaultConfig, readConfig } from "./config.js";

/** A language service over one tsconfig, which looks at the disk only when it is told to. */
export interface Service {
  readonly config: () => Config;
  /** The files that the config lists, with the scripts of its components. */
  readonly roots: () => readonly string[];
  /** The current program, with this file in it. `text` stands in for what is on the disk. */
  readonly programWith: (fileName: string, text?: string) => typescript.Program;
  /** Takes in any change to these files, and says whether there was one. */
  readonly recheck: (fileNames: Iterable<string>) => boolean;
  /** Takes in any change at all: to the config, to files, and to what imports lead to. */
  readonly refresh: () => void;
}

interface Script {
  readonly stamp: string;
  readonly version: string;
  readonly text: string | undefined;
}

const stampOf = (fileName: string): string => {
  const stats = isLibraryFile(fileName) ? undefined : statSync(realFileOf(fileName), { throwIfNoEntry: false });
  return stats ? `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}` : "";
};

const registry = ts.createDocumentRegistry(system.useCaseSensitiveFileNames);
// Shared, like the registry, which takes two files with one name and one version to be the same.
const scripts = new Map<string, Script>();
let lastVersion = 0;

const store = (fileName: string, stamp: string, text: string | undefined): Script => {
  const known = scripts.get(fileName);
  const script = { stamp, text, version: known && known.text === text ? known.version : `${++lastVersion}` };
  scripts.set(fileName, script);
  return script;
};

const load = (fileName: string): Script => store(fileName, stampOf(fileName), readScript(fileName));
const scriptOf = (fileName: string): Script => scripts.get(fileName) ?? load(fileName);

const keyOf = ({ options, nativeOptions, fileNames, components }: Config): string =>
  JSON.stringify([options, nativeOptions, fileNames, components]);

const rootsOf = ({ fileNames, components }: Config): string[] => [
  ...fileNames,
  ...components.map((component) => scriptNameOf(component, system.readFile(component) ?? "")),
];

/** The service for a tsconfig, or for the defaults where there is none. */
export const createService = (configPath: string | undefined): Service => {
  const read = () => (configPath ? readConfig(configPath) : defaultConfig());
  let config = read();
  let roots = rootsOf(config);
  const extraRoots = new Set<string>();
  /** The paths that imports were looked for under, in vain. */
  const missing = new Set<string>();
  let generation = 0;
  let resolvesAfresh = false;

  const host: typescript.LanguageServiceHost & Host = {
    getProjectVersion: () => `${generation} ${lastVersion}`,
    getCompilationSettings: () => config.options,
    getScriptFileNames: () => [...roots, ...extraRoots],
    getScriptVersion: (fileName) => scriptOf(fileName).version,
    getScriptSnapshot: (fileName) => {
      const { text } = scriptOf(fileName);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
    getDefaultLibFileName: defaultLibraryOf,
    getCurrentDirectory: system.getCurrentDirectory,
    useCaseSensitiveFileNames: () => system.useCaseSensitiveFileNames,
    fileExists: (fileName) => {
      const exists =
        system.fileExists(fileName) || (realFileOf(fileName) !== fileName && readScript(fileName) !== undefined);
      if (!exists && !fileName.includes("/node_modules/")) missing.add(fileName);
      return exists;
    },
    directoryExists: (directory) => {
      const exists = system.directoryExists(directory);
      if (!exists) missing.add(directory);
      return exists;
    },
    readFile: system.readFile,
    getDirectories: system.getDirectories,
    realpath: system.realpath,
    hasInvalidatedResolutions: () => resolvesAfresh,
  };
  const readFile = (fileName: string) => scriptOf(fileName).text;
  const service = config.native
    ? { getProgram: nativePrograms(config.native, { ...host, readFile }, () => config) }
    : ts.createLanguageService(host, registry);

  const recheck = (fileNames: Iterable<string>): boolean => {
    const before = lastVersion;
    for (const fileName of fileNames) {
      const known = scripts.get(fileName);
      if (!known || known.stamp === stampOf(fileName)) continue;
      if (load(fileName).text === undefined) resolvesAfresh = true;
    }
    return lastVersion > before;
  };

  return {
    config: () => config,
    roots: () => roots,
    recheck,
    programWith: (fileName, text) => {
      recheck([fileName]);
      if (text !== undefined) store(fileName, scriptOf(fileName).stamp, text);
      if (!service.getProgram()?.getSourceFile(fileName)) {
        extraRoots.add(fileName);
        generation++;
      }
      const program = service.getProgram() as typescript.Program;
      resolvesAfresh = false;
      return program;
    },
    refresh: () => {
      const next = read();
      if (keyOf(next) !== keyOf(config)) {
        config = next;
        roots = rootsOf(config);
        generation++;
      }
      recheck([...scripts.keys()]);
      if ([...missing].some((path) => stampOf(path) !== "")) {
        missing.clear();
        resolvesAfresh = true;
        generation++;
      }
    },
  };
};
