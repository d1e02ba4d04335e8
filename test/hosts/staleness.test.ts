import { describe, expect, test } from "vitest";
import { PLUGIN, tsconfig } from "../support/tsconfig.js";
import { HOSTS, RESULTS, spoilTag, TAG_ERROR } from "./support/program.js";
import { createProject, eventually } from "./support/project.js";

/** Changes only a tag, then a type, two imports from the call. `verdict` gives what the call said of `{ qty: 0 }`. */
const followsChanges = async (project, verdict, file = "src/models/qty.ts") => {
  await eventually(async () => expect(await verdict()).toBe(RESULTS.thrown));
  project.edit(file, "@minimum 1", "@minimum 0.5");
  await eventually(async () => expect(await verdict()).toBe("qty: expected a number ≥ 0.5, got 0"));
  project.write({ [file]: "export type Qty = 1 | 2 | 3;" });
  await eventually(async () => expect(await verdict()).toBe("qty: expected one of: 1, 2, 3"));
};

const printed = (project) => JSON.parse(project.run("node dist/main.js")).thrown;

const SETTINGS = [{}, { isolatedModules: true, removeComments: true }];

describe.each(["current", "typescript5"])("tspc of the %s toolchain", (toolchain) => {
  describe.each(SETTINGS)("with %j", (settings) => {
    test("--watch", async () => {
      const project = createProject({ "tsconfig.json": tsconfig(settings) }, { toolchain });
      const watcher = project.start("tspc --watch");
      await eventually(() => expect(watcher.output).toContain("Watching for file changes"));
      await followsChanges(project, () => printed(project));
    });

    test("incremental", () => {
      const project = createProject({ "tsconfig.json": tsconfig({ ...settings, incremental: true }) }, { toolchain });
      return followsChanges(project, () => project.run("tspc") || printed(project));
    });

    test("-b, with the types in another project", () => {
      const project = createProject(
        {
          "tsconfig.json": tsconfig(
            { ...settings, composite: true },
            { exclude: ["src/models"], references: [{ path: "src/models" }] },
          ),
          "src/models/tsconfig.json": tsconfig(
            { ...settings, composite: true, rootDir: ".", outDir: "../../dist/models" },
            { include: ["."] },
          ),
        },
        { toolchain },
      );
      return followsChanges(project, () => project.run("tspc -b") || printed(project));
    });
  });

  test.each(["tspc", "tspc --incremental"])(
    "%s removes the shared module once no two files share a type",
    (command) => {
      const calling = 'import { is } from "typeseal"; import type { A } from "./a.js"; export default is<A>({ a: 0 });';
      const files = {
        "src/a.ts": "export interface A { a: number; b?: string; c?: 1; d?: 2 }",
        "src/b.ts": calling,
        "src/c.ts": calling,
      };
      const project = createProject(
        { ...files, "package.json": { type: "module" }, "tsconfig.json": tsconfig() },
        { toolchain, bare: true },
      );
      expect(project.run(`${command} && ls dist`)).toMatch(/^typeseal-\w+\.js$/m);
      project.write({ "src/c.ts": "export {};" });
      expect(project.run(`${command} && ls dist`)).not.toMatch(/typeseal/);
      expect(project.run(`node -p "require('./dist/b.js').default"`)).toBe("true");
    },
  );

  test("errors show under --noEmit, again from the cache, and stop noEmitOnError", () => {
    const project = createProject(
      { "tsconfig.json": tsconfig({ incremental: true, noEmitOnError: true }) },
      { toolchain },
    );
    project.run("tspc --noEmit");
    spoilTag(project);
    for (const command of ["tspc --noEmit", "tspc --noEmit", "tspc"])
      expect(project.attempt(command).output).toContain(TAG_ERROR);
    expect(project.has("dist/main.js")).toBe(false);
  });

  test("without transformProgram, one build works and an incremental one stops with the line to add", () => {
    const project = createProject(
      { "tsconfig.json": tsconfig({ plugins: [{ transform: PLUGIN.transform }] }) },
      { toolchain },
    );
    expect(project.run("tspc") || printed(project)).toBe(RESULTS.thrown);
    const { status, output } = project.attempt("tspc --incremental");
    expect([status > 0, output]).toEqual([true, expect.stringContaining('Add "transformProgram": true')]);
  });
});

test.each(["current", "typescript7"])("typeseal build --watch, with the %s toolchain", async (toolchain) => {
  const project = createProject({}, { toolchain });
  const watcher = project.start("typeseal build --watch");
  await eventually(() => expect(watcher.output).toContain("Watching for file changes"));
  await followsChanges(project, () => printed(project));
});

test.each(["current", "typescript7"])(
  "Vite's dev server with the %s toolchain, where the type's file is imported for a value too",
  async (toolchain) => {
    const project = createProject(
      {
        "serve.js": `import { createServer } from "vite"; import typeseal from "typeseal/vite";
      const server = await createServer({ plugins: [typeseal()], server: { middlewareMode: true, ws: false }, logLevel: "silent" });
      process.stdin.on("data", async () => console.log("=> " + (await server.ssrLoadModule("/src/results.ts").catch(() => 0)).results?.thrown));`,
      },
      { toolchain },
    );
    project.write({ "src/results.ts": `import "./models/qty.js";\n${project.read("src/results.ts")}` });
    const server = project.start("node serve.js");
    await followsChanges(project, async () => {
      server.output = "";
      server.child.stdin.write("\n");
      return eventually(() => /=> (.*)\n/.exec(server.output)[1]);
    });
  },
);

test("a second next build, through Turbopack", () => {
  const project = createProject({
    "package.json": { dependencies: { next: "*" } },
    "tsconfig.json": {
      compilerOptions: {
        strict: true,
        module: "esnext",
        moduleResolution: "bundler",
        jsx: "react-jsx",
        skipLibCheck: true,
      },
    },
    "next.config.js":
      "module.exports = { typescript: { ignoreBuildErrors: true }, experimental: { turbopackFileSystemCacheForBuild: true } };",
    "app/layout.tsx": "export default ({ children }: { children: any }) => <html><body>{children}</body></html>;",
    "app/check.tsx":
      '"use client";\nimport { is } from "typeseal";\nexport const Check = () => <b>{String(is<Date[]>([]))}</b>;',
    "app/page.tsx":
      'import { results } from "../src/results"; import { Check } from "./check"; export default () => <Check />; void results;',
    "app/results/route.ts":
      'import { results } from "../../src/results"; export const dynamic = "force-static"; export const GET = () => Response.json(results);',
  });
  for (const name of ["./read", "./check"]) project.edit("src/results.ts", `${name}.js`, name);
  project.edit("src/models/qty.ts", "./rules.js", "./rules");
  project.run("typeseal init");
  // The toolchain's node_modules is in the folder above.
  project.edit("next.config.js", "turbopack: {", 'turbopack: { root: require("path").dirname(__dirname),');
  const built = () => project.run("next build") && JSON.parse(project.read(".next/server/app/results.body"));
  expect(built()).toEqual(RESULTS);
  expect(project.read(".next/server/app/index.html")).toContain("<b>true</b>");
  project.edit("src/models/qty.ts", "@minimum 1", "@minimum 0.5");
  expect(built().thrown).toBe("qty: expected a number ≥ 0.5, got 0");
  spoilTag(project);
  expect(project.attempt("next build").output).toContain(TAG_ERROR);
});

test("three imports away, typeseal/jest follows a change, and ts-jest's kept code refuses to run", () => {
  const afterChange = ({ files }) => {
    const far = {
      "src/models/qty.ts": 'export type { Qty } from "./far.js";',
      "src/models/far.ts": "/** @minimum 1 */ export type Qty = number;",
    };
    const project = createProject({ ...files, ...far });
    project.run("jest");
    project.edit("src/models/far.ts", "@minimum 1", "@minimum 0.5");
    return project.attempt("jest && cat results.json").output;
  };
  expect(afterChange(HOSTS["typeseal/jest"])).toContain("≥ 0.5, got 0");
  expect(afterChange(HOSTS["ts-jest"])).toContain("far.ts has changed, but ts-jest kept the old validators");
});

test("under Vitest's cache, the callers of a function follow when it becomes a wrapper, and then follow a tag", () => {
  const project = createProject({
    ...HOSTS.vitest.files,
    "src/api.ts": 'export const get = <T>(_: T) => "unchecked";',
    "src/results.ts":
      'import { get } from "./api.js"; import type { Qty } from "./models/qty.js"; export const results = get<Qty>(0);',
  });
  const printed = () => JSON.parse(project.run("vitest run 1>&2 && cat results.json"));
  expect([printed(), printed()]).toEqual(["unchecked", "unchecked"]);
  project.write({
    "src/api.ts":
      'import type { Derived } from "typeseal"; export const get = <T>(value: T, type?: Derived<T>) => type?.is(value);',
  });
  expect(printed()).toBe(false);
  project.edit("src/models/qty.ts", "@minimum 1", "@minimum 0");
  expect(printed()).toBe(true);
});
