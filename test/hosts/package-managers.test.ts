import { execSync } from "node:child_process";
import { expect, inject, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { HOSTS, RESULTS } from "./support/program.js";
import { createProject } from "./support/project.js";

const registry = execSync("npm config get registry", { encoding: "utf8" }).trim();

test("under Yarn's Plug'n'Play, the CLI, the Node hook and a bundler find types in archives", () => {
  const project = createProject(
    {
      ...HOSTS.esbuild.files,
      "package.json": {
        type: "module",
        dependencies: {
          typeseal: `file:${inject("tarball")}`,
          esbuild: "*",
          "@types/geojson": "*",
          "@types/node": "*",
        },
      },
      "yarn.lock": "",
      ".yarnrc.yml": `npmRegistryServer: "${registry}"\nunsafeHttpWhitelist: ["${new URL(registry).hostname}"]\nenableTelemetry: false\nnpmMinimalAgeGate: 0`,
      "src/point.ts": `import type { Point } from "geojson"; import { is } from "typeseal";
        console.log(is<Point>({ type: "Point", coordinates: [1, 2] }), is<Point>({ type: "Point" }));`,
    },
    { isApart: true },
  );
  project.run("yarn install && yarn typeseal init");
  expect(project.has(".pnp.cjs")).toBe(true);
  for (const command of [
    "yarn typeseal build && yarn node dist/main.js",
    "yarn typeseal run src/main.ts",
    "yarn node build.js && yarn node dist/main.cjs",
  ])
    expect(JSON.parse(project.run(command))).toEqual(RESULTS);
  expect(project.run("yarn typeseal run src/point.ts")).toBe("true false");
});

test("in a pnpm workspace, an app runs and builds with the types and wrappers of a sibling", () => {
  const typeseal = `file:${inject("tarball")}`;
  const project = createProject(
    {
      "package.json": { private: true, devDependencies: { typeseal } },
      "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
      "packages/models/package.json": {
        name: "models",
        type: "module",
        exports: "./dist/index.js",
        scripts: { build: "tsc" },
        dependencies: { typeseal },
      },
      "packages/models/tsconfig.json": tsconfig({
        plugins: undefined,
        types: [],
        declaration: true,
        removeComments: true,
      }),
      "packages/models/src/qty.ts": "/** @minimum 1 */\nexport type Qty = number;",
      "packages/models/src/index.ts": `import { type Derived, is } from "typeseal"; import type { Qty } from "./qty.js";
        export interface Line { qty: Qty }
        export const fits = <T>(value: unknown, type?: Derived<T>) => is(type, value);`,
      "packages/app/package.json": {
        name: "app",
        type: "module",
        scripts: { dev: "node src/main.ts", build: "tsc" },
        dependencies: { models: "workspace:*" },
      },
      "packages/app/tsconfig.json": tsconfig({ plugins: undefined, types: [] }),
      "packages/app/src/main.ts": 'import { fits, type Line } from "models"; console.log(fits<Line>({ qty: 0 }));',
    },
    { bare: true, isApart: true },
  );
  project.run(`pnpm install --registry ${registry} && pnpm exec typeseal init`);
  const verdicts = () => project.run("pnpm -r build 1>&2 && cd packages/app && node dist/main.js && npm run -s dev");
  expect(verdicts()).toBe("false\nfalse");
  project.edit("packages/models/src/qty.ts", "@minimum 1", "@minimum 0");
  expect(verdicts()).toBe("true\ntrue");
});
