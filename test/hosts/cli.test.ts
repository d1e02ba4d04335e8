import { describe, expect, test } from "vitest";
import { PLUGIN, tsconfig } from "../support/tsconfig.js";
import { HOSTS, RESULTS, spoilTag } from "./support/program.js";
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

describe("init", () => {
  const commented =
    '\uFEFF{\r\n\t// Ours.\r\n\t"compilerOptions": {\r\n\t\t"module": "NodeNext", /* why */\r\n\t\t"rootDir": "src",\r\n\t\t"outDir": "dist",\r\n\t},\r\n}\r\n';

  test.each([
    ["current", "tspc -p ."],
    ["typescript7", "typeseal build -p ."],
  ])("picks the route for the %s toolchain, keeps comments, and is safe to run twice", (toolchain, script) => {
    const project = createProject(
      { "tsconfig.json": commented, "package.json": { type: "module", scripts: { build: "tsc -p . && echo done" } } },
      { toolchain },
    );
    expect(project.run("typeseal init").split("\n")).toEqual([
      "tsconfig.json: added the plugin typeseal/transformer",
      "tsconfig.json: added the plugin typeseal/editor",
      `package.json: "build" runs ${script} && echo done`,
    ]);
    const written = project.read("tsconfig.json");
    expect(written).toMatch(/^\uFEFF\{\r\n\t\/\/ Ours\.\r\n.*\/\* why \*\//s);
    expect(written).not.toMatch(/[^\r]\n/);
    expect(project.run("typeseal init")).toBe("Nothing to change.");
    expect(project.read("tsconfig.json")).toBe(written);
    expect(JSON.parse(project.run("npm run -s build 1>&2 && node dist/main.js"))).toEqual(RESULTS);
  });

  test("writes a tsconfig where there is none", () => {
    const project = createProject(
      { "package.json": {}, "src/main.ts": 'import { is } from "typeseal"; console.log(is<1>(1));' },
      { bare: true },
    );
    expect(project.run("typeseal init 1>&2 && npm run -s build && node dist/main.js")).toBe("true");
  });

  test("sets Vitest up where it has no config", () => {
    const project = createProject({
      "package.json": { type: "module", devDependencies: { vitest: "*" } },
      "print.test.js": HOSTS.vitest.files["print.test.js"],
    });
    expect(project.run("typeseal init")).toContain("vitest.config.mjs: written");
    expect(project.run("vitest run 1>&2 && typeseal init")).toBe("Nothing to change.");
  });

  test("adds the plugin to a Vite project, and to the tsconfig that lists the sources", () => {
    const project = createProject({
      "package.json": { type: "module", devDependencies: { vite: "*" }, scripts: { build: "tsc -b && vite build" } },
      "tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }] },
      "tsconfig.app.json": tsconfig({ plugins: undefined, noEmit: true }),
      "vite.config.ts":
        'import { defineConfig } from "vite";\n\nexport default defineConfig({\n  plugins: [],\n  build: { ssr: "src/main.ts" },\n});\n',
    });
    expect(project.run("typeseal init")).toMatch(/^tsconfig\.app\.json: .*\nvite\.config\.ts: added typeseal\/vite$/s);
    expect(JSON.parse(project.run("npm run -s build 1>&2 && node dist/main.js"))).toEqual(RESULTS);
  });
});
