import { deepStrictEqual } from "node:assert";
import type { Operation } from "./adapters/adapter.js";
import type { Row } from "./rows.js";
import { expectedOf, type Spec } from "./spec.js";
import { spoilOrder } from "./workloads.js";

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
const kinds = (value: unknown) =>
  JSON.parse(
    JSON.stringify(value, function (key, part) {
      return this[key] instanceof Date ? { date: part } : part;
    }),
  );

/** A copy with an unknown key in each object. */
const withJunk = (root: Spec, value: unknown): unknown =>
  JSON.parse(JSON.stringify(value), (_, part) =>
    part?.constructor === Object && root.is !== "record" ? { ...part, junk: 1 } : part,
  );

/** A copy whose first string or number is of another kind. */
const spoiled = (value: any): unknown => {
  if (typeof value !== "object") return [[value]];
  const [first] = Object.keys(value);
  return Object.assign(structuredClone(value), { [first]: spoiled(value[first]) });
};

const formOf = (value: object) =>
  JSON.parse(JSON.stringify(value, (_, part) => (typeof part === "object" ? part : `${part}`)));

const withSortedKeys = (_: string, part: unknown) =>
  part?.constructor === Object
    ? Object.fromEntries(Object.entries(part as object).sort(([a], [b]) => (a < b ? -1 : 1)))
    : part;

/** A text is made from its bytes, as a server's is, so that it is flat. */
const jsonOf = (value: unknown, { as, style }: NonNullable<Row["json"]>): string | Buffer => {
  if (style === "wrong value") spoilOrder(value, 1);
  const text = JSON.stringify(
    value,
    style === "sorted keys" ? withSortedKeys : undefined,
    style === "indented" ? 2 : 0,
  );
  const bytes = Buffer.from(style === "cut off" ? text.slice(0, -40) : text);
  return as === "bytes" ? bytes : bytes.toString();
};

/** What a job is given for a valid value. An object comes out of `JSON.parse`. */
export const inputFor = ({ job, json, faults = 0 }: Row, spec: Spec, value: any): unknown => {
  if (json) return jsonOf(value, json);
  if (job === "coerceForm" || job === "coerce") return formOf(value);
  if (faults > 0) spoilOrder(value, faults);
  const parsed = plain(value);
  const dates =
    spec.is === "object" && job === "stringify"
      ? Object.keys(spec.members).filter((key) => spec.members[key].is === "date")
      : [];
  for (const key of dates) parsed[key] = new Date(parsed[key]);
  return parsed;
};

/** Throws unless the operation does the row's job for this value. A best case need not refuse a wrong one. */
export const verify = (
  row: Row,
  spec: Spec,
  value: unknown,
  { run, read = (result) => result }: Operation,
  mustRefuse: boolean,
): void => {
  const answer = (given: unknown) => {
    const input = inputFor(row, spec, structuredClone(given));
    const before = JSON.stringify(input);
    const result = read(run(input));
    deepStrictEqual(JSON.stringify(input), before, "changes its input");
    return result;
  };
  const refuses = () => {
    try {
      return !mustRefuse || !answer(spoiled(value));
    } catch {
      return true;
    }
  };
  const expected = expectedOf(spec, value);
  if (/wrong|cut/.test(row.json?.style ?? "")) deepStrictEqual(!answer(value), true, "accepts a wrong value");
  else if (row.job === "errors") deepStrictEqual(answer(value), row.faults, "does not report every error");
  else if (row.job === "toJsonSchema")
    deepStrictEqual(
      Object.keys((answer(value) as any).properties),
      Object.keys(value as object),
      "gives another schema",
    );
  else if (row.job === "is") deepStrictEqual([answer(value), refuses()], [true, true], "gives a wrong verdict");
  else if (row.job === "stringify")
    deepStrictEqual(JSON.parse(answer(withJunk(spec, value)) as string), plain(expected), "writes other text");
  else {
    deepStrictEqual(kinds(answer(withJunk(spec, value))), kinds(expected), "does not strip and revive");
    if (!row.job.startsWith("coerce")) deepStrictEqual(refuses(), true, "accepts a wrong value");
  }
};
