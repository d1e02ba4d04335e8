import { createRequire } from "node:module";
import type typescript from "typescript";
import type { TypeScript } from "../../plan.js";
import { ts as bundled, system } from "../workspace/compiler.js";
import { manifestPathOf } from "../workspace/packages.js";
import type { Api } from "./api.js";

/** The part of a host that the compiler asks about files. */
export type Files = Required<Pick<typescript.ModuleResolutionHost, "readFile" | "fileExists" | "directoryExists">>;

/** A project's own TypeScript 7. */
export interface Native {
  /** Its enums and its functions for trees, under the names that TypeScript 6 has for them. */
  readonly ts: TypeScript;
  /** A compiler that reads the disk. */
  readonly api: Api;
  /** Starts a further compiler, which reads through `files`. */
  readonly start: (files: Files) => Api;
  readonly emitOnly: { readonly OnlyJs: number; readonly OnlyDts: number };
}

const load = (manifest: string, version: string): Native => {
  const require = createRequire(manifest);
  const { name } = require(manifest);
  const [tree, checking, { serverFS }] = ["ast", "sync", "fs"].map((entry) => require(`${name}/${entry}`));
  const api: Api = new checking.API();
  const ts: TypeScript = {
    ...checking,
    ...tree,
    versionMajorMinor: version,
    forEachChild: (node: typescript.Node, visit: () => unknown) => node.forEachChild(visit),
    isAccessor: tree.isAccessorDeclaration,
    isClassLike: tree.isClassLikeDeclaration,
    isGetAccessor: tree.isGetAccessorDeclaration,
    isMethodSignature: tree.isMethodSignatureDeclaration,
    isParameter: tree.isParameterDeclaration,
    isPropertySignature: tree.isPropertySignatureDeclaration,
    isSetAccessor: tree.isSetAccessorDeclaration,
    isStringLiteralLike: tree.isStringLiteralLikeNode,
    // The API has nothing for these: the paths of other projects' files, and the syntax errors of a lone text.
    sys: system,
    readConfigFile: bundled.readConfigFile,
    getOutputFileNames: bundled.getOutputFileNames,
    getParsedCommandLineOfConfigFile: bundled.getParsedCommandLineOfConfigFile,
    createSourceFile: (fileName: string, text: string, target: typescript.ScriptTarget) => {
      const { parseDiagnostics } = bundled.createSourceFile(fileName, text, target) as { parseDiagnostics?: unknown };
      const lease = api.createSourceFile(fileName, text);
      lease.dispose();
      return Object.assign(lease.sourceFile, { parseDiagnostics });
    },
  };
  const { useOS } = serverFS;
  const fromDisk = { getAccessibleEntries: useOS, realpath: useOS, stat: useOS, writeFile: useOS, removeFile: useOS };
  const start = ({ readFile, fileExists, directoryExists }: Files): Api =>
    new checking.API({ fs: { ...fromDisk, readFile, fileExists, directoryExists } });
  return { ts, api, start, emitOnly: checking.EmitOnly };
};

const loaded = new Map<string, Native>();

/** The TypeScript of the project in a folder, if that is 7.1 or later. */
export const nativeIn = (directory: string): Native | undefined => {
  const manifest = manifestPathOf("typescript", directory);
  // That compiler reads the disk itself, and so cannot see into the archives of Yarn's Plug'n'Play.
  if (!manifest || process.versions.pnp) return undefined;
  const { version, exports: entryPoints } = createRequire(manifest)(manifest);
  if (!entryPoints?.["./sync"]) return undefined;
  if (!loaded.has(manifest)) loaded.set(manifest, load(manifest, version));
  return loaded.get(manifest);
};
