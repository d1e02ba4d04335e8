import { mismatch, TOO_MANY, whyAborted } from "./messages.js";
import type { Issue, Result } from "./types.js";

// While generated code checks a value, an error's path is relative to the value at hand and starts with "."
// or "[". Each parent puts its own step in front on the way out, so valid data builds no paths.

export const report = (errors: Issue[], path: string, message: string): undefined => {
  errors.push({ path, message });
};

// The next two keep generated functions short, which lets the engine inline them.

export const reportKind = (errors: Issue[], path: string, value: unknown, expected: string): number =>
  errors.push({ path, message: mismatch(value, expected) });

export const resultOf = (value: unknown, errors: Issue[]): Result<unknown> =>
  errors.length ? { ok: false, value: undefined, errors } : { ok: true, value, errors: errors as [] };

/** Moves the errors from index `from` on under a step of the path. */
export const nest = (errors: Issue[], from: number, step: string): void => {
  for (let index = from; index < errors.length; index++) {
    const error = errors[index] as Issue;
    error.path = step + error.path;
  }
};

/** A key or an index as it reads in a path, cut at 256 characters. The step at `place` 0 has no dot. */
export const keyStep = (key: string | number, place = 1): string => {
  if (`${key}`.length > 256) key = `${(key as string).slice(0, 256)}…`;
  return /^[\p{IDS}_$][\p{IDC}$]*$/u.test(`${key}`) ? `${place ? "." : ""}${key}` : `[${JSON.stringify(key)}]`;
};

/** The keys and indexes that a finished path names. */
export const pathSteps = (path: string): (string | number)[] =>
  (path.match(/"(?:\\.|[^"\\])*"|[^.[\]]+/gs) ?? []).map((step) => (/^["\d]/.test(step) ? JSON.parse(step) : step));

/** Takes the dot from the start of each path, once it is whole. */
export const rooted = (errors: Issue[]): Issue[] => {
  for (const error of errors) if (error.path[0] === ".") error.path = error.path.slice(1);
  return errors;
};

export const limited = (errors: Issue[], maxErrors: number): Issue[] => {
  if (errors.length > maxErrors) {
    errors.length = maxErrors;
    report(errors, "", TOO_MANY);
  }
  return errors;
};

export const aborted = (reason: unknown): Result<never> =>
  resultOf(undefined, [{ path: "", message: whyAborted(reason) }]) as Result<never>;

/** One `path: message` line for each error, for a person or for a model's correction request. */
export const formatErrors = (errors: readonly Issue[]): string =>
  errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("\n");

const errorBrand = /* @__PURE__ */ Symbol.for("typeseal.error");

const isValidationError = (value: unknown): boolean =>
  typeof value === "object" && value !== null && errorBrand in value;

/** What `parse` and `stringify` throw. `instanceof` holds whichever file threw it. */
export class ValidationError extends Error {
  /** Everything that was wrong with the value. */
  declare readonly errors: Issue[];

  constructor(errors: Issue[]) {
    super(formatErrors(errors));
    this.name = "ValidationError";
    this.errors = errors;
    Object.defineProperty(this, errorBrand, { value: true });
  }

  // Each compiled file has its own copy of this class, so the prototype chain cannot tell.
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass is told by its prototype, as usual
    const { prototype } = this;
    return prototype === ValidationError.prototype
      ? isValidationError(value)
      : Object.prototype.isPrototypeOf.call(prototype, value as object);
  }
}

export const unwrap = <T>(result: Result<T>): T => {
  if (result.ok) return result.value;
  throw new ValidationError(result.errors);
};

/** Stands in for a call that could not be compiled. */
export const uncompiled = (reason: string): never => {
  throw new Error(reason);
};

/** Throws where the library is misused. */
export function demand(condition: unknown, cause: string): asserts condition {
  if (!condition) throw new TypeError(`typeseal: ${cause}`);
}
