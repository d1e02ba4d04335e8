import path from "node:path";

// TypeScript names a file with forward slashes on every system. A path's shape says which system's rules hold for it.

const rulesFor = (file: string): typeof path.posix => (/^([a-z]:[\\/]|[\\/]{2}\w)/i.test(file) ? path.win32 : path);

/** A path as TypeScript names files. Tools spell a drive's letter in either case, so it gets one. */
export const fileNameOf = (file: string): string => {
  const rules = rulesFor(file);
  return rules
    .resolve(file)
    .replaceAll(rules.sep, "/")
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());
};

/** A file's name as the system spells it, which is what watchers compare. */
export const systemPathOf = (fileName: string): string => rulesFor(fileName).normalize(fileName);

/** The way from a folder to a file, with forward slashes. */
export const relativePath = (directory: string, file: string): string => {
  const rules = rulesFor(file);
  return rules.relative(directory, file).replaceAll(rules.sep, "/");
};

/** The Vue or Svelte component that a name is the script of, if there is no such file on the disk. */
export const componentNamedBy = (fileName: string): string | undefined =>
  /^(.*\.(?:vue|svelte))\.(?:tsx?|mts)$/.exec(fileName)?.[1];
