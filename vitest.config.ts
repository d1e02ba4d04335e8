import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/**/*.test.ts"], exclude: ["test/hosts/**"], testTimeout: 120_000, isolate: false },
});
