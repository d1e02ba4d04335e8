import { describe, expect, test } from "vitest";
import { readPartial, readReply } from "../../integrations/llm/index.js";
import { int, obj } from "../../runtime-min/index.js";
import { run } from "../support/compile.js";
import { createRandom, ROUNDS } from "../support/random.js";

const read = run(`import { readPartial, readReply } from "typeseal/llm";
  interface Task {
    title: string;
    /** @minimum 1 */ hours: number;
    state?: "open" | "opened" | "done";
    urgent?: boolean;
    due?: Date;
    /** @format email */ owner?: string;
    parts?: Task[];
  }
  type Shape = { kind: "box"; size: number } | { kind: "label"; size: string };
  export const task = (text: string) => readReply<Task>(text);
  export const strict = (text: string) => readReply<Task>(text, { unknownKeys: "reject" });
  export const partial = (text: string) => readPartial<Task>(text);
  export const list = (text: string) => readReply<Shape[]>(text);
  export const numbers = (text: string) => readReply<number[] | null>(text);
  export const prose = (text: string) => readReply<string>(text);
  export const word = (text: string) => readReply<"yes" | "no" | 3>(text);`);

const TASK = { title: "a", hours: 2 };
const JSON_TEXT = JSON.stringify(TASK);

describe("readReply", () => {
  test.each([
    ["plain JSON", JSON_TEXT],
    ["a fence", `Sure!\n\`\`\`json\n${JSON_TEXT}\n\`\`\`\nAnything else?`],
    ["prose with brackets", `As [the docs](x) say [1], use {title: string} :-[ so ${JSON_TEXT}. It's done {really}.`],
    ["comments, trailing commas, single quotes and bare keys", "{ // one\r\n title: 'a', /* two */ 'hours': 2, }"],
    ["a number in a string", '{"title":"a","hours":"2"}'],
    ["JSON in a string", JSON.stringify(JSON_TEXT)],
    ["the same answer twice", `${JSON_TEXT} that is {"hours":"2","title":"a"}`],
    ["a draft in its reasoning", `<think>{"title":"b","hours":1}</think>${JSON_TEXT}`],
    ["reasoning with no opening tag", `perhaps {"title":"b","hours":1}</think>${JSON_TEXT}`],
    [
      "footnotes, ranges and a description of the format",
      `Per [1, p. 4] in [1990, 2000), as {"title": string}: ${JSON_TEXT}, see [2, 3-4].`,
    ],
    ["an echo of the schema", `For {"type":"object"}: ${JSON_TEXT}`],
  ])("reads through %s", (_, text) => expect(read.task(text)).toEqual({ ok: true, value: TASK, errors: [] }));

  test.each([
    ['{"title":"a","hours":2', /cut off/],
    [`{"title":"a","hours":1,"parts":[${JSON_TEXT}`, /cut off/],
    [`${JSON_TEXT} or rather {"title":"b`, /cut off/],
    [`<think>${JSON_TEXT}`, /cut off/],
    [`${JSON_TEXT} or {"title":"a","hours":3}`, /2 different answers/],
    [`${JSON_TEXT} but no, {"title":"a","hours":0}`, /2 different answers/],
    ['{"title":"a","hours":2,"hours":3}', /two different values/],
    [`{"title":"a" "parts":[${JSON_TEXT}]}`, /a missing comma at line 1, column 14/],
    [`{title: a, parts: [${JSON_TEXT}]}`, /invalid JSON/],
    [`Example: ${JSON_TEXT} Answer: {title: Emma, hours: 3}`, /invalid JSON/],
    [`Example: ${JSON_TEXT} Answer: {“title”: “Emma”}`, /invalid JSON/],
    [`${JSON_TEXT}, "urgent": true}`, /more after the value/],
    [`${JSON_TEXT}</think>I cannot answer.`, /holds no JSON/],
    [`{title: a, parts: [${JSON_TEXT}]`, /invalid JSON/],
    ['{"title":"a\\d","hours":2}', /a bad escape/],
    ['{"title":"a","hours":1,000}', /invalid JSON/],
    ['{"title":"a","hours":"2 hours"}', /expected number, got string/],
    ['{"title":"a","hours":"9007199254740993"}', /expected number, got string/],
    ['{"title":"a","hours":""}', /expected number, got string/],
    [`{"task":${JSON_TEXT}}`, /required/],
    ["I cannot help with that.", /holds no JSON/],
    ["[".repeat(1e6), /over 1000 levels/],
    [" ".repeat(2e6 + 1), /longer than 2000000/],
    [null, /got null/],
  ])("guesses nothing (%#)", (text, message) => expect(read.task(text).errors[0].message).toMatch(message));

  test("a string becomes another value only where no string will do", () => {
    expect(
      read.task(`{"title":"12","hours":1,"urgent":"true","parts":${JSON.stringify(`[${JSON_TEXT}]`)}}`).value,
    ).toEqual({
      title: "12",
      hours: 1,
      urgent: true,
      parts: [TASK],
    });
    expect(read.list('See [1]: [{"kind":"box","size":"1"},{"kind":"label","size":"1"}]').value).toEqual([
      { kind: "box", size: 1 },
      { kind: "label", size: "1" },
    ]);
  });

  test.each([
    ["numbers", "Here is the number[]:\n```json\n[4]\n```", [4]],
    ["numbers", "As [1] says, they are [2, 3].", [2, 3]],
    ["numbers", "There are none: []", []],
    ["numbers", "None:\n```json\nnull\n```", null],
    ["numbers", "Here is the number[]:\n```json\n", undefined],
    ["numbers", "- [ ] milk\n- [ ] eggs", undefined],
    ["numbers", "According to [1], they are 2 and 3.", undefined],
    ["numbers", "[2, 3], 5, 7]", undefined],
    ["prose", "```Emma```", "Emma"],
    ["prose", "Run this:\n```\nls\n```\nthen stop.", "Run this:\n```\nls\n```\nthen stop."],
    ["prose", "1984", "1984"],
    ["prose", "'Tis the season", "'Tis the season"],
    ["task", 'So: {"title":"a </think> b","hours":2}', { title: "a </think> b", hours: 2 }],
  ])("tells an answer from the prose around it: %s, %j", (name, text, value) =>
    expect(read[name](text).value).toEqual(value),
  );

  test("takes a lone word, options and builders, and changes no prototype", () => {
    expect(["yes", ' "no"\n', "So:\n```\n3\n```", "yes or no", '"ye'].map((text) => read.word(text).value)).toEqual([
      "yes",
      "no",
      3,
      undefined,
      undefined,
    ]);
    expect(read.strict('{"title":"a","hours":2,"__proto__":{"x":1}}').errors).toMatchObject([{ path: "__proto__" }]);
    expect(readReply(obj({ n: int() }), "so {n: '4'}").value).toEqual({ n: 4 });
    expect(() => readReply("{}")).toThrow("was not transformed");
  });
});

describe("readPartial", () => {
  test.each([
    ["Here it ", undefined],
    ["```json\n{", {}],
    ['{"title":"Wri', { title: "Wri" }],
    ['{"title":"a\\u00', { title: "a" }],
    ['{"title":"a\\ud83d', { title: "a" }],
    ['{"hours":12', {}],
    ['{"hours":"12', {}],
    ['{"hours":12,"state":"open', { hours: 12 }],
    ['{"urgent":tr', {}],
    ['{"owner":"a@b.co', {}],
    [
      '{"hours":0,"other":1,"due":"2027-01-04T10:00:00Z","parts":[{"title":"x"},{"ho',
      { due: new Date("2027-01-04T10:00:00Z"), parts: [{ title: "x" }, {}] },
    ],
  ])("%s", (text, value) => expect(read.partial(text)).toEqual(value));

  test("refuses a text past the limit", () =>
    expect(() => readPartial(int(), "1".repeat(2e6 + 1))).toThrow("longer than"));
});

test("no start of a reply is read as whole, and what each start gives holds for the whole", () => {
  const random = createRandom(9e6);
  const text = () =>
    random.times(0, 6, () => random.pick(["a", '"', "\\", "}", "]", "\n", "'", "é", "😀", "//", "```"])).join("");
  const task = (depth) => ({
    title: text(),
    hours: random.pick([1, 12.5, 1e21]),
    state: random.pick(["open", "opened"]),
    urgent: random.chance(0.5),
    parts: random.times(0, depth, () => task(depth - 1)),
  });
  const isStartOf = (part, whole, key) =>
    typeof part === "object"
      ? Object.entries(part).every(([name, inner]) => isStartOf(inner, whole[name], name))
      : key === "title"
        ? whole.startsWith(part)
        : part === whole;
  for (let round = 0; round < 30 * ROUNDS; round++) {
    const value = task(2);
    const reply = `Here:\n\`\`\`json\n${JSON.stringify(value, null, random.pick([0, 1]))}`;
    for (let end = 0; end < reply.length; end++) {
      const start = reply.slice(0, end);
      expect([read.task(start).ok, isStartOf(read.partial(start) ?? {}, value)], start).toEqual([false, true]);
    }
    expect([read.task(reply).value, read.partial(reply)]).toEqual([value, value]);
  }
});
