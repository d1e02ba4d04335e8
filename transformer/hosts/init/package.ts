import { readdirSync } from "node:fs";
import path from "node:path";
import { manifestPathOf } from "../workspace/packages.js";
import { type Command, commandsIn } from "./commands.js";
import { contentsOf, type JsonFile, readJsonFile } from "./json-file.js";

/** The parts of a package.json that set-up reads. */
export interface Manifest {
  readonly version?: string;
  readonly scripts?: Record<string, string>;
  readonly dependencies?: Record<string, string>;
  readonly devDependencies?: Record<string, string>;
  readonly peerDependencies?: Record<string, string>;
  readonly [tool: string]: unknown;
}

/** A package that is being set up. Nothing is written until every change has been worked out. */
export interface Package {
  readonly directory: string;
  readonly manifest: JsonFile;
  readonly dependencies: ReadonlySet<string>;
  /** The names in its folder. */
  readonly entries: readonly string[];
  readonly changed: JsonFile[];
  readonly done: string[];
  readonly notes: string[];
  readonly toDo: string[];
}

/** Reads the package in a folder. */
export const openPackage = (directory: string): Package => {
  const manifest = readJsonFile(path.join(directory, "package.json"));
  const { dependencies, devDependencies, peerDependencies } = contentsOf<Manifest>(manifest);
  return {
    directory,
    manifest,
    dependencies: new Set(Object.keys({ ...dependencies, ...devDependencies, ...peerDependencies })),
    entries: readdirSync(directory).sort(),
    changed: [manifest],
    done: [],
    notes: [],
    toDo: [],
  };
};

/** Plans a file that does not exist yet. */
export const addFile = (own: Package, name: string, text: string): void => {
  own.changed.push({ path: path.join(own.directory, name), original: "", text });
  own.done.push(`${name}: written`);
};

/** The scripts of a package, as they stand now. */
export const scriptsOf = (own: Package): Record<string, string> => contentsOf<Manifest>(own.manifest).scripts ?? {};

/** The commands of a package's scripts that run a program. */
export const commandsRunning = (own: Package, program: string): Command[] =>
  Object.values(scriptsOf(own))
    .flatMap((script) => commandsIn(script))
    .filter((command) => command.program === program);

/** The version of a dependency that is installed. */
export const installedVersion = (own: Package, name: string): string | undefined => {
  const manifest = manifestPathOf(name, own.directory);
  return manifest && contentsOf<Manifest>(readJsonFile(manifest)).version;
};
