import type { Issue, Result } from "../public/types.js";
import { formatErrors } from "./display.js";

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

/** The value of a result, or its errors thrown. */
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
