import type { Wording } from "../model/node.js";
import type { Fault } from "../model/runnable.js";
import type { Path } from "./faults.js";
import { pathText } from "./paths.js";
import { namesSecret } from "./secrets.js";

/** `@errorMessage`: words the faults, from index `from` on, of the value at `path` itself. Those within it have longer paths. */
export const reword = (errors: Fault<Path>[], from: number, path: Path, wording: Wording): void => {
  const general = wording["*"];
  let isSaid = false;
  for (const fault of errors.splice(from)) {
    const { complaint } = fault;
    const isOwn = fault.path.length === path.length && (!complaint.isWorded || complaint.code === "refine");
    const message = isOwn ? (wording[complaint.code] ?? general) : undefined;
    if (message === undefined) errors.push(fault);
    else if (message !== general || !isSaid) {
      errors.push({ path: fault.path, complaint: { ...complaint, message, isWorded: true } });
      isSaid ||= message === general;
    }
  }
};

/** `@writeOnly`: keeps the value out of the faults from index `from` on. */
export const redact = (errors: Fault<Path>[], from: number): void => {
  for (const fault of errors.slice(from)) fault.detail = undefined;
};

/** Keeps the value out of each fault whose path names a secret. */
export const hideSecrets = <Form extends Path>(errors: Fault<Form>[]): Fault<Form>[] => {
  for (const fault of errors) {
    const { path, detail } = fault;
    if (detail && namesSecret(typeof path === "string" ? path : pathText(path))) fault.detail = undefined;
  }
  return errors;
};
