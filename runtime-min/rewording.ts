type Worded = { message: string };

const reworded = /* @__PURE__ */ new WeakSet<Worded>();

/** `@errorMessage`: replaces the messages from index `from` on, unless an inner member has. */
export const reword = (errors: Worded[], from: number, message: string): void => {
  for (const error of errors.slice(from)) {
    if (!reworded.has(error)) error.message = message;
    reworded.add(error);
  }
};

/** `@writeOnly`: cuts the value from the messages that show one. They all begin "expected a". */
export const redact = (errors: Worded[], from: number): void => {
  for (const error of errors.slice(from)) {
    if (!reworded.has(error)) error.message = error.message.replace(/^(expected a[nt]? .*?), got .*/s, "$1");
  }
};
