import { expect, test } from "vitest";
import { blocksOf } from "../support/manual.js";
import { HOSTS, RESULTS } from "./support/program.js";
import { createProject } from "./support/project.js";

const built = (command) => [`${command} 1>&2 && node dist/main.js`];

const TRIALS = {
  tspc: built("tspc"),
  "Vite and Vitest": built("vite build --ssr src/main.ts"),
  "Rolldown and tsdown": built("rolldown -c"),
  Rollup: built("rollup -c"),
  esbuild: built("node build.js"),
  Bun: built("bun build.js"),
  "webpack and Rspack": [...built("node build.cjs"), { "build.cjs": HOSTS.webpack.files["build.cjs"] }],
  Jest: ["jest 1>&2 && cat results.json", { ...HOSTS["typeseal/jest"].files, "package.json": {} }],
};

const configs = blocksOf("docs/setup.md");

test.each(configs.filter(({ heading }) => heading !== "Next.js"))(
  "the config for $heading builds the sample program",
  ({ heading, text }) => {
    const [command, files] = TRIALS[heading];
    const project = createProject({ ...files, [/^\/\/ (.*)/.exec(text)[1]]: text });
    expect(JSON.parse(project.run(command))).toEqual(RESULTS);
  },
);

test("the config for Next.js is the one that init writes, which another test builds", () => {
  const project = createProject({
    "package.json": { dependencies: { next: "*" } },
    "next.config.js": "// next.config.js\nmodule.exports = {\n};\n",
  });
  project.run("typeseal init");
  expect(project.read("next.config.js")).toBe(configs.find(({ heading }) => heading === "Next.js").text);
});
