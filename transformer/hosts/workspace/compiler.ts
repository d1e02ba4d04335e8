import { getLibFiles, libFolderInMemoryPath } from "@ts-morph/common";
import { ts as bundled } from "ts-morph";
import type typescript from "typescript";
import type { TypeScript } from "../../plan.js";
import { withPackageLinks } from "./plug-and-play.js";

/** The compiler that comes with ts-morph. It works whatever TypeScript the project has, or none. */
export const ts = bundled as unknown as TypeScript;

const libraries = new Map(getLibFiles().map(({ fileName, text }) => [`${libFolderInMemoryPath}/${fileName}`, text]));

/** Whether a file is one of the compiler's own declaration files. */
export const isLibraryFile = (fileName: string): boolean => libraries.has(fileName);

/** The declaration file that a target implies. */
export const defaultLibraryOf = (options: typescript.CompilerOptions): string =>
  `${libFolderInMemoryPath}/${ts.getDefaultLibFileName(options)}`;

const disk = process.versions.pnp ? withPackageLinks(ts.sys) : ts.sys;

/** The file system, with the standard library that ts-morph holds in memory. */
export const system: typescript.System = {
  ...disk,
  getExecutingFilePath: () => `${libFolderInMemoryPath}/typescript.js`,
  fileExists: (fileName) => libraries.has(fileName) || disk.fileExists(fileName),
  readFile: (fileName, encoding) => libraries.get(fileName) ?? disk.readFile(fileName, encoding),
};
