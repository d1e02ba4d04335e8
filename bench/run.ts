import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { COSTS } from "./costs/index.js";
import { type Measurement, measure } from "./measure.js";
import { BENCH, prepare } from "./prepare.js";
import { cellsOf, chart, setting, speedReport } from "./report.js";
import { ROWS } from "./rows.js";

// npm run bench -- [--quick | --main] [--write] [words of a row's name]

const flag = { type: "boolean" } as const;
const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { quick: flag, main: flag, write: flag },
});
const onlyMain = flags.main || (flags.quick && filters.length === 0);

const names = [...ROWS.map(({ name }) => name), ...Object.keys(COSTS)];
const isChosen = (name: string) =>
  filters.length === 0 || filters.some((filter) => (names.includes(filter) ? name === filter : name.includes(filter)));
const rows = ROWS.filter(({ name, isMain }) => isChosen(name) && (isMain || !onlyMain));
const costs = Object.entries(COSTS).filter(([name]) => isChosen(name) && !onlyMain);
if (rows.length + costs.length === 0) throw new Error(`No row matches. The rows are:\n${names.join("\n")}`);

const sections: Record<string, string> = {};
const measurements: Measurement[] = [];
if (rows.length > 0) {
  prepare([...new Set(rows.map(({ workload }) => workload))]);
  for (const row of rows) {
    measurements.push(await measure(row, flags.quick ? { rounds: 2, seconds: 0.06 } : { rounds: 5, seconds: 0.15 }));
    console.error(
      cellsOf(measurements.at(-1) as Measurement)
        .slice(0, 4)
        .join("  "),
    );
  }
  const report = `${setting()}\n\n${speedReport(measurements)}`;
  if (flags.main && filters.length === 0) sections["main rows"] = report;
  console.log(report);
}
for (const [name, measureCost] of costs) {
  sections[name] = await measureCost();
  console.log(`\n${sections[name]}`);
}

if (flags.write) {
  const page = path.join(BENCH, "../docs/performance.md");
  const written = readFileSync(page, "utf8").replace(
    /(<!-- (.*?) -->\n)[\s\S]*?(<!-- end -->)/g,
    (whole, open, name, close) => (sections[name] ? `${open}\n${sections[name]}\n\n${close}` : whole),
  );
  writeFileSync(page, written);
  execFileSync("npx", ["biome", "format", "--write", page]);
  if (sections["main rows"]) writeFileSync(path.join(BENCH, "../docs/performance.svg"), chart(measurements));
}
