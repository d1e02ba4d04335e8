import { copierByKeys, copierOfKnown } from "../best-cases/interpreted.js";
import { dispatcher, fileTexts, hashedTest, internedTest } from "../best-cases/lookups.js";
import { copyOrder, isOrder } from "../best-cases/order.js";
import { arePairs, copyFlat, copyRecord, copyTree, isFlat, readRecord, visitTree } from "../best-cases/plain.js";
import type { Job, Row } from "../rows.js";
import type { Spec } from "../spec.js";
import type { Adapter, Operation } from "./adapter.js";

// Hand-written code for one workload. Each does less than a validator must, in the quickest way that we found.

type Runs = Partial<Record<Job, Operation["run"]>>;

const COMPILED: Record<string, (spec: Spec, row: Row) => Runs> = {
  order: () => ({ validate: copyOrder, is: isOrder }),
  union: (spec) => ({
    is: dispatcher(spec, (keys) => keys.map((key) => `value.${key} !== undefined`).join(" && ")),
    validate: dispatcher(spec, (keys) => `{ type, ${keys.map((key) => `${key}: value.${key}`)} }`),
  }),
  enum: (spec, { isFresh }) => ({ is: (isFresh ? hashedTest : internedTest)(spec) }),
  uniqueStrings: () => ({ validate: fileTexts }),
  tree: () => ({ validate: copyTree, is: visitTree }),
  record: () => ({ validate: copyRecord, is: readRecord }),
  flat: () => ({ validate: copyFlat, is: isFlat }),
  tuples: () => ({ is: arePairs }),
};

const INTERPRETED: typeof COMPILED = {
  flat: (spec) => ({ validate: copierByKeys(spec) }),
  tree: (spec) => ({ validate: copierByKeys(spec) }),
  enum: (spec) => ({ validate: copierOfKnown(spec) }),
  record: COMPILED.record,
};

export const bestCase: Adapter = (spec, row) => {
  const cases = row.ours === "typeseal interpreted" ? INTERPRETED : COMPILED;
  const run = cases[row.workload.replace(/10x|100/, "")]?.(spec, row)[row.job];
  if (!run) return {};
  const withResult: Operation = {
    run: (input) => ({ ok: true, value: run(input), errors: [] }),
    read: ({ value }) => value,
  };
  return { [row.job]: () => (row.job === "is" ? { run } : withResult) };
};
