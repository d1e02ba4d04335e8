import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import type { Measurement } from "./measure.js";
import { BENCH } from "./prepare.js";
import { BEST_CASE } from "./rows.js";

export const duration = (nanoseconds: number): string => {
  const [unit, size] = (
    [
      ["s", 1e9],
      ["ms", 1e6],
      ["µs", 1e3],
    ] as const
  ).find(([, least]) => nanoseconds >= least) ?? ["ns", 1];
  return `${Number((nanoseconds / size).toPrecision(3))} ${unit}`;
};

export const table = (head: readonly string[], rows: readonly (readonly string[])[]): string =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

const fastestFirst = ({ row, nanoseconds }: Measurement) =>
  Object.entries(nanoseconds)
    .filter(([library]) => library !== row.ours && library !== BEST_CASE)
    .sort(([, a], [, b]) => a - b);

/** The peers that do the whole job. */
const peersOf = (measurement: Measurement) =>
  fastestFirst(measurement).filter(([library]) => !measurement.sharing.includes(library));

const ratioOf = (measurement: Measurement): number =>
  peersOf(measurement)[0][1] / measurement.nanoseconds[measurement.row.ours];

export const cellsOf = (measurement: Measurement): string[] => {
  const { row, nanoseconds, sharing } = measurement;
  const ratio = ratioOf(measurement);
  const [fastest] = peersOf(measurement);
  const shown = ([library, time]: [string, number]) =>
    `${library}${sharing.includes(library) ? "†" : ""} ${duration(time)}`;
  const others = fastestFirst(measurement).filter(([library]) => library !== fastest[0]);
  const verdict = ratio < row.target ? `${ratio.toFixed(2)} (short)` : `**${ratio.toFixed(2)}**`;
  const ceiling = BEST_CASE in nanoseconds ? (fastest[1] / nanoseconds[BEST_CASE]).toFixed(2) : "";
  return [
    row.name,
    duration(nanoseconds[row.ours]),
    shown(fastest),
    verdict,
    `${row.target}`,
    ceiling,
    others.map(shown).join(", "),
  ];
};

const meanOf = (measurements: readonly Measurement[]): string =>
  Math.exp(
    measurements.reduce((sum, measurement) => sum + Math.log(ratioOf(measurement)), 0) / measurements.length,
  ).toFixed(2);

const HEADLINE = ["order", "tree", "small", "webhook"];

const means = (measurements: readonly Measurement[]): string =>
  ["bytes", "text"]
    .flatMap((as) => {
      const set = measurements.filter(({ row }) => HEADLINE.some((name) => row.name === `${name} from ${as}`));
      return set.length === HEADLINE.length
        ? `The geometric mean of ${HEADLINE.join(", ")} from ${as} is ${meanOf(set)}.`
        : [];
    })
    .join("\n");

const leftOut = (measurements: readonly Measurement[]): string => {
  const reasons = new Map<string, string[]>();
  for (const { row, leftOut: own } of measurements) {
    for (const [library, reason] of Object.entries(own)) {
      const key = `${library}: ${reason.slice(0, 90)}`;
      reasons.set(key, [...(reasons.get(key) ?? []), row.name]);
    }
  }
  return [...reasons].map(([reason, rows]) => `- Left out of ${rows.join("; ")}. ${reason}`).join("\n");
};

export const setting = (): string => {
  const peers = ["arktype", "zod", "sury", "ajv", "typebox", "typia", "valibot", "fast-json-stringify"];
  const versions = peers.map(
    (name) => `${name} ${JSON.parse(readFileSync(`${BENCH}/node_modules/${name}/package.json`, "utf8")).version}`,
  );
  return `Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model.trim()}. ${versions.join(", ")}.`;
};

export const speedReport = (measurements: readonly Measurement[]): string =>
  [
    table(
      ["Row", "typeseal", "Fastest peer", "Ratio", "Target", "Best case", "Other peers"],
      measurements.map(cellsOf),
    ),
    means(measurements),
    leftOut(measurements),
  ]
    .filter(Boolean)
    .join("\n\n");

/** The ratios of the main rows as bars on a log scale, with a tick at each target. */
export const chart = (all: readonly Measurement[]): string => {
  const measurements = all.filter(({ row }) => row.isMain);
  const x = (ratio: number) => Math.round(300 + Math.log2(ratio) * 90);
  const bottom = measurements.length * 22 + 34;
  const grid = [0.5, 1, 2, 4, 8, 16].map(
    (ratio) =>
      `<path d="M${x(ratio)} 28V${bottom}" stroke="#ccc"/><text x="${x(ratio)}" y="${bottom + 14}" text-anchor="middle">${ratio}x</text>`,
  );
  const bars = measurements.map((measurement, index) => {
    const [ratio, y, { name, target }] = [ratioOf(measurement), 34 + index * 22, measurement.row];
    const bar = `<rect x="${Math.min(x(1), x(ratio))}" y="${y}" width="${Math.abs(x(ratio) - x(1))}" height="14" fill="${ratio < 1 ? "#c0392b" : "#2471a3"}"/>`;
    const label = `<text x="${x(Math.max(ratio, target, 1)) + 6}" y="${y + 11}">${ratio.toFixed(2)}x ${peersOf(measurement)[0][0]}</text>`;
    return `<text x="8" y="${y + 11}">${name}</text>${bar}<path d="M${x(target)} ${y - 2}v18" stroke="#000" stroke-width="2"/>${label}`;
  });
  const title = "Speed against the fastest peer of each row. A tick marks the target.";
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 ${bottom + 24}" font-family="sans-serif" font-size="12">
<title>${title}</title><rect width="100%" height="100%" fill="#fff"/><text x="8" y="18" font-weight="bold">${title}</text>
${[...grid, ...bars].join("\n")}
</svg>\n`;
};
