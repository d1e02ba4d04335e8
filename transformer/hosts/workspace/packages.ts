import { createRequire } from "node:module";
import path from "node:path";

/** The package.json of a package, as the files of a folder would find it. */
export const manifestPathOf = (name: string, directory: string): string | undefined => {
  try {
    return createRequire(path.resolve(directory, "package.json")).resolve(`${name}/package.json`);
  } catch {
    return undefined;
  }
};

/** Whether a file can import typeseal. */
export const findsTypeseal = (file: string): boolean => manifestPathOf("typeseal", path.dirname(file)) !== undefined;
