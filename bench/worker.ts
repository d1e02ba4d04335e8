import { readFileSync } from "node:fs";
import Benchmark from "benchmark";
import type { Operation } from "./adapters/adapter.js";
import { ADAPTERS } from "./adapters/index.js";
import { BEST_CASE, ROWS, type Row } from "./rows.js";
import { withoutDates } from "./spec.js";
import { inputFor, verify } from "./verify.js";
import { WORKLOADS } from "./workloads.js";

// One library on one row. `check` runs in a process of its own, so that odd values do not shape what is timed.

const [mode, rowName, library, valuesFile] = process.argv.slice(2);
const row = ROWS.find(({ name }) => name === rowName) as Row;
const { spec } = WORKLOADS[row.workload];
const values: unknown[] = JSON.parse(readFileSync(valuesFile, "utf8"));

/** Short enough for what is parsed from it to stay in the processor's cache. */
const BATCH_TEXT = 50_000;

const batchTexts = (): string[] => {
  const size = Math.ceil((values.length * BATCH_TEXT) / JSON.stringify(values).length);
  return Array.from({ length: values.length / size }, (_, index) =>
    JSON.stringify(values.slice(index * size, (index + 1) * size)),
  );
};

// Made before the library is loaded, so that they lie in memory in the same way for each.
const batches = mode === "time" && row.isFresh ? batchTexts() : [];
let inputs = mode === "time" && !row.isFresh ? values.map((value) => inputFor(row, spec, value)) : [];
globalThis.gc?.();

const adapter = await ADAPTERS[library]();
const offered = await adapter(row.job === "is" ? withoutDates(spec) : spec, row)[row.job]?.();

/** Peers take text, which `Buffer` makes soonest, and throw for broken JSON. */
const asPeerReads = ({ run, read = Object }: Operation): Operation => {
  const fromJson = row.json?.as === "bytes" ? (bytes: Buffer) => run(bytes.toString()) : run;
  const caught = (json: unknown) => {
    try {
      return fromJson(json as Buffer);
    } catch {
      return undefined;
    }
  };
  return { run: row.json?.style === "cut off" ? caught : fromJson, read: (result) => result && read(result) };
};

const operation = offered && row.json && !library.startsWith("typeseal") ? asPeerReads(offered) : offered;
const { run: given } = operation ?? {};

if (!operation || !given) process.send?.({ absent: true });
else if (mode === "check") {
  for (const value of values.slice(0, 8)) verify(row, spec, value, operation, library !== BEST_CASE);
  const result = row.job === "validate" && (operation.read ?? Object)(given(values[0]));
  process.send?.({ sharesInput: result === values[0] });
} else {
  // Text is flattened, as it would be on its way to a socket.
  const run = row.job === "stringify" ? (input: unknown) => Buffer.byteLength(given(input)) : given;

  const kept = new Array(4).fill(null);
  // At tens of milliseconds a call, a whole pass would take many seconds, and the ratio is decided anyway.
  if (row.workload.startsWith("unique")) {
    const start = performance.now();
    for (const value of values.slice(0, 2)) run(value);
    if (performance.now() - start > 80) inputs = inputs.slice(0, 2);
  }
  const pass = () => {
    for (let index = 0; index < inputs.length; index++) kept[index & 3] = run(inputs[index]);
  };
  const timeReused = (seconds: number): number[] =>
    new Benchmark(() => pass(), { minTime: seconds / 6, maxTime: seconds / 2, minSamples: 1, initCount: 1 })
      .run()
      .stats.sample.map((sample) => (sample * 1e9) / inputs.length);
  // The benchmark package has no untimed step between passes.
  const timeFresh = (): number => {
    let [milliseconds, calls] = [0, 0];
    for (const text of batches) {
      inputs = JSON.parse(text);
      const start = performance.now();
      pass();
      milliseconds += performance.now() - start;
      calls += inputs.length;
    }
    return (milliseconds * 1e6) / calls;
  };
  process.on("message", (seconds: number) => {
    process.send?.({ nanoseconds: row.isFresh ? [timeFresh(), timeFresh()] : timeReused(seconds) });
  });
  process.send?.({});
}
