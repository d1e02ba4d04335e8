import { expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { HOSTS, RESULTS } from "./support/program.js";
import { createProject } from "./support/project.js";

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
  expect(project.run("typeseal init")).toMatch(/^vite\.config\.ts: added typeseal\ntsconfig\.app\.json: /);
  expect(JSON.parse(project.run("npm run -s build 1>&2 && node dist/main.js"))).toEqual(RESULTS);
});

const JEST_TEST = HOSTS["typeseal/jest"].files["print.test.js"];

test.each([
  ["tsdown", "tsdown src/main.ts 1>&2 && node dist/main.mjs", {}],
  [
    "tsup",
    "tsup 1>&2 && node dist/main.js",
    { "tsup.config.ts": 'export default () => ({ entry: ["src/main.ts"], format: "esm" });' },
  ],
  [
    "rolldown",
    "rolldown -c 1>&2 && node dist/main.js",
    { "rolldown.config.js": 'export default [{ input: "src/main.ts" }];' },
  ],
  ["tsx", "tsx src/main.ts", {}],
  ["node", "NODE_ENV=test node --enable-source-maps src/main.ts", {}],
  ["jest", "jest 1>&2 && cat results.json", { "print.test.cjs": JEST_TEST }],
  [
    "ts-jest",
    "jest 1>&2 && cat results.json",
    {
      "print.test.cjs": JEST_TEST,
      "jest.config.cjs": `const { transform } = require("ts-jest").createDefaultPreset();
        module.exports = { testEnvironment: "node", transform: { ...transform } };`,
    },
  ],
])("a project that runs with %s works after init", (tool, start, files) => {
  const manifest = { type: "module", scripts: { start }, devDependencies: { [tool]: "*" } };
  const project = createProject({
    "package.json": manifest,
    "tsconfig.json": tsconfig({ plugins: undefined }),
    ...files,
  });
  expect(project.attempt("npm start").status).not.toBe(0);
  expect(project.run("typeseal init").replace(/.*runs cat.*/, "")).not.toContain("To do");
  expect(JSON.parse(project.run("npm start -s"))).toEqual(RESULTS);
  expect(project.run("typeseal init")).not.toMatch(/added|written|package\.json:/);
});

test.each([
  [{ scripts: { build: "parcel build" } }, {}, /To do: The script "build" runs parcel/],
  [{ scripts: { seed: "ts-node seed.ts" } }, {}, /To do: The script "seed" runs ts-node/],
  [{ scripts: { build: "tsc --outDir lib" } }, { toolchain: "typescript7" }, /To do: The script "build" runs tsc/],
  [{ scripts: { build: "next build --webpack" } }, {}, /To do: Next\.js runs webpack/],
  [{ devDependencies: { esbuild: "*" } }, {}, /To do: If esbuild builds .*typeseal\/esbuild/],
  [
    {},
    { files: { "vite.config.js": "export default { ...base };" } },
    /To do: Add to vite\.config\.js: +import typeseal/,
  ],
  [{}, { files: { "nest-cli.json": { compilerOptions: { builder: "swc" } } } }, /To do: Nest builds with SWC/],
  [{}, {}, /Note: Run a TypeScript file with `npx typeseal run FILE`/],
])("says what it could not set up (%#)", (manifest, { files, toolchain }, message) => {
  const project = createProject({ "package.json": manifest, ...files }, { toolchain });
  const said = project.run("typeseal init");
  expect(said).toMatch(message);
  expect(said).not.toContain("Nothing to change");
});

test("at the root of a workspace, sets up each package and writes no tsconfig of its own", () => {
  const project = createProject(
    {
      "package.json": { name: "root", workspaces: ["packages/*"] },
      "package-lock.json": {},
      "packages/app/package.json": { name: "app", scripts: { build: "tsc" } },
      "packages/app/tsconfig.json": tsconfig({ plugins: undefined }),
      "packages/app/src/main.ts": 'import { is } from "typeseal"; console.log(is<1>(2));',
      "packages/docs/package.json": { name: "docs" },
    },
    { bare: true },
  );
  expect(project.run("typeseal init")).toContain('packages/app: package.json: "build" runs tspc');
  expect(["tsconfig.json", "packages/docs/tsconfig.json"].filter(project.has)).toEqual([]);
  expect(project.run("cd packages/app && npm run -s build && node dist/main.js")).toBe("false");
});
