import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { createProject } from "./support/project.js";

const checkout = path.resolve(import.meta.dirname, "../..");
const output = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: "utf8" }).trim();

const emptyFolder = () => {
  const folder = mkdtempSync(path.join(tmpdir(), "typeseal-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
};

const MAIN = `import { buildDefault, coerceForm, derive, formatErrors, is, parse, stringify, toJsonSchema, ValidationError, validate, validateJson } from "typeseal";
  interface Row { /** @format uuid */ id?: string; /** @multipleOf 0.1 */ n: number; /** @uniqueItems */ at: Date[] }
  const row = parse<Row>(coerceForm<Row>(new URLSearchParams("n=0.3&at=2020-01-01T00:00:00Z")));
  console.log(is<Row>(row), stringify<Row>(row), formatErrors(validate<Row>({ at: [] }).errors), validateJson<Row>("{").ok,
    toJsonSchema<Row>().type, derive<Row>().toJsonSchema({ target: "openai" }).type, buildDefault<Row>().n, row instanceof ValidationError);`;
const PRINTED = 'true {"n":0.3,"at":["2020-01-01T00:00:00.000Z"]} n: required false object object 0 false';

test.each(["module", "commonjs"])("emitted %s code runs with no node_modules, and may not generate code", (type) => {
  const project = createProject(
    { "package.json": { type }, "tsconfig.json": tsconfig(), "src/main.ts": MAIN },
    { bare: true },
  );
  project.run("tspc");
  const folder = emptyFolder();
  for (const file of ["dist", "package.json"])
    cpSync(path.join(project.root, file), path.join(folder, file), { recursive: true });
  expect(output(folder, process.execPath, "--disallow-code-generation-from-strings", "dist/main.js")).toBe(PRINTED);
});

test("installed from a git URL, it builds an ESM and a CommonJS project", () => {
  const folder = emptyFolder();
  writeFileSync(`${folder}/package.json`, "{}");
  output(folder, "npm", "install", "--silent", "--prefer-offline", `git+file://${checkout}`);
  output(folder, "npx", "typeseal", "init");
  cpSync(path.resolve(import.meta.dirname, "program/src/models"), `${folder}/src`, { recursive: true });
  for (const extension of ["mts", "cts"]) writeFileSync(`${folder}/src/main.${extension}`, MAIN);
  output(folder, "npm", "run", "build");
  expect(["mjs", "cjs"].map((extension) => output(folder, process.execPath, `dist/main.${extension}`))).toEqual([
    PRINTED,
    PRINTED,
  ]);
});

test("publint and attw find nothing, and the tarball holds only what users need", () => {
  const tarball = inject("tarball");
  expect(output(checkout, "npx", "publint", "run", tarball, "--strict")).toContain("All good");
  expect(output(checkout, "npx", "attw", tarball)).toContain("No problems found");
  const outsideDist = output(checkout, "tar", "-tzf", tarball)
    .split("\n")
    .filter((file) => !/^package\/dist\/.*\.(c?js|d\.c?ts)$/.test(file));
  expect(outsideDist.sort()).toEqual(
    ["LICENSE", "README.md", "dist/cjs/package.json", "editor/package.json", "package.json"].map(
      (file) => `package/${file}`,
    ),
  );
});
