import { expect, inject, test } from "vitest";
import { visit } from "../support/browser.js";
import { createProject, eventually, freePort } from "../support/project.js";

// Each project comes from its tool's own generator. The call's tag stands two imports away.

const typesIn = (folder) => ({
  [`${folder}/qty.ts`]: "/** @minimum 1 */\nexport type Qty = number;\n",
  [`${folder}/line.ts`]: 'import type { Qty } from "./qty.js";\nexport interface Line { qty: Qty }\n',
});
const imports = (line = "./line.js") => `import { validate } from "typeseal";\nimport type { Line } from "${line}";\n`;
const VERDICT = "validate<Line>({ qty: 0 }).errors.map(({ message }) => message).join()";
const SCRIPT = `${imports()}const verdict = ${VERDICT};\n`;

const vite = (template, folder, files) => ({
  create: `npx -y create-vite@latest . --template ${template} --no-interactive`,
  folder,
  files,
  dev: "npm run dev -- --host 127.0.0.1 --port $PORT",
  serve: "npm run preview -- --host 127.0.0.1 --port $PORT",
  inBrowser: true,
});

const STARTERS = {
  "Vite with Vue": vite("vue-ts", "src", {
    "src/App.vue": `<script setup lang="ts">\n${SCRIPT}</script>\n<template><p>{{ verdict }}</p></template>\n`,
  }),
  "Vite with Svelte": vite("svelte-ts", "src", {
    "src/App.svelte": `<script lang="ts">\n${SCRIPT}</script>\n<p>{verdict}</p>\n`,
  }),
  SvelteKit: {
    ...vite("", "src/routes", {
      "src/routes/+page.svelte": `<script lang="ts">\n${SCRIPT}</script>\n<p>{verdict}</p>\n`,
    }),
    create: "npx -y sv@latest create . --template minimal --types ts --no-add-ons --no-install --no-dir-check",
  },
  Nuxt: {
    // Its generator fetches this layout from outside the registry.
    create: `npm init -y && npm pkg set type=module scripts.dev="nuxt dev" scripts.build="nuxt build" scripts.postinstall="nuxt prepare" dependencies.nuxt=latest dependencies.vue=latest devDependencies.typescript=6`,
    before: {
      "nuxt.config.ts":
        'export default defineNuxtConfig({\n  compatibilityDate: "2027-01-01",\n  telemetry: false,\n});\n',
      "tsconfig.json": {
        files: [],
        references: ["app", "server", "shared", "node"].map((part) => ({ path: `./.nuxt/tsconfig.${part}.json` })),
      },
    },
    folder: "shared",
    files: {
      "server/api/verdict.ts": `${imports("../../shared/line")}export default defineEventHandler(() => ${VERDICT});\n`,
      "app/app.vue": `<script setup lang="ts">\n${imports("../shared/line")}const verdict = ${VERDICT};
        const { data } = await useFetch("/api/verdict");\n</script>\n<template><p>{{ data === verdict ? verdict : "they differ" }}</p></template>\n`,
    },
    dev: "npm run dev -- --host 127.0.0.1 --port $PORT",
    serve: "HOST=127.0.0.1 node .output/server/index.mjs",
  },
  "Next.js": {
    create:
      "npx -y create-next-app@latest app --yes --skip-install --disable-git --no-tailwind --no-linter --empty && cp -r app/. . && rm -r app/*.json app/*.ts app/app",
    folder: "app",
    files: {
      "app/layout.tsx":
        "export default function Layout({ children }: LayoutProps<'/'>) { return <html><body>{children}</body></html>; }",
      "app/page.tsx": `${imports()}export default function Page() { return <p>{${VERDICT}}</p>; }\n`,
    },
    dev: "npm run dev -- -H 127.0.0.1",
    serve: "npm start -- -H 127.0.0.1",
  },
  Nest: {
    create: "npx -y @nestjs/cli@latest new app --directory . --skip-install --skip-git -p npm < /dev/null",
    folder: "src",
    files: {
      "src/app.service.ts": `${imports()}import { Injectable } from "@nestjs/common";
        @Injectable() export class AppService { getHello(): string { return ${VERDICT}; } }\n`,
      // The starter's own also reports to a hosted service.
      "src/main.ts": `import { Module } from "@nestjs/common"; import { NestFactory } from "@nestjs/core";
        import { AppController } from "./app.controller.js"; import { AppService } from "./app.service.js";
        @Module({ controllers: [AppController], providers: [AppService] }) class AppModule {}
        await (await NestFactory.create(AppModule)).listen(process.env.PORT!, "127.0.0.1");\n`,
    },
    dev: "npm run start:dev",
    serve: "npm run start:prod",
  },
  tsdown: {
    // Its generator fetches this layout from outside the registry.
    create: `npm init -y && npm pkg set type=module scripts.dev="tsdown --watch" scripts.build=tsdown devDependencies.tsdown=latest devDependencies.typescript=latest`,
    before: {
      "tsdown.config.ts":
        'import { defineConfig } from "tsdown";\n\nexport default defineConfig({\n  exports: true,\n});\n',
      "tsconfig.json": {
        compilerOptions: { strict: true, module: "preserve", declaration: true, emitDeclarationOnly: true },
        include: ["src"],
      },
    },
    folder: "src",
    files: { "src/index.ts": `${SCRIPT}console.log(verdict);\n` },
    dev: "npm run dev",
    print: "node dist/index.mjs",
  },
};

test.each(Object.entries(STARTERS))(
  "%s: after init, the dev mode and the build refuse a bad value, and follow its tag",
  async (_, starter) => {
    const project = createProject({}, { bare: true, isApart: true, name: "starter-" });
    project.run(starter.create);
    project.write({ ...starter.before });
    project.run(`npm install --no-audit --no-fund ${inject("tarball")} && npm run --if-present postinstall`);
    expect(project.run("npx typeseal init")).not.toContain("To do");
    project.write({ ...typesIn(starter.folder), ...starter.files });

    const start = async (command) => {
      const port = await freePort();
      const url = `http://127.0.0.1:${port}/`;
      const running = command && project.start(`export PORT=${port}; ${command}`);
      if (!starter.print) await eventually(() => fetch(url));
      const page = starter.inBrowser && (await visit(url));
      const read = async () =>
        starter.print
          ? project.attempt(starter.print).output
          : page
            ? page.textContent("p")
            : (await fetch(url)).text();
      const shows = (limit) =>
        eventually(async () => expect(await read(), running?.output).toContain(`expected a number ≥ ${limit}, got 0`));
      return { shows, stop: () => running?.stop() };
    };
    const setLimit = (limit) =>
      project.write({ [`${starter.folder}/qty.ts`]: `/** @minimum ${limit} */\nexport type Qty = number;\n` });

    const dev = await start(starter.dev);
    await dev.shows(1);
    setLimit(2);
    await dev.shows(2);
    dev.stop();
    for (const limit of [3, 4]) {
      setLimit(limit);
      project.run("npm run build");
      const built = await start(starter.serve);
      await built.shows(limit);
      built.stop();
    }
    project.edit(`${starter.folder}/qty.ts`, "@minimum", "@minLength");
    const { status, output } = project.attempt("npm run build");
    expect([status > 0, output]).toEqual([true, expect.stringContaining("NOLA2012")]);
  },
);
