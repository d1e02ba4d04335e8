import type { Adapter, Operation } from "./adapter.js";
import { standardOf } from "./adapter.js";

// The libraries whose code comes from a transformer. `sources.ts` writes what they compile.

const moduleOf = (library: string, workload: string) =>
  import(new URL(`../../${library}/dist/${workload}.js`, import.meta.url).href);

const adapterOf =
  (library: string, suffix: string, readValue: (result: any) => unknown): Adapter =>
  (_, { workload }) => {
    const exported = (name: string, read?: Operation["read"]) => async () => ({
      run: (await moduleOf(library, workload + suffix))[name],
      read,
    });
    return {
      is: exported("is"),
      validate: exported("validate", readValue),
      parse: exported("parse"),
      errors: exported("errors", ({ errors }) => errors.length),
      validateJson: exported("validateJson", readValue),
      stringify: exported("stringify"),
      coerceForm: exported("coerceForm", readValue),
      coerce: exported("coerce", readValue),
      toJsonSchema: exported("toJsonSchema"),
      standard: async () => {
        const { type } = await moduleOf(library, workload + suffix);
        return type ? standardOf(type) : { run: type };
      },
    };
  };

const value = (result: any) => result.value;

export const typeseal = adapterOf("typeseal", "", value);
export const typesealPrecompiled = adapterOf("typeseal", "-precompiled", value);
export const typesealInterpreted = adapterOf("typeseal", "-interpreted", value);
export const typia = adapterOf("typia", "", ({ success, data }) => success && data);
