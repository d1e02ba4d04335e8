const tooFew = { message: "expected a number ≥ 1, got 0", code: "minimum", expected: 1 };

/** What the sample program prints, in every host. */
export const RESULTS = {
  good: { ok: true, value: { buyer: "a@b.c", at: "2027-01-04T10:00:00.000Z", lines: [{ qty: 1 }] }, errors: [] },
  bad: [
    { path: "buyer", message: 'expected a valid email, got "x"', code: "format", expected: "email" },
    { path: "at", message: "required", code: "required" },
    { path: "lines[0].parts[0].qty", ...tooFew },
    { path: "extra", message: "unknown key", code: "unknownKey" },
  ],
  nested: true,
  owners: [true, false],
  text: '{"qty":3}',
  thrown: `qty: ${tooFew.message}`,
  refined: [
    { path: "buyer", message: "is not valid", code: "refine" },
    { path: "lines[0].qty", message: "is reserved", code: "refine" },
  ],
  page: [
    { path: "size", message: "above max 50", code: "maximum", expected: 50 },
    { path: "first.qty", ...tooFew },
  ],
  definitions: ["src/models/line#Line"],
};

export const TAG_ERROR = "NOLA2012: @minLength applies to strings, not to numbers.";

export const spoilTag = (project) =>
  project.edit("src/models/qty.ts", /@minimum \S+/.exec(project.read("src/models/qty.ts"))[0], "@minLength 1");

const WEBPACK = (name, rule, plugins) => `module.exports = {
  mode: "development", devtool: "source-map", target: "node", entry: "./src/main.ts", output: { filename: "main.cjs" },
  resolve: { extensionAlias: { ".js": [".ts", ".js"] } },
  module: { rules: [{ test: /\\.ts$/, ${rule} }] },
  plugins: [${plugins ? `require("typeseal/${name}")()` : ""}],
  ${name === "webpack" ? 'cache: { type: "filesystem", cacheDirectory: __dirname + "/.cache" },' : ""}
};`;

const runBundler = (name) => `const compiler = require("${name}")(require("./config.cjs"));
  compiler.run((error, stats) => compiler.close(() => {
    if (error || stats.hasErrors()) { console.error(error ?? stats.toString("errors-only")); process.exitCode = 1; }
  }));`;

const jestWith = (settings) => ({
  files: {
    "package.json": { jest: { cacheDirectory: "<rootDir>/.cache", ...settings } },
    "print.test.js":
      'test("prints", () => require("fs").writeFileSync("results.json", JSON.stringify(require("./src/results").results)));',
  },
  build: "jest",
  run: "cat results.json",
});

const bundled = "node --enable-source-maps dist/main.cjs";

/** For each host: the files that set it up, the command that builds, and the one that runs. */
export const HOSTS = {
  tspc: { build: "tspc", run: "node dist/main.js" },
  "typeseal build": { build: "typeseal build", run: "node dist/main.js" },
  "typeseal run": { run: "typeseal run src/main.ts", hasMaps: true },
  "typeseal/register": { run: "node --import typeseal/register src/main.ts", hasMaps: true },
  vite: {
    files: {
      "vite.config.js": `import typeseal from "typeseal/vite";
        export default { plugins: [typeseal()], build: { ssr: "src/main.ts", sourcemap: true } };`,
    },
    build: "vite build",
    run: "node --enable-source-maps dist/main.js",
    hasMaps: true,
  },
  rollup: {
    files: {
      "rollup.config.js": `import typescript from "@rollup/plugin-typescript"; import typeseal from "typeseal/rollup";
        export default { input: "src/main.ts", external: /^typeseal/, output: { file: "dist/main.cjs", format: "cjs", sourcemap: true }, plugins: [typescript(), typeseal()] };`,
    },
    build: "rollup -c",
    run: bundled,
    hasMaps: true,
  },
  rolldown: {
    files: {
      "rolldown.config.js": `import typeseal from "typeseal/rolldown";
        export default { input: "src/main.ts", output: { file: "dist/main.cjs", format: "cjs", sourcemap: true }, plugins: [typeseal()] };`,
    },
    build: "rolldown -c",
    run: bundled,
    hasMaps: true,
  },
  esbuild: {
    files: {
      "build.js": `import { build } from "esbuild"; import typeseal from "typeseal/esbuild";
        await build({ entryPoints: ["src/main.ts"], bundle: true, sourcemap: true, outfile: "dist/main.cjs", plugins: [typeseal()] });`,
    },
    build: "node build.js",
    run: bundled,
    hasMaps: true,
  },
  webpack: {
    files: {
      "config.cjs": WEBPACK(
        "webpack",
        'loader: "ts-loader", options: { transpileOnly: true, compilerOptions: { sourceMap: true } }',
        true,
      ),
      "build.cjs": runBundler("webpack"),
    },
    build: "node build.cjs",
    run: bundled,
    hasMaps: true,
  },
  rspack: {
    files: {
      "config.cjs": WEBPACK("rspack", 'loader: "builtin:swc-loader"', true),
      "build.cjs": runBundler("@rspack/core"),
    },
    build: "node build.cjs",
    run: bundled,
    hasMaps: true,
  },
  bun: {
    files: {
      "build.js": `import typeseal from "typeseal/bun";
        await Bun.build({ entrypoints: ["src/main.ts"], outdir: "dist", plugins: [typeseal()] });`,
    },
    build: "bun build.js",
    run: "bun dist/main.js",
  },
  "ts-loader": {
    files: {
      "config.cjs": WEBPACK("webpack", 'loader: "ts-loader", options: { compiler: "ts-patch/compiler" }', false),
      "build.cjs": runBundler("webpack"),
    },
    build: "node build.cjs",
    run: bundled,
  },
  vitest: {
    files: {
      "vitest.config.js": 'import typeseal from "typeseal/vite"; export default { plugins: [typeseal()] };',
      "print.test.js": `import { writeFileSync } from "node:fs"; import { test } from "vitest"; import { results } from "./src/results.ts";
        test("prints", () => writeFileSync("results.json", JSON.stringify(results)));`,
    },
    build: "vitest run",
    run: "cat results.json",
  },
  "ts-jest": jestWith({
    transform: { "\\.ts$": ["ts-jest", { compiler: "ts-patch/compiler" }] },
    moduleNameMapper: { "^(\\./.*)\\.js$": "$1" },
  }),
  "typeseal/jest": jestWith({ transform: { "\\.ts$": "typeseal/jest" } }),
};
