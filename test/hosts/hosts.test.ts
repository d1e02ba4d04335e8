import { describe, expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { HOSTS, RESULTS, spoilTag, TAG_ERROR } from "./support/program.js";
import { createProject } from "./support/project.js";

const commandOf = ({ build, run }) => (build ? `${build} 1>&2 && ${run}` : run);

describe.each(Object.entries(HOSTS))("%s", (_, host) => {
  const command = commandOf(host);

  test("gives the same results, follows a far tag on a second build, and reports the same error", () => {
    const project = createProject(host.files);
    expect(JSON.parse(project.run(command))).toEqual(RESULTS);

    project.edit("src/models/qty.ts", "@minimum 1", "@minimum 0");
    expect(JSON.parse(project.run(command)).thrown).toEqual({ qty: 0 });

    spoilTag(project);
    const { status, output } = project.attempt(command);
    expect(output).toContain(TAG_ERROR);
    expect(output).toMatch(/qty\.ts\W+3\W+5/);
    expect(status).not.toBe(0);
  });

  test.runIf(host.hasMaps)("maps a stack trace to the user's line", () => {
    const main =
      'import { is } from "typeseal";\ninterface A {\n  a: Date;\n}\nconst good = is<A>(\n  1,\n);\nif (!good) throw new Error("here");\n';
    const project = createProject({ ...host.files, "src/main.ts": main });
    expect(project.attempt(command).output).toMatch(/main\.ts:8:\d+/);
  });
});

test.each(["tspc", "typeseal build", "typeseal run", "esbuild"])("%s takes files as people save them", (name) => {
  const project = createProject(HOSTS[name].files);
  project.edit("tsconfig.json", '"strict": true,', '// Keep this.\n    "strict": true,');
  for (const file of ["tsconfig.json", "src/results.ts", "src/models/qty.ts"]) {
    project.write({ [file]: `\uFEFF${project.read(file).replaceAll("\n", "\r\n")}` });
  }
  expect(JSON.parse(project.run(commandOf(HOSTS[name])))).toEqual(RESULTS);
});

test.each(["tspc", "typeseal run"])("%s in a CommonJS project", (name) => {
  expect(JSON.parse(createProject({ "package.json": {} }).run(commandOf(HOSTS[name])))).toEqual(RESULTS);
});

test("calls in odd places survive a host that edits text", () => {
  const main = `import { buildDefault, type Derived, int, is, toJsonSchema, validate } from "typeseal"
    const seen: unknown[] = []
    toJsonSchema<1>().const === 1 && seen.push(1)
    class Box<T> { constructor(readonly type?: Derived<T>) {} }
    const of = <T>(_: unknown, type?: Derived<T>) => type?.kind
    const zero = () => buildDefault<{
      n: number
    }>()
    seen.push(zero(), (new Box<1>).type?.kind, of<string>(is<1>(1)), of<1[]>(int(),), is<true>(is<1>(1 /* ) */ ,)), validate(int().min(1), 0).ok)
    console.log(JSON.stringify(seen)) // no line end`;
  const project = createProject({ "src/main.ts": main, "tsconfig.json": tsconfig({ plugins: [] }) });
  expect(JSON.parse(project.run("typeseal run src/main.ts"))).toEqual([
    1,
    { n: 0 },
    "literal",
    "str",
    "list",
    true,
    false,
  ]);
});

test("with no tsconfig, strict NodeNext defaults hold", () => {
  const project = createProject(
    { "app.mts": 'import { is } from "typeseal"; console.log(is<string>(null), process.argv[2]);' },
    { bare: true },
  );
  expect(project.run("typeseal run app.mts --flag")).toBe("false --flag");
});

describe("other versions of TypeScript", () => {
  test.each([
    ["typescript5", "5.9", "tspc"],
    ["typescript7", "7.", "typeseal build"],
    ["typescript7", "7.", "vite"],
  ])("%s (%s) through %s", (toolchain, version, name) => {
    const project = createProject(HOSTS[name].files, { toolchain });
    expect(project.run("tsc --version")).toContain(`Version ${version}`);
    expect(JSON.parse(project.run(commandOf(HOSTS[name])))).toEqual(RESULTS);
  });

  test("TypeScript 7's own tsc ignores the plugin, and the first call says so", () => {
    const { output } = createProject({}, { toolchain: "typescript7" }).attempt("tsc && node dist/main.js");
    expect(output).toMatch(/not transformed.*typeseal init/);
  });
});

describe.each(["vite", "rollup", "esbuild", "webpack"])("%s fails the build for a call that would throw", (name) => {
  const CALL = 'import { validate as check } from "typeseal";\nexport const ok = check';
  test.each([
    [
      "in JavaScript",
      "./plain.js",
      { "src/plain.js": `${CALL}(1).ok;` },
      /plain\.js:2:19 - error NOLA2020: .*Move it to a \.ts file/,
    ],
    [
      "that is never made",
      "./late.js",
      { "src/late.ts": `${CALL}<1>;` },
      /late\.ts:2:19 - error NOLA2020: .*Write \(value\) => check<1>\(value\)/,
    ],
    [
      "in a package's TypeScript",
      "./node_modules/raw/index.ts",
      { "src/node_modules/raw/index.ts": `${CALL}<1>(1).ok;` },
      /index\.ts:2:19 - error NOLA2020: .*must publish compiled code/,
    ],
  ])("%s", (_, specifier, files, message) => {
    const main = `// @ts-ignore\nimport { ok } from "${specifier}"; console.log(ok);`;
    const project = createProject({ ...HOSTS[name].files, ...files, "src/main.ts": main });
    const { status, output } = project.attempt(HOSTS[name].build);
    expect([status > 0, output]).toEqual([true, expect.stringMatching(message)]);
  });
});

test("tsdown's declarations keep the types that calls give", () => {
  const project = createProject({
    "tsdown.config.js":
      'import typeseal from "typeseal/rolldown"; export default { dts: true, external: /^typeseal/, plugins: [typeseal()] };',
    "src/index.ts": 'import { derive } from "typeseal"; export const point = derive<{ x: number }>();',
  });
  expect(project.run("tsdown 1>&2 && cat dist/index.d.mts")).toMatch(/point: .*<\{\s*x: number/);
});

test("Nest's plugin keeps an incremental build fresh, where TypeScript sees no reason to emit the calling file", () => {
  // These are the steps that Nest's CLI takes. The starter tests run the CLI itself.
  const project = createProject({
    "tsconfig.json": tsconfig({ plugins: undefined, incremental: true, isolatedModules: true, removeComments: true }),
    "build.cjs": `const ts = require("typescript"); const { before } = require("typeseal/nest");
      const { options, fileNames } = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
      const builder = ts.createIncrementalProgram({ rootNames: fileNames, options });
      builder.emit(undefined, undefined, undefined, undefined, { before: [before({}, builder.getProgram())] });
      console.error(ts.getPreEmitDiagnostics(builder).map(({ messageText }) => messageText).join());`,
  });
  const thrown = () => JSON.parse(project.run("node build.cjs && node dist/main.js")).thrown;
  expect(thrown()).toBe(RESULTS.thrown);
  project.edit("src/models/qty.ts", "@minimum 1", "@minimum 0.5");
  expect(thrown()).toBe("qty: expected a number ≥ 0.5, got 0");
  spoilTag(project);
  expect(project.attempt("node build.cjs").output).toContain(TAG_ERROR);
});
