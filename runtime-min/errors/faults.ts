import type { Key } from "../model/node.js";
import type { Complaint, Fault, Outcome } from "../model/runnable.js";
import type { Issue, Messages, Result } from "../public/types.js";
import { mismatch, THREW, TOO_MANY, thrownText, tooDeep } from "./complaints.js";
import { pathText } from "./paths.js";

// While a value is checked, a fault's path starts at the value at hand. Each parent puts its own step in front on the
// way out, so valid data builds no paths. Faults become errors once, when the whole value has been checked.

/** A path as text or as keys. `concat` joins two of either form. */
export type Path = string | Key[];

/** Adds a fault. */
export const report = (errors: Fault<Path>[], path: Path, complaint: Complaint, detail?: string): undefined => {
  errors.push({ path, complaint, detail });
};

/** Adds a fault that lacks only its path. */
export const reportFault = (errors: Fault<Path>[], path: Path, { complaint, detail }: Omit<Fault, "path">): undefined =>
  report(errors, path, complaint, detail);

/** Adds the fault of a value of the wrong kind. This keeps generated functions short enough for the engine to inline. */
export const reportKind = (errors: Fault<Path>[], path: Path, value: unknown, expected: string): undefined =>
  report(errors, path, mismatch(value, expected));

/** Moves the faults from index `from` on under the start of a path. */
export const nest = (errors: Fault<Path>[], from: number, start: Path): void => {
  for (let index = from; index < errors.length; index++) {
    const fault = errors[index] as Fault<string>;
    fault.path = (start as string).concat(fault.path);
  }
};

/** Takes the dot from the start of each path, once it is whole. */
export const rooted = (errors: Fault<string>[]): Fault<string>[] => {
  for (const fault of errors) if (fault.path[0] === ".") fault.path = fault.path.slice(1);
  return errors;
};

/** Cuts a list of faults at the limit, and says so at the path of the `root`. */
export const limited = <Form extends Path>(errors: Fault<Form>[], maxErrors: number, root: Form): Fault<Form>[] =>
  errors.length > maxErrors ? [...errors.slice(0, maxErrors), { path: root, complaint: TOO_MANY }] : errors;

/** Thrown where a value is nested past the limit, to stop at once. */
export const TOO_DEEP = {};

/** The one fault of a validation that was stopped by what was thrown. */
export const stopped = <Form extends Path>(reason: unknown, root: Form): Fault<Form>[] => [
  { path: root, complaint: THREW, detail: thrownText(reason) },
];

/** As `stopped`, for a type whose values can be too deep. */
export const stoppedWithin = <Form extends Path>(reason: unknown, root: Form, maxDepth: number): Fault<Form>[] =>
  reason === TOO_DEEP ? [{ path: root, complaint: tooDeep(maxDepth) }] : stopped(reason, root);

/** The error for a fault. */
export const toIssue = <Form>({ path, complaint, detail = "" }: Fault<Form>): Omit<Issue, "path"> & { path: Form } => {
  const { code, expected } = complaint;
  const message = complaint.message + detail;
  return expected === undefined ? { path, message, code } : { path, message, code, expected };
};

/** The result for some errors, or the outcome for some faults. */
export const failed = <Error>(errors: Error[]): { ok: false; value: undefined; errors: Error[] } => ({
  ok: false,
  value: undefined,
  errors,
});

/** The result for faults whose paths are text. */
export const failure = (errors: Fault<string>[]): Result<never> => failed(errors.map(toIssue));

/** The error for a fault whose path is keys, in the words of a locale unless the user has worded it. */
export const finishFault = (fault: Fault, locale?: Messages): Issue => {
  const issue = toIssue({ ...fault, path: pathText(fault.path) });
  if (locale && !fault.complaint.isWorded) issue.message = locale[issue.code]?.(issue) ?? issue.message;
  return issue;
};

/** The result for faults whose paths are keys. */
export const toResult = (outcome: Outcome, locale?: Messages): Result<unknown> =>
  outcome.ok ? outcome : failed(outcome.errors.map((fault) => finishFault(fault, locale)));
