import { type ChildProcess, fork } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createRandom } from "../test/support/random.js";
import { GENERATED } from "./prepare.js";
import { BEST_CASE, type Row } from "./rows.js";
import { WORKLOADS } from "./workloads.js";

const INPUTS = 256;
/** Too much for the processor to learn which way each branch goes. */
const FRESH_TEXT = 6e6;
/** A peer this much slower than the fastest cannot decide the ratio, and gets one round. */
const OUT_OF_REACH = 3;

export interface Effort {
  readonly rounds: number;
  readonly seconds: number;
}

export interface Measurement {
  readonly row: Row;
  /** The median time of one call, by library. */
  readonly nanoseconds: Record<string, number>;
  /** The libraries whose result is the input itself, where it has nothing to strip. */
  readonly sharing: readonly string[];
  /** Why a library that has the call does not stand in the row. */
  readonly leftOut: Record<string, string>;
}

export const median = (numbers: readonly number[]): number => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

export const valuesFile = ({ workload, isFresh }: Row): string => {
  const file = path.join(GENERATED, "typeseal", `${workload}${isFresh ? ".fresh" : ""}.json`);
  if (existsSync(file)) return file;
  const random = createRandom(1);
  const texts: string[] = [];
  for (let length = 0; texts.length < INPUTS || (isFresh && length < FRESH_TEXT);) {
    texts.push(JSON.stringify(WORKLOADS[workload].make(random)));
    length += texts[texts.length - 1].length;
  }
  writeFileSync(file, `[${texts}]`);
  return file;
};

const replyOf = (child: ChildProcess): Promise<any> =>
  new Promise((resolve) => {
    let errors = "";
    child.stderr?.on("data", (text) => {
      errors += text;
    });
    child
      .removeAllListeners("close")
      .once("close", () => resolve({ problem: /^\w*Error[^:\n]*: (.*)/m.exec(errors)?.[1] ?? errors }));
    child.once("message", resolve);
  });

const start = (mode: string, row: Row, library: string): ChildProcess =>
  fork(path.join(GENERATED, "worker/worker.js"), [mode, row.name, library, valuesFile(row)], {
    execArgv: ["--expose-gc"],
    stdio: ["ignore", "inherit", "pipe", "ipc"],
  });

/** Each library gets a process, and they take turns. */
export const measure = async (row: Row, { rounds, seconds }: Effort): Promise<Measurement> => {
  const leftOut: Record<string, string> = {};
  const sharing: string[] = [];
  const started = await Promise.all(
    [row.ours, ...row.peers].map(async (library) => {
      const { absent, problem, sharesInput } = await replyOf(start("check", row, library));
      if (problem !== undefined && (library === row.ours || library === BEST_CASE))
        throw new Error(`${row.name}: ${problem}`);
      if (problem !== undefined) leftOut[library] = problem;
      if (absent || problem !== undefined) return [];
      if (sharesInput) sharing.push(library);
      const child = start("time", row, library);
      const ready = await replyOf(child);
      if (ready.problem !== undefined) throw new Error(`${row.name}, ${library}: ${ready.problem}`);
      return [{ library, child, samples: [] as number[] }];
    }),
  );
  const workers = started.flat();
  // The first round only warms up.
  for (let round = 0; round <= rounds; round++) {
    const fastest = Math.min(
      ...workers
        .slice(1)
        .filter(({ library }) => library !== BEST_CASE)
        .map(({ samples }) => median(samples)),
    );
    for (const [index, { child, samples }] of workers.entries()) {
      if (index > 0 && round > 1 && median(samples) > fastest * OUT_OF_REACH) continue;
      child.send(seconds);
      const { nanoseconds, problem } = await replyOf(child);
      if (!nanoseconds) throw new Error(`${row.name}: ${problem}`);
      if (round > 0) samples.push(...nanoseconds);
    }
  }
  for (const { child } of workers) child.kill();
  return {
    row,
    leftOut,
    sharing,
    nanoseconds: Object.fromEntries(workers.map(({ library, samples }) => [library, median(samples)])),
  };
};
