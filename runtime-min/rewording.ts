import { namesSecret, withoutValue } from "./secrets.js";

type Worded = { path: unknown; message: string };

const reworded = /* @__PURE__ */ new WeakSet<Worded>();

/** `@errorMessage`: replaces the messages from index `from` on, unless an inner member has. */
export const reword = (errors: Worded[], from: number, message: string): void => {
  for (const error of errors.slice(from)) {
    if (!reworded.has(error)) error.message = message;
    reworded.add(error);
  }
};

/** `@writeOnly`: cuts the value from the messages from index `from` on. */
export const redact = (errors: Worded[], from: number): void => {
  for (const error of errors.slice(from)) if (!reworded.has(error)) error.message = withoutValue(error.message);
};

/** Cuts the value from each message whose path names a secret. */
export const hideSecrets = <Errors extends Worded[]>(errors: Errors): Errors => {
  for (const error of errors) {
    if (error.message.startsWith("expected a") && namesSecret(`${error.path}`)) redact([error], 0);
  }
  return errors;
};
