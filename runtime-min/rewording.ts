import type { Issue } from "./types.js";

const reworded = /* @__PURE__ */ new WeakSet<Issue>();

/** `@errorMessage`: replaces the messages from index `from` on, unless an inner member has. */
export const reword = (errors: Issue[], from: number, message: string): void => {
  for (const error of errors.slice(from)) {
    if (!reworded.has(error)) error.message = message;
    reworded.add(error);
  }
};

/** `@writeOnly`: cuts the value from the messages that show one. They all begin "expected a". */
export const redact = (errors: Issue[], from: number): void => {
  for (const error of errors.slice(from)) {
    if (!reworded.has(error)) error.message = error.message.replace(/^(expected a[nt]? .*?), got .*/s, "$1");
  }
};
