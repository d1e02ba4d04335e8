import { CODES, type Problem } from "../plan.js";

/** The end of the way out for a type that has a codec. */
export const OR_REVIVE = ', or pass revive: "all"';

/** Thrown where a type cannot be derived. */
export class Refusal extends Error {
  readonly wayOut: string;
  readonly code: Problem["code"];
  /** No `underivable` policy applies to it. */
  readonly fatal: boolean;
  /** Where in the type it was met, as `.items[].lookup`. Each parent adds its step. */
  path = "";

  constructor(reason: string, wayOut: string, kind: { fatal?: boolean; code?: Problem["code"] } = {}) {
    super(reason);
    this.wayOut = wayOut;
    this.code = kind.code ?? CODES.underivable;
    this.fatal = kind.fatal ?? false;
  }

  describe(root: string): string {
    const steps = this.path.length > 160 ? `${this.path.slice(0, 80)} … ${this.path.slice(-70)}` : this.path;
    const policies =
      this.fatal || !this.path ? "" : ', or set underivable to "prune" (drop it) or "pass" (keep it unchecked)';
    return `Cannot derive ${root}${steps}: ${this.message}. ${this.wayOut}${policies}.`;
  }
}

/** Runs `read`. A refusal from it learns one more step of its path. */
export const atStep = <Value>(step: string, read: () => Value): Value => {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) error.path = step + error.path;
    throw error;
  }
};
