import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { init } from "../transformer/hosts/init/index.js";

const afterInit = (manifest, files = {}) => {
  const root = mkdtempSync(path.join(tmpdir(), "typeseal-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries({ "package.json": JSON.stringify(manifest), ...files })) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const read = (name) => readFileSync(path.join(root, name), "utf8");
  init(root);
  const once = read("package.json");
  init(root);
  const [[said]] = log.mock.calls;
  log.mockRestore();
  expect(read("package.json")).toBe(once);
  return { said, read };
};

test.each([
  ["node --import ./instrument.ts a.ts", "node ★ --import ./instrument.ts a.ts"],
  ["node --import tsx --env-file .env a.ts b.ts", "node --import tsx --env-file .env ★ a.ts b.ts"],
  ["node --test --test-reporter spec", "node --test --test-reporter spec ★"],
  ['node --test "*.test.{ts,mts}"', 'node --test ★ "*.test.{ts,mts}"'],
  ["tsc > build.log", "typeseal build > build.log"],
  ["node .", "node ★ ."],
  ["cross-env A=1 npx tsx watch a.ts 2>&1 | tee log", "cross-env A=1 npx tsx watch ★ a.ts 2>&1 | tee log"],
  ["dotenv -e .env -- tsx a.ts", "dotenv -e .env -- tsx ★ a.ts"],
  [
    'concurrently -n "a,b" "tsc -w" \'nodemon --exec "tsx a.ts"\'',
    'concurrently -n "a,b" "typeseal build -w" \'nodemon --exec "tsx ★ a.ts"\'',
  ],
  ["./node_modules/.bin/tsc -p .;echo done", "typeseal build -p .;echo done"],
  ...[
    "run-s clean tsc",
    "turbo tsc",
    "mocha --env node a.test.ts",
    "node scripts/gen.js src/a.ts",
    "npm i -g tsx",
    "node --test dist",
  ].map((script) => [script, script]),
])("the script %s", (script, changed) => {
  const { read } = afterInit({ main: "a.ts", scripts: { go: script } });
  expect(JSON.parse(read("package.json")).scripts.go).toBe(changed.replace("★", "--import typeseal/register"));
});

test.each([
  [{ scripts: { go: 'concurrently "ts-node a.ts"' } }],
  [{ scripts: { go: "nodemon --ignore dist/ a.ts" } }],
  [{ scripts: { go: 'tsc-watch --onSuccess "node dist/a.js"' } }],
  [{ scripts: { go: "cd client && vite build --config missing.ts" } }],
  [{ scripts: { go: "jest" }, jest: { projects: [{}] } }],
  [{}, { "vite.config.js": "const config = {}; config.plugins = []; export default config;" }],
  [{}, { "vite.config.js": "const plugins = []; export default () => { const plugins = [1]; return { plugins }; };" }],
])("leaves a step to do for %j %j", (manifest, files) => expect(afterInit(manifest, files).said).toContain("To do: "));

test("edits the config in the folder that Vite is pointed at", () => {
  const { read, said } = afterInit(
    { scripts: { build: "vite build client" } },
    { "client/vite.config.ts": "export default {};" },
  );
  expect([read("client/vite.config.ts"), said]).toEqual([
    expect.stringContaining("plugins: [typeseal()]"),
    expect.not.stringContaining("vite.config.mjs"),
  ]);
});
