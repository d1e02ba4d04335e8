import { jsonSchemaOf, type Spec } from "../spec.js";
import type { Adapter } from "./adapter.js";

// The libraries that take a JSON Schema. Ajv and TypeBox strip by changing their input, and revive
// nothing, so they stand only in the rows that need neither.

const plainSchema = (spec: Spec): any => JSON.parse(JSON.stringify(jsonSchemaOf(spec)));

const compileAjv = async (spec: Spec, allErrors: boolean) => {
  const [{ default: Ajv }, { default: addFormats }]: any[] = await Promise.all([import("ajv"), import("ajv-formats")]);
  return addFormats(new Ajv({ allErrors, discriminator: true, unicode: false, logger: false })).compile(
    plainSchema(spec),
  );
};

export const ajv: Adapter = (spec) => ({
  is: async () => ({ run: await compileAjv(spec, false) }),
  errors: async () => {
    const check = await compileAjv(spec, true);
    return { run: (input) => check(input) || check.errors, read: ({ length }) => length };
  },
});

const compileTypeBox = async (spec: Spec) => (await import("typebox/compile")).Compile(plainSchema(spec));

export const typebox: Adapter = (spec) => ({
  is: async () => {
    const validator = await compileTypeBox(spec);
    return { run: (input) => validator.Check(input) };
  },
  errors: async () => {
    const validator = await compileTypeBox(spec);
    return { run: (input) => validator.Errors(input), read: ({ length }) => length };
  },
});

export const fastJsonStringify: Adapter = (spec) => ({
  stringify: async () => ({ run: (await import("fast-json-stringify")).default(plainSchema(spec)) }),
});
