import { deepStrictEqual } from "node:assert";
import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { formatErrors, is, stringify, validate } from "../../runtime-min/index.js";
import { compile, IMPORT, subject } from "./compile.js";

export const ajvFor = (schema, Ajv = Ajv2020) =>
  addFormats(new Ajv({ strict: false, logger: false, ownProperties: true })).compile(schema);

export const deepFreeze = (value) => {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value) && !ArrayBuffer.isView(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
};

const isJson = (value, depth = 0) => {
  if (depth > 500) return false;
  const isInnerJson = (inner) => isJson(inner, depth + 1);
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null)
    return ["string", "boolean"].includes(typeof value) || value === null;
  if (Array.isArray(value)) return Array.from(value).every(isInnerJson);
  return Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(isInnerJson);
};

/** The reader takes a pause after a text that is mostly slow to read. With this much space, none is. */
export const padded = (text) => text + " ".repeat(2000 + 3 * text.length);

export const outcome = (action) => {
  try {
    return action();
  } catch (error) {
    return error.errors ?? error;
  }
};

/** Holds the generated code and the interpreter together, and gives their one result. */
export const judge = (operations, value) => {
  const { type } = operations;
  const result = operations.validate(deepFreeze(value));
  // Options make a type value use the interpreter.
  deepStrictEqual(validate(type, value, {}), result);
  deepStrictEqual(validate(type, value, { unknownKeys: "reject" }), operations.reject(value));
  expect(is(type, value, {})).toBe(operations.is(value));
  deepStrictEqual(
    outcome(() => operations.stringify(value)),
    outcome(() => stringify(type, value, {})),
  );
  if (isJson(value))
    deepStrictEqual(
      operations.validateJson(padded(JSON.stringify(value))),
      operations.validate(JSON.parse(JSON.stringify(value))),
    );
  if (result.ok && !operations.isTransformed) deepStrictEqual(operations.validate(result.value), result);
  return result;
};

/**
 * One test for each case. `accepts` come back as they are, `gives` pairs an input with its result, and
 * `refuses` pairs one with its errors. Ajv must agree on each, unless `beyondSchema` is set.
 */
export const testCases = (cases) => {
  for (const {
    type,
    name = type,
    accepts = [],
    gives = [],
    refuses = [],
    schema,
    beyondSchema,
    ...settings
  } of cases) {
    test(name.replace(/\s+/g, " ").slice(0, 200), () => {
      const operations = subject(type, settings);
      if (schema) expect(JSON.stringify(operations.schema, null, 1)).toBe(JSON.stringify(schema, null, 1));
      expect(operations.type.toJsonSchema()).toEqual(operations.schema);
      for (const [input, value] of [...accepts.map((same) => [same, same]), ...gives]) {
        deepStrictEqual(judge(operations, input), { ok: true, value, errors: [] });
      }
      for (const [input, ...errors] of refuses) {
        const result = judge(operations, input);
        expect(result.ok, `refuses ${JSON.stringify(input)}`).toBe(false);
        expect(operations.is(input)).toBe(false);
        if (errors.length > 0) expect(formatErrors(result.errors)).toBe(errors.join("\n"));
      }
      const bySchema = ajvFor(operations.schema);
      const inputs = [...accepts, ...[...gives, ...refuses].map(([input]) => input)];
      for (const input of beyondSchema ? [] : inputs.filter((own) => isJson(own))) {
        expect(bySchema(input), `Ajv on ${JSON.stringify(input)}`).toBe(operations.reject(input).ok);
      }
    });
  }
};

/** The compile errors of validating the `T` that `source` declares. */
export const errorsOf = (source, { options = "", files, ...settings } = {}) => {
  const declared = /\b(type|interface|enum|class) T\b/.test(source) ? source : `type T = ${source}`;
  const { errors } = compile(
    { ...files, "main.ts": `${IMPORT}${declared};\nseal.validate<T>(1, { ${options} });` },
    settings,
  );
  return errors.filter(({ message }) => message.startsWith("NOLA"));
};
