import { fileURLToPath, pathToFileURL } from "node:url";
import { importedSource } from "../workspace/runnable.js";
import { isOwnSource } from "../workspace/transform.js";
import { reportingFaults } from "./compile.js";

/** The TypeScript file of the user's own that a URL names. */
export const ownSourceAt = (url: string | undefined): string | undefined => {
  const file = url?.startsWith("file:") ? fileURLToPath(url) : undefined;
  return file && isOwnSource(file) ? file : undefined;
};

/** The specifier to hand on to Node for an import. */
export const specifierForNode = (specifier: string, parentURL: string | undefined): string => {
  const parent = ownSourceAt(parentURL);
  const source = parent && reportingFaults(() => importedSource(specifier, parent));
  return source ? pathToFileURL(source.resolvedFileName).href : specifier;
};
