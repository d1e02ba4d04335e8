import { createRequire } from "node:module";
import { createRandom } from "../test/support/random.js";
import type { Spec } from "./spec.js";

type Random = ReturnType<typeof createRandom>;

export interface Workload {
  readonly spec: Spec;
  readonly make: (random: Random) => any;
}

const string = (rules = {}): Spec => ({ is: "string", ...rules });
const number = (rules = {}): Spec => ({ is: "number", ...rules });
const boolean: Spec = { is: "boolean" };
const oneOf = (...values: string[]): Spec => ({ is: "enum", values });
const list = (item: Spec, rules = {}): Spec => ({ is: "list", item, ...rules });
const object = (members: Record<string, Spec>, rules = {}): Spec => ({ is: "object", members, ...rules });
const optional = (spec: Spec): Spec => ({ ...spec, optional: true });

const chars = (random: Random, alphabet: string, least: number, most = least) =>
  random.times(least, most, () => random.pick([...alphabet])).join("");
const word = (random: Random, least = 4, most = 12) => chars(random, "abcdefghijklmnopqrstuvwxyz", least, most);
const hex = (random: Random, length: number) => chars(random, "0123456789abcdef", length);
const uuid = (random: Random) =>
  `${hex(random, 8)}-${hex(random, 4)}-4${hex(random, 3)}-a${hex(random, 3)}-${hex(random, 12)}`;
const instant = (random: Random) => new Date(1.6e12 + random.below(2e11)).toISOString();
const repeat = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

const distinct = (count: number, make: () => string): string[] => {
  const texts = new Set<string>();
  while (texts.size < count) texts.add(make());
  return [...texts];
};
const HOSTS = ["https://example.com", "https://shop.example.org", "https://cdn.example.net", "http://localhost:8080"];
const FOLDERS = ["src", "lib", "components", "utils", "test", "assets", "api", "v2", "users", "images"];
const folders = (random: Random) => random.times(1, 4, () => random.pick(FOLDERS)).join("/");
const url = (random: Random) =>
  `${random.pick(HOSTS)}/${folders(random)}/${random.pick([word(random), random.below(1e5)])}${random.pick(["", "/edit", "?page=1", ".html"])}`;
const filePath = (random: Random) =>
  `${folders(random)}/${word(random)}${random.pick(["/index.ts", ".test.ts", ".ts", ".json", ".png"])}`;

const NAMES = ["Ann", "Björn", "Chen", "José", "Maria", "Olu", "Priya", "Tom", "Zoë", "李", "Sam", "Nadia"];
const PHRASES = [
  "leave at the door",
  'ring "twice"',
  "gift wrap, please",
  "für Oma",
  "call first\nthen knock",
  "no plastic",
];
const double = (random: Random) => (random.below(2 ** 30) * 2 ** 23 + random.below(2 ** 23)) / 2 ** 53;
/** Mostly cents, some whole, and some that a calculation has left with 17 digits. */
const price = (random: Random) =>
  random.chance(0.1)
    ? (random.below(1e5) / 100) * 1.19
    : random.chance(0.2)
      ? random.below(500)
      : random.below(1e5) / 100;

const STATES = ["draft", "placed", "paid", "shipped", "returned"];

/** `hasRules` adds `@trim` and `@refine`. */
const order = (lines: number, hasRules?: true): Workload => ({
  spec: object({
    id: string({ format: "uuid" }),
    status: oneOf(...STATES),
    createdAt: { is: "date" },
    updatedAt: { is: "date" },
    customer: object({
      name: string({ min: 1, max: 100, trim: hasRules }),
      email: string({ format: "email" }),
      ip: string({ format: "ipv4" }),
    }),
    address: object({
      street: string({ min: 1, trim: hasRules }),
      zip: string({ pattern: "^[0-9]{5}$" }),
      country: string({ pattern: "^[A-Z]{2}$" }),
    }),
    lines: list(
      object(
        {
          sku: string({ pattern: "^[A-Z]{3}-[0-9]{4}$" }),
          qty: number({ integer: true, min: 1, max: 999 }),
          price: number({ min: 0 }),
          note: optional(string({ max: 200, trim: hasRules })),
        },
        { refine: hasRules },
      ),
      { min: 1 },
    ),
  }),
  make: (random) => ({
    id: uuid(random),
    status: random.pick(STATES),
    createdAt: instant(random),
    updatedAt: instant(random),
    customer: {
      name: `${random.pick(NAMES)} ${word(random)}${hasRules ? " " : ""}`,
      email: `${word(random)}@${word(random)}.com`,
      ip: repeat(4, () => random.below(256)).join("."),
    },
    address: {
      street: `${random.below(200)} ${word(random)} road`,
      zip: chars(random, "0123456789", 5),
      country: word(random, 2, 2).toUpperCase(),
    },
    lines: repeat(lines, () => ({
      sku: `${word(random, 3, 3).toUpperCase()}-${chars(random, "0123456789", 4)}`,
      qty: 1 + random.below(20),
      price: price(random),
      ...(random.chance(0.2) && { note: random.pick(PHRASES) }),
    })),
    ...(random.chance(0.5) && { referrer: url(random) }),
  }),
});

const tree = (nodes: number): Workload => {
  const grow = (random: Random, size: number): object => {
    const count = Math.min(size - 1, 2 + random.below(4));
    return {
      id: random.below(1e6),
      name: word(random),
      children: repeat(count, (index) => grow(random, Math.floor((size - 1 + index) / count))),
    };
  };
  return {
    spec: object({ id: number(), name: string(), children: list({ is: "self" }) }),
    make: (random) => grow(random, nodes),
  };
};

const record = (keys: number): Workload => ({
  spec: { is: "record", item: number() },
  make: (random) => Object.fromEntries(repeat(keys, (index) => [`${word(random, 3, 6)}${index}`, random.below(1e4)])),
});

const fixed = createRandom(7);
const EVENTS = ["user", "order", "invoice", "session", "team", "file"].flatMap((noun) =>
  ["created", "updated", "deleted", "archived", "restored"].map((verb) => `${noun}.${verb}`),
);
const WORDS = [...new Set(repeat(220, () => word(fixed, 4, 14)))].slice(0, 200);
const SETTINGS = WORDS.slice(0, 40);

const flat: Workload = {
  spec: object({
    id: number(),
    name: string(),
    email: string(),
    age: number(),
    score: number(),
    active: boolean,
    admin: boolean,
    city: string(),
    bio: string(),
  }),
  make: (random) => ({
    id: random.below(1e6),
    name: word(random),
    email: word(random, 12, 24),
    age: random.below(90),
    score: price(random),
    active: random.chance(0.5),
    admin: random.chance(0.1),
    city: word(random),
    bio: word(random, 20, 60),
  }),
};

const account = object({ login: string(), id: number() });

/** A dozen members out of GitHub's own examples of a pull request event. */
const webhook: Workload = {
  spec: object({
    action: string(),
    number: number(),
    pull_request: object({
      title: string(),
      state: string(),
      html_url: string(),
      user: account,
      head: object({ ref: string(), sha: string() }),
    }),
    repository: object({ full_name: string(), private: boolean }),
    sender: object({ login: string() }),
  }),
  make: (random) => {
    const events = createRequire(import.meta.url)("@octokit/webhooks-examples");
    const { examples } = events.find(({ name }: any) => name === "pull_request");
    return { ...random.pick(examples), number: random.below(1e4) };
  },
};

export const WORKLOADS: Record<string, Workload> = {
  webhook,
  rows: {
    spec: list(object({ id: number(), done: boolean, rank: number(), tag: optional(string()) })),
    make: (random) =>
      repeat(100, () => ({
        id: random.below(1e6),
        done: random.chance(0.5),
        rank: random.below(500) / 10,
        ...(random.chance(0.5) && { tag: word(random) }),
      })),
  },
  orderForm: order(20, true),
  small: {
    spec: object({
      id: number(),
      name: string(),
      active: boolean,
      score: number(),
      role: oneOf("admin", "editor", "viewer"),
    }),
    make: (random) => ({
      id: random.below(1e6),
      name: `${random.pick(NAMES)} ${word(random)}`,
      active: random.chance(0.5),
      score: price(random),
      role: random.pick(["admin", "editor", "viewer"]),
    }),
  },
  prose: {
    spec: object({ title: string(), body: string() }),
    make: (random) => ({
      title: random.pick(PHRASES),
      body: repeat(600, () => (random.chance(0.2) ? random.pick([...NAMES, ...PHRASES]) : word(random))).join(" "),
    }),
  },
  doubles: {
    spec: list({ is: "tuple", items: [number(), number()] }),
    make: (random) => repeat(200, () => [double(random) * 360 - 180, double(random) * 180 - 90]),
  },
  order: order(20),
  order10x: order(200),
  union: {
    spec: {
      is: "union",
      tag: "type",
      members: EVENTS.map((type, index) =>
        object({ type: oneOf(type), id: string(), at: number(), [WORDS[index]]: index % 2 ? number() : string() }),
      ),
    },
    make: (random) => {
      const index = random.below(EVENTS.length);
      return {
        type: EVENTS[index],
        id: word(random),
        at: random.below(1e9),
        [WORDS[index]]: index % 2 ? random.below(99) : word(random),
      };
    },
  },
  enum: { spec: list(oneOf(...WORDS)), make: (random) => repeat(50, () => random.pick(WORDS)) },
  uniqueStrings: { spec: list(string(), { unique: true }), make: (random) => repeat(1000, () => word(random, 9, 16)) },
  uniqueUrls: { spec: list(string(), { unique: true }), make: (random) => distinct(1000, () => url(random)) },
  uniquePaths: { spec: list(string(), { unique: true }), make: (random) => distinct(1000, () => filePath(random)) },
  uniqueObjects: {
    spec: list(object({ id: number(), name: string() }), { unique: true }),
    make: (random) => repeat(1000, () => ({ id: random.below(1e6), name: word(random) })),
  },
  tree100: tree(100),
  tree: tree(1000),
  tree10x: tree(10_000),
  record: record(200),
  records: {
    spec: record(1).spec,
    make: (random) => record(random.pick([3, 10, 30, 300])).make(random),
  },
  record10x: record(2000),
  flat,
  shuffled: {
    spec: flat.spec,
    make: (random) => Object.fromEntries(random.shuffle(Object.entries(flat.make(random)))),
  },
  optionals: {
    spec: object(Object.fromEntries(SETTINGS.map((key, index) => [key, optional(index % 2 ? number() : string())]))),
    make: (random) =>
      Object.fromEntries(
        SETTINGS.flatMap((key, index) =>
          random.chance(0.3) ? [[key, index % 2 ? random.below(99) : word(random)]] : [],
        ),
      ),
  },
  untagged: {
    spec: list({
      is: "union",
      members: [
        string(),
        number(),
        object({ mail: string() }),
        object({ phone: string(), area: number() }),
        object({ street: string(), zip: string() }),
      ],
    }),
    make: (random) =>
      repeat(50, () =>
        random.pick([
          word(random),
          random.below(99),
          { mail: word(random) },
          { phone: word(random), area: 1 },
          { street: word(random), zip: word(random) },
        ]),
      ),
  },
  tuples: {
    spec: list({ is: "tuple", items: [number(), number()] }),
    make: (random) => repeat(200, () => [random.below(36e5) / 1e4 - 180.00001, random.below(18e5) / 1e4 - 90.00001]),
  },
  longStrings: {
    spec: object({
      title: string({ max: 200 }),
      slug: string({ pattern: "^[a-z0-9-]+$" }),
      body: string({ min: 1, max: 100_000 }),
    }),
    make: (random) => ({
      title: word(random, 50, 150),
      slug: repeat(12, () => word(random)).join("-"),
      body: repeat(1000, () => word(random)).join(random.pick([" ", "\n"])),
    }),
  },
};

/** Puts up to five faults into an order, the first in its last line. */
export const spoilOrder = (value: any, faults: number): void => {
  const spoilers = [
    () => Object.assign(value.lines.at(-1), { qty: 0 }),
    () => Object.assign(value, { id: "not-a-uuid" }),
    () => Object.assign(value.customer, { email: "nobody" }),
    () => Object.assign(value.lines[3], { sku: "?" }),
    () => Object.assign(value.lines[9], { price: "free" }),
  ];
  for (const spoil of spoilers.slice(0, faults)) spoil();
};
