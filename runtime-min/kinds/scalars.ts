import { scanLooseDateTime } from "../checks/date-time.js";
import { complain } from "../interpret.js";
import { BAD_YEAR, badText, mismatch, oneOf, unwritable } from "../messages.js";
import type { Model, Projection } from "../model.js";
import { isOpenApi, nullSchema, orNull } from "../schema/project.js";
import { createType } from "../type.js";
import type { JsonSchema, Kind, Literal } from "../types.js";
import { isDate, isWithin, isWritable, isWritableTime } from "../values.js";

const scalar = (
  kind: Kind,
  expected: string,
  accepts: Model["accepts"],
  schema: JsonSchema,
  measure?: Model["measure"],
): Model => createType({ kind, expected, accepts, measure, schema: () => ({ ...schema }) });

export const stringType = (): Model =>
  scalar("str", "string", (value) => typeof value === "string", { type: "string" }, "Length");

export const numberType = (): Model => scalar("num", "number", Number.isFinite, { type: "number" }, "imum");

export const intType = (): Model => scalar("int", "int", Number.isInteger, { type: "integer" }, "imum");

export const moneyType = (): Model =>
  scalar("money", "money", Number.isInteger, { type: "integer", format: "money-minor-units" }, "imum");

export const booleanType = (): Model =>
  scalar("bool", "boolean", (value) => typeof value === "boolean", { type: "boolean" });

/** A key that must not be there: `key?: never`. */
export const absentType = (): Model =>
  createType(
    scalar("absent", "no value", () => false, { not: {} }),
    { orNull },
  );

const uncheckedType = (expected: string, accepts: Model["accepts"], schema: Model["schema"]): Model =>
  createType({
    kind: "json",
    expected,
    accepts,
    schema,
    orNull,
    build: (value, run) => (!run.writes || isWritable(value) ? value : complain(run, unwritable(value))),
  });

/** Any value at all, passed through as it is. */
export const anyType = (): Model =>
  createType(
    uncheckedType(
      "any value",
      (value) => value !== undefined,
      () => ({}),
    ),
    { onUndefined: () => false },
  );

const scopeSchema = (scope: string, projection: Projection): JsonSchema => {
  if (scope === "object") return { anyOf: [{ type: "object" }, { type: "array", items: {} }] };
  if (scope === "string" || scope === "number") return { type: scope };
  return { not: scope === "any value but null" ? nullSchema(projection) : {} };
};

/** A value that is passed through as it is, if `isWithin` finds it in `scope`. */
export const jsonType = (scope: string): Model =>
  scope === "any value"
    ? anyType()
    : uncheckedType(
        scope,
        (value) => isWithin(value, scope),
        (projection) => scopeSchema(scope, projection),
      );

/** The time that a valid `Date` holds, or NaN for any other value. */
export const timeOf = (value: unknown): number => (isDate(value) ? value.getTime() : NaN);

export const readTime = (value: unknown): number =>
  typeof value === "string" ? scanLooseDateTime(value) : timeOf(value);

export const badDate = (value: unknown, strict?: boolean): string =>
  typeof value === "string" && !strict
    ? badText(
        Number.isNaN(scanLooseDateTime(`${value}Z`))
          ? "a valid date-time"
          : "a date-time with an offset, such as Z or +01:00",
        value,
      )
    : isDate(value)
      ? "expected Date, got Invalid Date"
      : mismatch(value, "Date");

export const dateType = (): Model =>
  createType({
    kind: "date",
    expected: "Date",
    accepts: (value) => typeof value === "string" || isDate(value),
    build: (value, run) => {
      const { strict } = run;
      const time = strict ? timeOf(value) : readTime(value);
      if (Number.isNaN(time)) return complain(run, badDate(value, strict));
      return run.writes && !isWritableTime(time) ? complain(run, BAD_YEAR) : new Date(time);
    },
    schema: () => ({ type: "string", format: "date-time" }),
  });

const choiceType = (kind: Kind, values: readonly Literal[], schema: Model["schema"]): Model => {
  const known = new Set<unknown>(values);
  const message = oneOf(values);
  return createType({
    kind,
    values: Object.freeze([...values]),
    expected: values.map(String).join(", "),
    accepts: (value) => value != null || known.has(value),
    onUndefined: () => message,
    known,
    build: (value, run) => (known.has(value) ? value : complain(run, message)),
    schema,
    orNull,
  });
};

/** A derived enum says its `type`. A builder's says it only where `nullable` needs one. */
export const enumType = (values: readonly Literal[], typed?: boolean): Model =>
  choiceType("enum", values, (projection) =>
    (typed || isOpenApi(projection)) && values.every((value) => typeof value === "string")
      ? { type: "string", enum: [...values] }
      : { enum: [...values] },
  );

const literalSchema = (value: Literal, projection: Projection): JsonSchema => {
  if (value === null) return nullSchema(projection);
  if (typeof value === "string") return { type: "string", enum: [value] };
  return isOpenApi(projection) ? { type: typeof value as "number" | "boolean", enum: [value] } : { const: value };
};

export const literalType = (value: Literal): Model =>
  choiceType("literal", [value], (projection) => literalSchema(value, projection));
