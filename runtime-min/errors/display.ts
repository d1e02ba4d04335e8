import type { Issue } from "../public/types.js";

/** One `path: message` line for each error, for a person or for a model's correction request. */
export const formatErrors = (errors: readonly Pick<Issue, "path" | "message">[]): string =>
  errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("\n");

/** The messages of some errors by their paths, for showing beside the fields of a form. */
export const fieldErrors = (errors: readonly Pick<Issue, "path" | "message">[]): Record<string, string[]> => {
  const fields = new Map<string, string[]>();
  for (const { path, message } of errors) fields.get(path)?.push(message) ?? fields.set(path, [message]);
  return Object.fromEntries(fields);
};
