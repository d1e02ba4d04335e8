import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extractHelpers } from "./extract-helpers.js";

const tsc = createRequire(import.meta.url).resolve("typescript/lib/tsc.js");

extractHelpers();
rmSync("dist", { recursive: true, force: true });
for (const format of ["esm", "cjs"])
  execFileSync(process.execPath, [tsc, "-p", `scripts/tsconfig.${format}.json`], { stdio: "inherit" });
writeFileSync("dist/cjs/package.json", `${JSON.stringify({ type: "commonjs", sideEffects: false })}\n`);
chmodSync("dist/cjs/transformer/hosts/entries/cli.cjs", 0o755);
