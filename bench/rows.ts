export type Job =
  | "is"
  | "validate"
  | "parse"
  | "errors"
  | "validateJson"
  | "stringify"
  | "standard"
  | "coerceForm"
  | "coerce"
  | "toJsonSchema";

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
  /** How the JSON is given, for `validateJson`. */
  readonly json?: {
    readonly as: "bytes" | "text";
    readonly style?: "indented" | "sorted keys" | "wrong value" | "cut off";
  };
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
const reading = (
  workload: string,
  target: number,
  as: "bytes" | "text",
  style?: NonNullable<Row["json"]>["style"],
): Row => ({
  ...main(workload, "validateJson", target),
  name: `${workload} from ${as}${style ? `, ${style}` : ""}`,
  json: { as, style },
  peers: PEERS.filter((peer) => peer !== BEST_CASE),
});

const faulty = (faults: number): Row => ({
  ...main("order", "errors", 1),
  name: `order ${faults} error${faults > 1 ? "s" : ""}`,
  faults,
});

const fresh = (row: Row): Row => ({ ...row, name: `${row.name}, fresh`, isFresh: true });

const interpreted = (row: Row, isMain = false): Row => ({
  ...row,
  name: `${row.name}, interpreted`,
  ours: "typeseal interpreted",
  peers: INTERPRETERS,
  target: 1,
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

const READING_TARGETS = { order: 3, tree: 4, small: 2.5, webhook: 3, prose: 1, doubles: 1.5 };

export const ROWS: readonly Row[] = [
  ...(["bytes", "text"] as const).flatMap((as) =>
    Object.entries(READING_TARGETS).map(([workload, target]) => reading(workload, target, as)),
  ),
  reading("order", 2.3, "bytes", "indented"),
  reading("order", 2.7, "bytes", "sorted keys"),
  reading("order", 0.7, "bytes", "wrong value"),
  reading("order", 0.7, "bytes", "cut off"),
  main("order", "validate", 2.2),
  main("orderForm", "coerce", 2),
  main("order", "is", 1),
  faulty(1),
  faulty(5),
  main("order", "stringify", 2),
  ...["flat", "tree", "longStrings"].map((workload) => main(workload, "stringify", 1.5)),
  ...["uniqueUrls", "uniquePaths"].flatMap((name) => [main(name, "validate", 1), fresh(main(name, "validate", 1.5))]),
  ...["union", "uniqueStrings", "uniqueObjects", "tree", "record", "flat"].map((workload) =>
    main(workload, "validate", 1),
  ),
  interpreted(further("order", "validate"), true),

  ...["union", "enum", "flat", "tree", "record"].map((workload) => further(workload, "is")),
  fresh(further("enum", "is")),
  ...["order10x", "flat", "union", "enum", "record", "optionals", "untagged", "uniqueUrls"].map((workload) => ({
    ...reading(workload, 1, "bytes"),
    isMain: false,
  })),
  ...["order", "union", "tree", "flat"].map((workload) => fresh(further(workload, "validate"))),
  ...["union", "uniqueUrls", "tree", "flat"].map((workload) => interpreted(further(workload, "validate"))),
  ...(["is", "standard"] as const).map((job) => interpreted(further("order", job))),
  interpreted(reading("order", 1, "bytes")),
  interpreted(faulty(5)),
  ...(["validate", "stringify", "standard"] as const).map((job) => precompiled(further("order", job))),
  precompiled(reading("order", 1, "bytes")),
  ...(["parse", "standard", "toJsonSchema"] as const).map((job) => further("order", job)),
  further("flat", "coerceForm"),
  ...["rows", "optionals", "doubles", "prose"].map((workload) => further(workload, "stringify")),
  further("order10x", "validate"),
  ...["tree100", "records", "shuffled", "optionals", "untagged", "tuples", "longStrings"].map((workload) =>
    further(workload, "validate"),
  ),
  ...["optionals", "untagged", "tuples"].map((workload) => further(workload, "is")),
];
