import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, inject, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { RESULTS } from "./support/program.js";
import { createProject } from "./support/project.js";

const create = (files, settings) => createProject(files, { toolchain: "typescript7", ...settings });

test("the tests of types, tags and unions give the same code and diagnostics on TypeScript 6 and 7", () => {
  const { status, stdout, stderr } = spawnSync("npx", ["vitest", "run", "test/types", "test/specs"], {
    cwd: path.resolve(import.meta.dirname, "../.."),
    env: { ...process.env, TYPESCRIPT_7_IN: path.join(inject("folder"), "typescript7") },
    encoding: "utf8",
  });
  expect(status, stdout + stderr).toBe(0);
}, 600_000);

test.each(["module", "commonjs"])("a %s project that uses what is new in 7.1 is built, checked and run", (type) => {
  const project = create({
    "package.json": { type },
    "tsconfig.json": tsconfig({ target: "es2026", sourceMap: true }),
    "src/new.ts": "export const sum = (all: number[]): number => Math.sumPrecise(all);",
  });
  expect(project.run("typeseal check")).toBe("");
  expect(JSON.parse(project.run("typeseal build && node dist/main.js"))).toEqual(RESULTS);
  expect(JSON.parse(project.run("typeseal run src/main.ts"))).toEqual(RESULTS);
});

test("a type error has its place, after a byte order mark and text that is not ASCII", () => {
  const project = create({ "src/bad.ts": '\uFEFF// é😀\r\nexport const é = "😀", wrong: string = 1;\r\n' });
  const { status, output } = project.attempt("typeseal build");
  expect(output).toMatch(/^src\/bad\.ts:2:24 - error TS2322/);
  expect([status, project.has("dist")]).toEqual([1, false]);
});

test("declarations keep the tags that share a line with code, and the imports that tags name", () => {
  const project = create({
    "tsconfig.json": tsconfig({ declaration: true, removeComments: true }),
    "src/inline.ts": "export interface Inline { /** @minimum 3 */ a: number; /** @maximum 4 */ b: number }",
    "src/plain.ts": "/** Gone. */\nexport type Plain = 1;",
  });
  project.run("typeseal build");
  expect(project.read("dist/inline.d.ts")).toMatch(/@minimum 3 \*\/\s+a: number;\s+\/\*\* @maximum 4 \*\/\s+b:/);
  expect(project.read("dist/models/qty.d.ts")).toContain('import { isUnreserved } from "./rules.js";');
  expect(project.read("dist/plain.d.ts")).not.toContain("Gone");
});

test("a broken tsconfig gives one clear message", () => {
  const { status, output } = create({ "tsconfig.json": tsconfig({ target: "es1999" }) }).attempt("typeseal build");
  expect([status, output]).toEqual([1, expect.stringMatching(/^typeseal: .*tsconfig\.json is broken\.\n.*TS6046/)]);
});
