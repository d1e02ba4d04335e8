export type Job =
  "is" | "validate" | "parse" | "errors" | "validateJson" | "stringify" | "standard" | "coerceForm" | "toJsonSchema";

export interface Row {
  readonly name: string;
  readonly workload: string;
  readonly job: Job;
  readonly ours: "typeseal" | "typeseal precompiled" | "typeseal interpreted";
  readonly peers: readonly string[];
  /** How many times as fast as the fastest peer we mean to be. */
  readonly target: number;
  /** The main rows are the ones that the targets were set for. */
  readonly isMain: boolean;
  readonly faults?: number;
  /** Each input has just been parsed and has not come before, as in a server. */
  readonly isFresh?: boolean;
}

export const BEST_CASE = "best case";

const PEERS = ["arktype", "zod", "sury", "ajv", "typebox", "typia", "valibot", "fast-json-stringify", BEST_CASE];
const INTERPRETERS = ["valibot", "zod without JIT", BEST_CASE];

const main = (workload: string, job: Job, target: number): Row => ({
  name: `${workload} ${job}`,
  workload,
  job,
  ours: "typeseal",
  peers: PEERS,
  target,
  isMain: true,
});
const further = (workload: string, job: Job): Row => ({ ...main(workload, job, 1), isMain: false });
const faulty = (faults: number): Row => ({
  ...main("order", "errors", 1.5),
  name: `order ${faults} error${faults > 1 ? "s" : ""}`,
  faults,
});

const fresh = (row: Row): Row => ({ ...row, name: `${row.name}, fresh`, isFresh: true });

const interpreted = (row: Row, isMain = false): Row => ({
  ...row,
  name: `${row.name}, interpreted`,
  ours: "typeseal interpreted",
  peers: INTERPRETERS,
  target: row.job === "validate" ? 2 : 1,
  isMain,
});
const precompiled = (row: Row): Row => ({
  ...row,
  name: `${row.name}, precompiled`,
  ours: "typeseal precompiled",
  peers: ["typeseal"],
  target: 1,
  isMain: false,
});

export const ROWS: readonly Row[] = [
  main("order", "validate", 2.5),
  main("order", "is", 1.2),
  faulty(1),
  faulty(5),
  main("order", "stringify", 2),
  main("union", "validate", 2),
  main("union", "is", 2),
  main("enum", "is", 2.5),
  fresh(main("enum", "is", 2.5)),
  main("uniqueStrings", "validate", 4),
  fresh(main("uniqueStrings", "validate", 4)),
  ...["uniqueUrls", "uniquePaths"].flatMap((name) => [main(name, "validate", 1), fresh(main(name, "validate", 1.5))]),
  main("uniqueObjects", "validate", 10),
  main("tree", "validate", 1.5),
  main("record", "validate", 1.5),
  main("flat", "validate", 1),
  ...["flat", "tree", "record"].map((workload) => main(workload, "is", 1)),
  ...["order", "tree"].map((workload) => main(workload, "validateJson", 1.1)),
  interpreted(further("order", "validate"), true),
  ...["order", "union", "tree", "record", "flat"].flatMap((workload) => [
    fresh(further(workload, "validate")),
    fresh(further(workload, "is")),
  ]),
  ...["union", "enum", "uniqueStrings", "uniqueObjects", "tree", "record", "flat"].map((workload) =>
    interpreted(further(workload, "validate")),
  ),
  interpreted(fresh(further("enum", "validate"))),
  ...(["is", "parse", "validateJson", "standard"] as const).map((job) => interpreted(further("order", job))),
  interpreted(faulty(5)),
  ...(["validate", "is", "parse", "validateJson", "stringify", "standard"] as const).map((job) =>
    precompiled(further("order", job)),
  ),
  precompiled(faulty(5)),
  precompiled(further("flat", "validate")),
  ...(["parse", "standard", "toJsonSchema"] as const).map((job) => further("order", job)),
  further("flat", "coerceForm"),
  ...["flat", "tree", "longStrings", "optionals"].map((workload) => further(workload, "stringify")),
  ...["order10x", "tree10x", "record10x"].map((workload) => further(workload, "validate")),
  ...["tree100", "records", "shuffled", "optionals", "untagged", "tuples", "longStrings"].flatMap((workload) => [
    further(workload, "validate"),
    further(workload, "is"),
  ]),
];
