import { inspect } from "node:util";
import { expect, test } from "vitest";
import { formatErrors } from "../../runtime-min/index.js";
import { compile, IMPORT } from "../support/compile.js";

// Each page shows a type, its emitted code, its schema and examples together, so that a change shows what it alters.
// `npx vitest run test/specs -u` writes the pages again.

const SPECS = {
  scalars: [
    `interface T {
  /** @minLength 2 @pattern ^[a-z]+$ */
  name: string;
  /** @integer @minimum 1 */
  age: number;
  active?: boolean;
  role: "user" | "admin";
}`,
    { name: "ann", age: 30, role: "user", extra: 1 },
    { name: "A", age: 0.5, active: null, role: "root" },
  ],
  dates: [
    "interface T {\n  at: Date;\n  until: Date | null;\n}",
    { at: "2027-01-04T10:00:00Z", until: null },
    { at: "2027-01-04 10:00:00+00", until: null },
    { at: "2027-01-04T10:00", until: 1 },
  ],
  lists: [
    "interface T {\n  /** @minItems 4 @uniqueItems */\n  ids: number[];\n  pair: [string, number?];\n}",
    { ids: [1, 2, 3, 4], pair: ["a"] },
    { ids: [1, 2, 1], pair: [] },
  ],
  records: [
    "/** @pattern ^[A-Z]{3}$ */\ntype Code = string;\ntype T = Record<Code, { cents: number }>;",
    { EUR: { cents: 1, extra: 1 } },
    { euro: { cents: 1 }, USD: {} },
  ],
  "tagged-union": [
    'type T = { kind: "card"; digits: string } | { kind: "cash"; cents: number };',
    { kind: "cash", cents: 1, digits: "1" },
    { kind: "card" },
    { kind: "cheque" },
  ],
  "untagged-union": [
    "type T = { q?: string } | { ids: string[] };",
    { q: "a", ids: ["b"] },
    { ids: [1] },
    { other: 1 },
    "text",
  ],
  recursion: [
    "interface T {\n  name: string;\n  children: T[];\n}",
    { name: "a", children: [{ name: "b", children: [] }] },
    { name: "a", children: [{ children: [1] }] },
  ],
  mapped: [
    `/** @format email */
type Email = string;
interface User {
  /** Where to write. */
  mail: Email;
  /** @default "b" */
  plan: "b" | "a";
  /** @maxItems 2 */
  tags: string[];
}
type DeepPartial<V> = V extends (infer I)[] ? DeepPartial<I>[] : V extends object ? { [K in keyof V]?: DeepPartial<V[K]> } : V;
type T = DeepPartial<User>;`,
    {},
    { mail: "x", plan: "c", tags: ["a", "b", "c"] },
  ],
  secrets: [
    `interface T {
  /** @pattern ^\\d+$ */
  password: string;
  /** @writeOnly @minLength 4 */
  code: string;
  /** @format uri @errorMessage Give a link */
  link: string;
}`,
    { password: "hunter", code: "1", link: "x" },
  ],
};

const block = (language, text) => `\`\`\`${language}\n${text.trim()}\n\`\`\``;
const shown = (value) => inspect(value, { depth: null, breakLength: Infinity, compact: true });

test.each(Object.entries(SPECS))("%s", async (name, [source, ...examples]) => {
  const build = (call) => {
    const compiled = compile(`${IMPORT}${source}\nexport default ${call};`, { plugin: { helpers: "import" } });
    expect(compiled.errors).toEqual([]);
    return compiled;
  };
  const validator = build("(value: unknown) => seal.validate<T>(value)");
  const writer = build("(value: T) => seal.stringify<T>(value)").load().default;
  const outcomes = examples.map((example) => {
    const { ok, value, errors } = validator.load().default(example);
    const lines = ok ? [`gives ${shown(value)}`, `written as ${writer(value)}`] : formatErrors(errors).split("\n");
    return [shown(example), ...lines].join("\n  ");
  });
  const emitted = validator.outputs["main.js"].match(/^function __typeseal_make\(\) \{\n(.*?)^\}/ms)[1];
  const page = [
    `# ${name}`,
    block("ts", source),
    "## Examples",
    block("text", outcomes.join("\n")),
    "## Schema",
    block("json", JSON.stringify(build("seal.toJsonSchema<T>()").load().default, null, 2)),
    "## Code of `validate`",
    block("js", emitted.replace(/^ {2}(const (\w+) = \w+\.\2;\n)?/gm, "")),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot(`pages/${name}.md`);
});
