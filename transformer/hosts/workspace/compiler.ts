import { getLibFiles, libFolderInMemoryPath } from "@ts-morph/common";
import { ts as bundled } from "ts-morph";
import type typescript from "typescript";
import type { TypeScript } from "../../plan.js";

/** The compiler that comes with ts-morph. It works whatever TypeScript the project has, or none. */
export const ts = bundled as unknown as TypeScript;

const libraries = new Map(getLibFiles().map(({ fileName, text }) => [`${libFolderInMemoryPath}/${fileName}`, text]));

/** Whether a file is one of the compiler's own declaration files. */
export const isLibraryFile = (fileName: string): boolean => libraries.has(fileName);

/** The declaration file that a target implies. */
export const defaultLibraryOf = (options: typescript.CompilerOptions): string =>
  `${libFolderInMemoryPath}/${ts.getDefaultLibFileName(options)}`;

/** The file system, with the standard library that ts-morph holds in memory. */
export const system: typescript.System = {
  ...ts.sys,
  getExecutingFilePath: () => `${libFolderInMemoryPath}/typescript.js`,
  fileExists: (fileName) => libraries.has(fileName) || ts.sys.fileExists(fileName),
  readFile: (fileName, encoding) => libraries.get(fileName) ?? ts.sys.readFile(fileName, encoding),
};
