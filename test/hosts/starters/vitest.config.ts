import path from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["*.test.ts"],
    globalSetup: path.join(import.meta.dirname, "../support/pack.ts"),
    testTimeout: 900_000,
  },
});
