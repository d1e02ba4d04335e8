import { describe, expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { HOSTS } from "./support/program.js";
import { createProject } from "./support/project.js";

const MAIN = `import { validate } from "typeseal"; import type { User } from "@acme/models";
  console.log(JSON.stringify(["ann", "x"].map((name) => validate<User>({ name }).errors.map((error) => error.message))));`;
const RULE = 'export const isLong = (name: string) => name.length > 1 || "is short";';
const VERDICTS = [[], ["is short"]];

/** A workspace whose app takes a type from another package. `index` is what that package exports beside it. */
const workspace = (index, manifest, type = "module") => {
  const project = createProject(
    {
      "package.json": { name: "app", type },
      "tsconfig.json": tsconfig(),
      "src/main.ts": MAIN,
      "models/package.json": { name: "@acme/models", type, ...manifest },
      "models/tsconfig.json": tsconfig({ declaration: true }),
      "models/src/index.ts": `export type { User } from "./user.js"; ${index}`,
      "models/src/user.ts":
        'import { isLong } from "./rules.js"; export interface User { /** @refine isLong */ name: string }',
      "models/src/rules.ts": RULE,
    },
    { bare: true },
  );
  project.run("mkdir -p node_modules/@acme && ln -s ../../models node_modules/@acme/models");
  return project;
};

const EXPORTED = 'export * from "./rules.js";';
const BUILT = { exports: "./dist/index.js" };

describe("a function of another package of the workspace", () => {
  test.each([
    ["ESM, built by tsc", "tsc", EXPORTED, BUILT, "module"],
    ["CommonJS, built by tspc", "tspc", EXPORTED, BUILT, "commonjs"],
    ["with no exports field", "tspc", "", { main: "./dist/index.js" }, "module"],
  ])("%s", (_, compiler, index, manifest, type) => {
    const project = workspace(index, manifest, type);
    if (compiler === "tsc") {
      expect(project.attempt("tsc -p models && tspc").output).toContain("give each such comment a line of its own");
      project.edit("models/src/user.ts", "/**", "\n/**");
    }
    expect(JSON.parse(project.run(`${compiler} -p models && tspc && node dist/main.js`))).toEqual(VERDICTS);
  });

  test("as source, under a bundler", () => {
    const project = workspace(EXPORTED, { exports: "./src/index.ts" });
    project.write(HOSTS.esbuild.files);
    expect(JSON.parse(project.run("node build.js && node dist/main.cjs"))).toEqual(VERDICTS);
  });

  test("one that the package keeps to itself is a located error", () => {
    const { output } = workspace("", BUILT).attempt("tspc -p models && tspc");
    expect(output).toMatch(/user\.d\.ts.*NOLA2012.*Export it from its package/);
  });
});

test.each(["module", "commonjs"])(
  "a circle of imports, and a function that moves or changes, in a %s project",
  (type) => {
    const project = createProject(
      {
        "package.json": { type },
        "tsconfig.json": tsconfig({ incremental: true }),
        "src/main.ts":
          'import "./rules.js"; import { check } from "./check.js"; console.log(JSON.stringify(["ann", "x"].map(check)));',
        "src/check.ts": `import { validate } from "typeseal"; import type { User } from "./user.js";
        export const check = (name: string): string[] => validate<User>({ name }).errors.map((error) => error.message);`,
        "src/user.ts":
          'import { isLong } from "./rules.js"; export interface User { /** @refine isLong */ name: string }',
        "src/rules.ts": `import "./check.js"; ${RULE}`,
      },
      { bare: true },
    );
    const verdicts = () => JSON.parse(project.run("tspc && node dist/main.js"));
    expect(verdicts()).toEqual(VERDICTS);
    project.write({
      "src/rules.ts": 'export { other as isLong } from "./moved.js";',
      "src/moved.ts": RULE.replace("isLong", "other").replace("short", "brief"),
    });
    expect(verdicts()).toEqual([[], ["is brief"]]);
    project.edit("src/moved.ts", "= (name", "= async (name");
    expect(project.attempt("tspc").output).toContain("Use validateAsync");
  },
);
