import nodeModule from "node:module";
import type typescript from "typescript";

// Under Yarn's Plug'n'Play there is no node_modules. The compiler is shown one, with a link for each dependency.

interface PnpApi {
  resolveToUnqualified(request: string, issuer: string, options: { considerBuiltins: boolean }): string | null;
}

const { findPnpApi } = nodeModule as { findPnpApi?: (file: string) => PnpApi | null };

const PACKAGE_PATH = /^(.*\/)node_modules\/((?:@[^/]+\/)?[^@/][^/]*)(.*)$/;
const FOLDER_OF_PACKAGES = /\/node_modules(\/@[^/]+)?\/?$/;

/** The true place of a path that leads through such a link. Yarn has taught `fs` to read from its archives. */
const followLink = (file: string): string => {
  const [, issuer = "", name = "", rest = ""] = PACKAGE_PATH.exec(file) ?? [];
  if (!name || issuer.endsWith(".zip/")) return file;
  try {
    const home = findPnpApi?.(issuer)?.resolveToUnqualified(name, issuer, { considerBuiltins: false });
    return home ? home.replaceAll("\\", "/").replace(/\/$/, "") + rest : file;
  } catch {
    // It is not a dependency of the issuer.
    return file;
  }
};

/** A file system with those links in it. */
export const withPackageLinks = (disk: typescript.System): typescript.System => {
  const followed = (file: string) => (disk.fileExists(file) || disk.directoryExists(file) ? file : followLink(file));
  return {
    ...disk,
    fileExists: (file) => disk.fileExists(followed(file)),
    readFile: (file, encoding) => disk.readFile(followed(file), encoding),
    directoryExists: (folder) => FOLDER_OF_PACKAGES.test(folder) || disk.directoryExists(followed(folder)),
    realpath: (file) => disk.realpath?.(followed(file)) ?? file,
  };
};
