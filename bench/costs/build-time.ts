import { spawn } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { context } from "esbuild";
import { median } from "../measure.js";
import { BENCH, PLUGINS, TSPC, writeProject } from "../prepare.js";
import { duration, table } from "../report.js";
import { runBuild } from "./builds.js";

const FILES = 200;

/** Each call site has a type of its own, and shares another with its file's neighbours. */
const projectOf = (library: keyof typeof PLUGINS, callsAFile: number): string => {
  const calls = (file: number) =>
    Array.from(
      { length: callsAFile },
      (_, call) => `
      export interface Row${call} {
        /** @minLength ${call + 1} */
        name${file}: string;
        /** @format email */
        mail: string;
        state: "open" | "closed${call}";
        owner?: Owner;
        lines: { sku: string; qty: number }[];
      }
      export const check${call} = (input: unknown) => ${library === "typia" ? "typia." : ""}validate<Row${call}>(input);`,
    );
  const header = library === "typia" ? 'import typia from "typia";' : 'import { validate } from "typeseal";';
  const files = Array.from({ length: FILES }, (_, file) => [
    [`file${file}`, `${header} import type { Owner } from "./owner${file % 20}.js";\n${calls(file).join("\n")}`],
    [`owner${file % 20}`, "export interface Owner {\n/** @minimum 1 */\nid: number; tags: string[] }"],
  ]);
  const main = Array.from({ length: FILES }, (_, file) => `export * as file${file} from "./file${file}.js";`).join(
    "\n",
  );
  return writeProject(`build-${library}`, PLUGINS[library], { ...Object.fromEntries(files.flat()), main });
};

const timed = async (action: () => unknown): Promise<number> => {
  const start = performance.now();
  await action();
  return (performance.now() - start) * 1e6;
};

const CLI = `${BENCH}/node_modules/.bin/typeseal`;

/** A project whose own TypeScript is 7. */
const onTypeScript7 = (root: string): string => {
  cpSync(root, `${root}-7`, { recursive: true });
  mkdirSync(`${root}-7/node_modules`);
  symlinkSync(`${BENCH}/node_modules/typescript7`, `${root}-7/node_modules/typescript`);
  return `${root}-7`;
};

export const buildTime = (): string => {
  const rows = [1, 10].map((callsAFile) => {
    const [plain, ours, typia] = (["none", "typeseal", "typia"] as const).map((library) =>
      projectOf(library, callsAFile),
    );
    rmSync(`${ours}-7`, { recursive: true, force: true });
    const ways: [string[], string][] = [
      [[TSPC], plain],
      [[TSPC], ours],
      [[CLI, "build"], onTypeScript7(ours)],
      [[TSPC], typia],
    ];
    const rounds = [0, 1, 2].map(() => ways.map(([command, root]) => runBuild(command, root)));
    for (const { succeeded, printed } of rounds.flat()) if (!succeeded) throw new Error(printed);
    const times = ways.map((_, index) => median(rounds.map((round) => round[index].nanoseconds)));
    const cells = times.map(
      (time, index) =>
        `${duration(time)}${index ? ` (${(time / times[0]).toFixed(2)}x)` : ""}, ${rounds[0][index].megabytes} MB`,
    );
    return [`${FILES * callsAFile}`, ...cells];
  });
  return table(["Call sites", "`tspc`, no plugin", "`tspc`", "`typeseal build` on TypeScript 7", "typia"], rows);
};

const editOwner = (root: string, round: number): void => {
  const file = `${root}/src/owner3.ts`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/@minimum \d+/, `@minimum ${round + 2}`));
};

/** The time of the first build, then of each build after an edit. */
const watchTimes = async (root: string, command: string[]): Promise<number[]> => {
  const child = spawn(process.execPath, [...command, "--watch", "-p", root]);
  const until = (words: string) =>
    new Promise<void>((resolve) => {
      const listen = (text: Buffer) => text.includes(words) && child.stdout.off("data", listen) && resolve();
      child.stdout.on("data", listen);
    });
  const times = [await timed(() => until("Watching for"))];
  for (let round = 0; round < 7; round++) {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const [begun, done] = [until("File change detected"), until("Watching for")];
    editOwner(root, round);
    // TypeScript waits 250 ms for further changes before it begins.
    await begun;
    times.push(await timed(() => done));
  }
  child.kill();
  return times;
};

const bundlerTimes = async (root: string): Promise<number[]> => {
  let builder: Awaited<ReturnType<typeof context>> | undefined;
  const times = [
    await timed(async () => {
      const plugins = [createRequire(import.meta.url)("typeseal/esbuild")()];
      builder = await context({ entryPoints: [`${root}/src/main.ts`], bundle: true, write: false, plugins });
      await builder.rebuild();
    }),
  ];
  for (let round = 0; round < 7; round++) {
    editOwner(root, round);
    times.push(await timed(() => builder?.rebuild()));
  }
  await builder?.dispose();
  return times;
};

export const rebuildTime = async (): Promise<string> => {
  const hosts = {
    "`tspc --watch`": (root: string) => watchTimes(root, [TSPC]),
    "`typeseal build --watch`": (root: string) => watchTimes(root, [CLI, "build"]),
    "esbuild, `rebuild()`": bundlerTimes,
  };
  const rows: string[][] = [];
  for (const [name, timesOf] of Object.entries(hosts)) {
    const [cold, ...again] = await timesOf(projectOf("typeseal", 1));
    rows.push([name, duration(cold), duration(median(again)), `${((100 * median(again)) / cold).toFixed(1)}%`, "10%"]);
  }
  return table(["200 files; a tag that 10 of them use is edited", "Cold", "Rebuild", "Share", "Target"], rows);
};
