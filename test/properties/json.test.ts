import { deepStrictEqual } from "node:assert";
import { expect, test, vi } from "vitest";
import { IMPORT, run } from "../support/compile.js";
import { padded } from "../support/judge.js";
import { createRandom, ROUNDS } from "../support/random.js";
import { createGenerator, PREAMBLE, valuesOf } from "./generator.js";
import { damage, randomNumber, randomText, spell } from "./json-texts.js";

const bytesOf = (text) => new TextEncoder().encode(text);
const { parse } = JSON;

/** The result by way of `JSON.parse`. For broken JSON, the place that the engine names, if it names one. */
const expected = (validate, json) => {
  let text: string | undefined;
  try {
    text =
      typeof json === "string" ? json.replace(/^\uFEFF/, "") : new TextDecoder("utf-8", { fatal: true }).decode(json);
    return validate(parse(text));
  } catch ({ message }) {
    const [, position] = /at position (\d+)/.exec(message) ?? [];
    return { lines: position && text.slice(0, position).split("\n") };
  }
};

const compare = ({ validate, validateJson }, json, context) => {
  const [result, wanted] = [validateJson(json), expected(validate, json)];
  const shown = `${JSON.stringify(typeof json === "string" ? json.trimEnd() : Buffer.from(json).toString("latin1").trimEnd())} as ${context}`;
  if ("ok" in wanted) {
    deepStrictEqual(result, wanted, shown);
    // That does not compare the order of keys.
    return expect(JSON.stringify(result.value), shown).toBe(JSON.stringify(wanted.value));
  }
  expect(result.errors, shown).toEqual([
    { path: "", code: "json", message: expect.stringMatching(/^invalid JSON: [\w -]+ at line \d+, column \d+$/) },
  ]);
  const [line, column] = result.errors[0].message.match(/\d+(?=,|$)/g).map(Number);
  if (!wanted.lines) return;
  // The engine points within a bad escape or word, and we at its start.
  expect([line, wanted.lines.at(-1).length + 1 - column], shown).toEqual([
    wanted.lines.length,
    expect.toBeOneOf([0, 1, 2, 3, 4, 5]),
  ]);
};

const callsOn = (type, options = "") =>
  `{ validate: (x: unknown) => seal.validate<${type}>(x, { ${options} }), validateJson: (x: any) => seal.validateJson<${type}>(x, { ${options} }) }`;

const OPTIONS = ["", "", 'unknownKeys: "reject"', 'target: "openai"', "maxDepth: 3"];
const seeds = (count) => Array.from({ length: count * ROUNDS }, (_, seed) => seed);

test.each(seeds(6))("validateJson is JSON.parse and then validate, for random types and documents (%i)", (seed) => {
  const random = createRandom(7e6 + seed);
  const generator = createGenerator(random);
  const types = random.times(12, 12, generator.type);
  // A type that calls a function is read in another way.
  const uses = types.map(({ ts }) => [random.chance(0.25) ? `Refined<${ts}>` : ts, random.pick(OPTIONS)]);
  const compiled = run(`${IMPORT}${PREAMBLE}\n${generator.declarations.join("\n")}
    const pass = (_: unknown) => true; /** @refine pass */ type Refined<V> = [V];
    export default [${uses.map((use) => callsOn(...use))}];`).default;
  const counts = { valid: 0, general: 0 };
  types.forEach((type, index) => {
    const context = `${uses[index]} in\n${generator.declarations.join("\n")}`;
    for (const value of valuesOf(random, type, 30)) {
      const text = spell(random, uses[index][0] === type.ts ? value : [value], random.pick([0, 0.1, 0.4]));
      const whole = padded((random.chance(0.05) ? "\uFEFF" : "") + text);
      for (const json of [whole, bytesOf(whole), damage(random, text), damage(random, bytesOf(text))])
        compare(compiled[index], json, context);
      const spy = vi.spyOn(JSON, "parse");
      counts.valid += Number(compiled[index].validateJson(whole).ok);
      counts.general += Number(
        spy.mock.calls.some(([given]) => given === whole) && compiled[index].validateJson(whole).ok,
      );
      spy.mockRestore();
    }
  });
  expect(counts.general, "most valid documents are read from their bytes").toBeLessThan(counts.valid / 2);
});

const scalars = run(
  `${IMPORT}export default [${["number[]", "Record<string, string>", "Date", '("é" | "" | "abcd" | "abcde" | "a\\"")[]'].map((type) => callsOn(type))}];`,
).default;

test.each(
  [
    ["numbers, to the last bit", (random) => `[${random.times(20, 20, () => randomNumber(random))}]`],
    ["strings and keys", (random) => spell(random, { [randomText(random)]: randomText(random) }, 0.3)],
    [
      "dates",
      (random) => {
        const text = new Date((random.below(2 ** 30) - 2 ** 27) * 234_567).toISOString();
        return `"${random.edit(random.chance(0.5) ? text : text.replace(/\.\d+/, ""), "01239:/-Z.")}"`;
      },
    ],
    [
      "the values of an enum",
      (random) => spell(random, [random.edit(random.pick(["é", "abcd", "abcde", 'a"']), "abde")], 0.2),
    ],
  ].map((row, index) => [...row, scalars[index]]),
)("%s", (name, make, calls) => {
  const random = createRandom(8e6);
  for (let round = 0; round < 1500 * ROUNDS; round++) {
    const text = make(random);
    for (const json of [padded(text), bytesOf(padded(text)), damage(random, bytesOf(text))]) compare(calls, json, name);
  }
});
