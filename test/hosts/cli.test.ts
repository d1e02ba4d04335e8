import { expect, test } from "vitest";
import { PLUGIN, tsconfig } from "../support/tsconfig.js";
import { RESULTS, spoilTag } from "./support/program.js";
import { createProject } from "./support/project.js";

const TOOLCHAINS = ["current", "typescript7"];

test.each(TOOLCHAINS)("check prints an error as tsc does, and build then writes nothing (%s)", (toolchain) => {
  const project = createProject({}, { toolchain });
  expect(project.run("typeseal check")).toBe("");
  spoilTag(project);
  for (const command of ["typeseal check", "typeseal build"]) {
    const { status, output } = project.attempt(command);
    expect(status).toBe(1);
    expect(output).toMatch(
      /^src\/models\/qty\.ts:3:5 - error NOLA2012: .*\n\n3 \/\*\* @minLength 1 .*\n +~{12}\n\nFound 1 error\.\n$/,
    );
  }
  expect(project.has("dist")).toBe(false);
});

test.each(TOOLCHAINS)("build and check follow project references (%s)", (toolchain) => {
  const project = createProject(
    {
      "tsconfig.json": tsconfig({}, { exclude: ["src/models"], references: [{ path: "src/models" }] }),
      "src/models/tsconfig.json": tsconfig(
        { composite: true, removeComments: true, rootDir: ".", outDir: "../../dist/models" },
        { include: ["."] },
      ),
    },
    { toolchain },
  );
  expect(JSON.parse(project.run("typeseal check && typeseal build && node dist/main.js")).bad).toEqual(RESULTS.bad);
});

test.each(TOOLCHAINS)("schema prints a type's schema (%s)", (toolchain) => {
  const project = createProject({}, { toolchain });
  expect(JSON.parse(project.run("typeseal schema src/models/qty.ts 'Qty[]'"))).toEqual({
    type: "array",
    items: { type: "number", minimum: 1 },
  });
  expect(JSON.parse(project.run("typeseal schema src/models/line.ts Line --target openai")).required).toEqual([
    "qty",
    "parts",
  ]);
});

test.each([
  ["typeseal run nope.ts", {}, /^typeseal: there is no file nope\.ts\.\n$/],
  ["typeseal schema nope.ts A", {}, /^typeseal: there is no file nope\.ts\.\n$/],
  [
    "typeseal schema src/models/qty.ts Qtty",
    {},
    /^typeseal: src\/models\/qty\.ts has no type Qtty\. It declares Qty\.\n$/,
  ],
  [
    "typeseal schema src/models/qty.ts Qty --target openai",
    {},
    /^typeseal: the openai target cannot express a root .*\n$/,
  ],
  ["typeseal schema src/models/qty.ts Qty --target x", {}, /^error: .*Allowed choices are draft-2020-12.*\n$/],
  ["typeseal build -p nope", {}, /^typeseal: cannot read .*nope\.\n$/],
  [
    "typeseal build",
    { "tsconfig.json": '{ "compilerOptions": { ' },
    /^typeseal: .*tsconfig\.json is broken\.\ntsconfig\.json:1:\d+ - error TS1005/,
  ],
  [
    "typeseal init",
    { "tsconfig.json": '{ "extends": "./nope.json" }' },
    /^typeseal: .*tsconfig\.json is broken\.\n.*Cannot read file/,
  ],
  ["typeseal run src/main.ts", { "tsconfig.json": "{ nope" }, /^typeseal: .*tsconfig\.json is broken\.\n/],
  [
    "typeseal check",
    { "tsconfig.json": tsconfig({ plugins: [{ ...PLUGIN, unknownKey: "reject" }] }) },
    /^typeseal: .*"unknownKey" is not an option.*\n$/,
  ],
])("%s gives one clear message (%#)", (command, files, message) => {
  const project = createProject(files);
  const { status, output } = project.attempt(command);
  expect(output).toMatch(message);
  expect([status, project.has("dist"), project.read("package.json")]).toEqual([1, false, '{\n  "type": "module"\n}']);
});
