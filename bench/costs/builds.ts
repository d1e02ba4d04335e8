import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { transformSync } from "esbuild";

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

/** One run of a compiler. */
export interface Build {
  readonly nanoseconds: number;
  readonly megabytes: number;
  readonly printed: string;
  readonly succeeded: boolean;
}

/** Runs a compiler's script on a project. */
export const runBuild = (command: readonly string[], root: string): Build => {
  const start = performance.now();
  const { status, stdout } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...command, "-p", root], {
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const nanoseconds = (performance.now() - start) * 1e6;
  const megabytes = Math.round(Number(stdout.trimEnd().split("\n").at(-1)) / 1024);
  return { nanoseconds, megabytes, printed: stdout, succeeded: status === 0 };
};

/** The scripts that a build wrote. */
export const outputsIn = (root: string): string[] =>
  readdirSync(`${root}/dist`).map((name) => readFileSync(`${root}/dist/${name}`, "utf8"));

/** The size of some scripts in kilobytes. */
export const kilobytesOf = (scripts: readonly string[], minify = false): number =>
  Math.round(
    scripts.reduce((sum, text) => sum + (minify ? transformSync(text, { minify }).code : text).length, 0) / 1000,
  );
