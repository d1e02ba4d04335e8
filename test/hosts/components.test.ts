import { describe, expect, test } from "vitest";
import { visit, visitBuild } from "./support/browser.js";
import { createProject, eventually, freePort } from "./support/project.js";

const SCRIPT = `import { is, toJsonSchema, validate, int } from "typeseal";
  import type { Line } from "./line";
  import { get } from "./api";
  interface Local { /** @pattern ^</script$ @refine isShort */ text: string }
  const isShort = (text: string) => text.length < 5 || "too long";
  const first = validate<Line>({ qty: 0 }).errors[0]?.message;
  const shown = [first, validate<Local>({ text: "</script" }).errors[0]?.message, toJsonSchema<1>().const, get<1>(2)].join("; ");`;
const SHOWN = "expected a number ≥ 1, got 0; too long; 1; false; false; true";
const EXPORTED =
  "export interface Props { /** @maxLength 2 */ name: string }\n  export const check = (value: unknown) => is<Props>(value);";

const FRAMEWORKS = {
  vue: {
    plugin: ['import vue from "@vitejs/plugin-vue";', "vue()"],
    component: (markup = "") => `<script lang="ts">\n  ${EXPORTED}\n</script>\n<script setup lang="ts">\n  ${SCRIPT}
  defineProps({ n: { type: Number, validator: (value) => is<1 | 2>(value) } });\n</script>
<template><p>{{ shown }}; {{ check({ name: "abc" }) }}; {{ validate(int(), 1).ok }}</p>${markup}</template>\n<style scoped>p { color: red }</style>`,
    mount: 'import { createApp } from "vue"; createApp(App).mount("#app");',
    inMarkup: '<b v-if="is<Line>(1)"></b>',
  },
  svelte: {
    plugin: [
      'import { svelte, vitePreprocess } from "@sveltejs/vite-plugin-svelte";',
      "svelte({ preprocess: vitePreprocess({ script: true }) })",
    ],
    component: (
      markup = "",
    ) => `<script module lang="ts">\n  ${EXPORTED}\n</script>\n<script lang="ts">\n  ${SCRIPT}\n</script>
<p>{shown}; {check({ name: "abc" })}; {validate(int(), 1).ok}</p>${markup}\n<style>p { color: red }</style>`,
    mount: 'import { mount } from "svelte"; mount(App, { target: document.querySelector("#app")! });',
    inMarkup: "{#if is<Line>(1)}<b></b>{/if}",
  },
};

const COMMON = {
  "package.json": { type: "module" },
  "tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }] },
  "tsconfig.app.json": {
    compilerOptions: { strict: true, module: "preserve", target: "es2022", verbatimModuleSyntax: true, types: [] },
    include: ["src/**/*.ts", "src/**/*.vue", "src/**/*.svelte"],
  },
  "index.html": '<div id="app"></div><script type="module" src="/src/main.ts"></script>',
  "src/qty.ts": "/** @minimum 1 */\nexport type Qty = number;",
  "src/line.ts": 'import type { Qty } from "./qty"; export interface Line { qty: Qty }',
  "src/api.ts":
    'import type { Derived } from "typeseal"; export const get = <T>(value: unknown, type?: Derived<T>) => type!.is(value);',
};

const startDevServer = async (project) => {
  const port = await freePort();
  const server = project.start(`vite --host 127.0.0.1 --port ${port} --strictPort`);
  await eventually(() => expect(server.output).toContain("ready in"));
  return visit(`http://127.0.0.1:${port}/`);
};

const configOf = (imports, plugins) =>
  `import typeseal from "typeseal/vite"; ${imports} export default { cacheDir: ".cache", plugins: [${plugins}] };`;

describe.each(Object.entries(FRAMEWORKS))("a .%s file", (ending, { plugin, component, mount, inMarkup }) => {
  const file = `src/App.${ending}`;
  const projectWith = (plugins = `typeseal(), ${plugin[1]}`) =>
    createProject(
      {
        ...COMMON,
        "vite.config.js": configOf(plugin[0], plugins),
        [file]: component(),
        "src/main.ts": `import App, { type Props } from "./App.${ending}"; import { validate } from "typeseal"; ${mount}
          document.title = validate<Props>({ name: "abc" }).errors[0]?.message ?? "valid";`,
      },
      { bare: true },
    );

  test.each([`typeseal(), ${plugin[1]}`, `${plugin[1]}, typeseal()`])("is built under [%s]", async (plugins) => {
    const project = projectWith(plugins);
    project.run("vite build");
    const page = await visitBuild(project);
    expect([await page.textContent("p"), await page.title()]).toEqual([SHOWN, "expected at most 2 characters, got 3"]);
  });

  test("follows, in the dev server, a tag two imports away and one of its own", async () => {
    const project = projectWith();
    const page = await startDevServer(project);
    await eventually(async () => expect(await page.textContent("p")).toBe(SHOWN));
    project.edit("src/qty.ts", "@minimum 1", "@minimum 7");
    await eventually(async () => expect(await page.textContent("p")).toContain("≥ 7"));
    project.edit(file, "@maxLength 2", "@maxLength 1");
    await eventually(async () => expect(await page.title()).toBe("expected at most 1 character, got 3"));
  });

  test("fails the build, at its own line, for a bad tag, a call in the markup, and a script with no types", () => {
    const project = projectWith();
    const failure = (text) => {
      project.write({ [file]: text });
      const { status, output } = project.attempt("vite build");
      return status === 0 ? "built" : output;
    };
    expect(failure(component().replace("@maxLength 2", "@minimum 2"))).toContain(`${file}:2:32 - error NOLA2012`);
    expect(failure(component(inMarkup))).toMatch(/App\.\w+:1[45]:\d+ - error NOLA2020: A call in the markup/);
    project.write({ "src/main.ts": `import App from "./App.${ending}"; ${mount}` });
    expect(failure('<script>\nimport { derive } from "typeseal"; derive();\n</script>')).toMatch(
      /App\.\w+:2:36 - error NOLA2020: .*Write <script lang="ts">/,
    );
  });
});

test("a Vite worker is transformed, built and in the dev server, and its wrapper hides none of its types", async () => {
  const project = createProject(
    {
      ...COMMON,
      "vite.config.js": configOf("", "typeseal()"),
      "src/worker.ts": `import { is } from "typeseal"; import type { Line } from "./line";
        export interface Job { /** @minimum 5 */ n: number }
        postMessage(is<Line>({ qty: 0 }));`,
      "src/late.ts":
        'import { is } from "typeseal"; import type { Job } from "./worker"; export default is<Job>({ n: 4 });',
      "src/main.ts": `import Inline from "./worker.ts?worker&inline"; import Apart from "./worker.ts?worker";
        const workers = [new Inline(), new Apart(), new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })];
        const answers = await Promise.all(workers.map((worker) => new Promise((done) => { worker.onmessage = ({ data }) => done(data); })));
        document.title = [...answers, (await import("./late")).default].join();`,
    },
    { bare: true },
  );
  project.run("vite build");
  for (const page of [await visitBuild(project), await startDevServer(project)])
    await eventually(async () => expect(await page.title()).toBe("false,false,false,false"));
});

test("under the dev server, the callers of a function follow when it becomes a wrapper", async () => {
  const project = createProject(
    {
      ...COMMON,
      "vite.config.js": configOf("", "typeseal()"),
      "src/api.ts": "export const get = <T>(value: unknown) => `unchecked ${value as T}`;",
      "src/barrel.ts": 'export * from "./api";',
      "src/main.ts": 'import { get } from "./barrel"; document.title = String(get<string>(1));',
    },
    { bare: true },
  );
  const page = await startDevServer(project);
  await eventually(async () => expect(await page.title()).toBe("unchecked 1"));
  project.write({ "src/api.ts": COMMON["src/api.ts"] });
  await eventually(async () => expect(await page.title()).toBe("false"));
});
