import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { transformText } from "../transformer/hosts/workspace/transform.js";
import { expectChanges } from "../transformer/hosts/workspace/workspace.js";

const config = (plugin = {}) =>
  JSON.stringify({
    compilerOptions: {
      strict: true,
      module: "preserve",
      lib: ["es2022"],
      types: [],
      plugins: [{ transform: "typeseal/transformer", ...plugin }],
    },
  });

const call = (type) => `import { is } from "typeseal"; import type { T } from "./t"; is<${type}>(1);`;
const READ = 'import type { Derived } from "typeseal"; export const read = <V>(type?: Derived<V>): V => type as never;';

// Each case: the files, what is then written, and the text that only the new code holds.
test.each([
  [
    "a barrel leads elsewhere",
    { "t.ts": 'export * from "./a"', "a.ts": "export type T = 1", "b.ts": "export type T = 777" },
    { "t.ts": 'export * from "./b"' },
    "777",
  ],
  [
    "a new file adds to an interface",
    { "t.ts": "export interface T { a: 1 }" },
    { "more.ts": 'export {}; declare module "./t" { interface T { b: 777 } }' },
    "777",
  ],
  [
    "a known file begins to add to an interface",
    { "t.ts": "export interface T { a: 1 }", "more.ts": "export {};" },
    { "more.ts": 'export {}; declare module "./t" { interface T { b: 777 } }' },
    "777",
  ],
  ["a missing file appears", {}, { "t.ts": "export type T = 777" }, "777"],
  [
    "a file takes the place of a folder",
    { "t/index.ts": "export type T = 1" },
    { "t.ts": "export type T = 777" },
    "777",
  ],
  [
    "a value behind typeof changes",
    {
      "t.ts": 'import { make } from "./a"; export type T = ReturnType<typeof make>',
      "a.ts": "export const make = () => 1 as const",
    },
    { "a.ts": "export const make = () => 777 as const" },
    "777",
  ],
  [
    "an option changes",
    { "t.ts": "export type T = { a: 1 }" },
    { "tsconfig.json": config({ unknownKeys: "reject" }) },
    " in value",
  ],
  [
    "a function becomes a wrapper",
    {
      "main.ts": `${call("T")} import { read } from "./read"; read<777>();`,
      "t.ts": "export type T = 1",
      "read.ts": "export const read = <V>() => 1",
    },
    { "read.ts": READ },
    "=== 777",
  ],
  [
    "the type that a wrapper infers changes",
    {
      "main.ts": 'import { read } from "./read"; import { take } from "./t"; take(() => { return read(); });',
      "t.ts": "export const take = (get: () => 1) => get",
      "read.ts": READ,
    },
    { "t.ts": "export const take = (get: () => 777) => get" },
    "=== 777",
  ],
])("a long-lived host follows when %s", (_, files, change, sign) => {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "typeseal-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const build = (written) => {
    for (const [name, text] of Object.entries(written)) {
      mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      writeFileSync(path.join(root, name), text);
    }
    expectChanges();
    return transformText(`${root}/main.ts`, readFileSync(`${root}/main.ts`, "utf8"), { options: {} }).output.code;
  };
  mkdirSync(`${root}/node_modules`);
  symlinkSync(path.resolve(import.meta.dirname, ".."), `${root}/node_modules/typeseal`, "junction");
  expect(build({ "tsconfig.json": config(), "main.ts": call("T"), ...files })).not.toContain(sign);
  expect(build(change)).toContain(sign);
});

const inComponent = (ending, text) => {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "typeseal-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(`${root}/node_modules`);
  symlinkSync(path.resolve(import.meta.dirname, ".."), `${root}/node_modules/typeseal`);
  writeFileSync(`${root}/tsconfig.json`, config());
  writeFileSync(`${root}/App.${ending}`, text);
  return transformText(`${root}/App.${ending}`, text, { options: {} });
};
const SCRIPT = 'import { is } from "typeseal"; is<777>(1);';

test.each([
  ["vue", `<script setup lang="ts" type="module">${SCRIPT}</script>`],
  [
    "vue",
    `<template><p title="<!--">{{ "<style>" }}</p></template>\n<script lang="ts">${SCRIPT}</script>\n<style></style><!-- -->`,
  ],
  ["vue", `<docs>\n<script lang="ts">is<Gone>(1)</script>\n</docs>\n<script lang="ts">${SCRIPT}</script>`],
  ["svelte", `{@html \`<script type="application/ld+json">{}</\` + "script>"}\r\n<script lang='ts'>${SCRIPT}</script>`],
])("the script of a component is found among what looks like one (%#)", (ending, text) => {
  expect(inComponent(ending, text)).toMatchObject({
    errors: undefined,
    output: { code: expect.stringContaining("=== 777") },
  });
});

test.each(['<script lang="ts">type U = string;', '<script lang="ts" generics="U extends string">'])(
  "a name with two meanings in a component is an error (%#)",
  (opening) => {
    const text = `<script module lang="ts">type U = number;</script>\n${opening} import { is } from "typeseal"; is<U>(1);</script>`;
    expect(inComponent("svelte", text).errors).toContain("U has two meanings");
  },
);
