import { BEST_CASE } from "../rows.js";
import type { Adapter } from "./adapter.js";

/** A process loads only the library that it measures. */
export const ADAPTERS: Record<string, () => Promise<Adapter>> = {
  typeseal: async () => (await import("./generated.js")).typeseal,
  "typeseal precompiled": async () => (await import("./generated.js")).typesealPrecompiled,
  "typeseal interpreted": async () => (await import("./generated.js")).typesealInterpreted,
  [BEST_CASE]: async () => (await import("./best-case.js")).bestCase,
  typia: async () => (await import("./generated.js")).typia,
  arktype: async () => (await import("./arktype.js")).arktype,
  zod: async () => (await import("./zod.js")).zod,
  "zod without JIT": async () => (await import("./zod.js")).zodWithoutJit,
  sury: async () => (await import("./sury.js")).sury,
  valibot: async () => (await import("./valibot.js")).valibot,
  ajv: async () => (await import("./json-schema.js")).ajv,
  typebox: async () => (await import("./json-schema.js")).typebox,
  "fast-json-stringify": async () => (await import("./json-schema.js")).fastJsonStringify,
};
