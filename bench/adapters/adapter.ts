import type { Job, Row } from "../rows.js";
import type { Spec } from "../spec.js";

/** A library's fastest documented way to do a job. `read` takes the answer out of what `run` gave, untimed. */
export interface Operation {
  readonly run: (input: any) => any;
  readonly read?: (result: any) => unknown;
}

export type Adapter = (spec: Spec, row: Row) => Partial<Record<Job, () => Operation | Promise<Operation>>>;

export const standardOf = (schema: any): Operation => ({
  run: (input) => schema["~standard"].validate(input),
  read: ({ value, issues }) => !issues && value,
});

/** Applies the steps whose condition holds. */
export const chain = <Schema>(schema: Schema, ...steps: [unknown, (schema: Schema) => Schema][]): Schema =>
  steps.reduce((current, [condition, step]) => (condition === undefined ? current : step(current)), schema);
