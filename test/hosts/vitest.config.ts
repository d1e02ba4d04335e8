import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["*.test.ts"],
    globalSetup: ["support/pack.ts", "support/install.ts"],
    testTimeout: 300_000,
    fileParallelism: false,
  },
});
