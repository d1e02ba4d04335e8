import { expect, test } from "vitest";
import { coerceForm, validate } from "../../runtime-min/index.js";
import { IMPORT, run } from "../support/compile.js";
import { createRandom, ROUNDS } from "../support/random.js";

// Each node makes a value together with the inputs that a browser would send for it. `blank` gives those of an
// untouched field.

const scalar = (ts, make, spell = (value) => [`${value}`]) => ({
  ts,
  isScalar: true,
  fill: (random, name) => {
    const value = make(random);
    return [value, spell(value, random).map((text) => [name, text])];
  },
  blank: (name) => [[name, ""]],
});

const FIELDS = [
  scalar(
    "string",
    (random) => `${random.pick(["a", "1", "on", " "])}${random.text("a1&=[.\né", 3)}`,
    (text) => [text.replaceAll("\n", "\r\n")],
  ),
  scalar("number", (random) => random.pick([0, -1, 0.1 + 0.2, 1e21, 2 ** 53 - 1, random.below(1e6) / 100])),
  scalar('("1" | "on")', (random) => random.pick(["1", "on"])),
  scalar('(1 | 2 | "auto")', (random) => random.pick([1, 2, "auto"])),
  scalar(
    "Date",
    (random) => new Date(random.below(2e9) * 1000),
    (date) => [date.toISOString()],
  ),
];

const BOX = {
  ...scalar(
    "boolean",
    (random) => random.chance(0.5),
    (isOn, random) =>
      random.shuffle([
        ...(isOn ? [random.pick(["on", "1", "True", "yes"])] : []),
        ...(random.chance(0.5) ? ["0"] : []),
      ]),
  ),
  blank: () => [],
};

const groupOf = (random, depth, tag) => {
  const members = ["a", "b", "c", "d"].slice(0, 1 + random.below(4)).map((key, index) => {
    // The first member is always filled in, so that the group is never blank.
    const node = index === 0 ? random.pick(FIELDS) : random.chance(0.25) ? BOX : nodeOf(random, depth - 1);
    return { key, node, absence: index > 0 && node !== BOX && random.pick([false, false, "?", "null"]) };
  });
  if (tag) members.push({ key: "k", node: scalar(`"${tag}"`, () => tag) });
  const nameOf = (name, key) => (name ? (key < "c" ? `${name}.${key}` : `${name}[${key}]`) : key);
  const written = members.map(
    ({ key, node, absence }) =>
      `${key}${absence === "?" ? "?" : ""}: ${node.ts}${absence === "null" && node.ts !== "string" ? " | null" : ""}`,
  );
  return {
    ts: `{ ${written.join("; ")} }`,
    fill: (source, name) => {
      const filled = members.map(({ key, node, absence }) =>
        absence && (absence === "?" || node.ts !== "string") && source.chance(0.5)
          ? [absence === "?" ? undefined : null, node.blank(nameOf(name, key))]
          : node.fill(source, nameOf(name, key)),
      );
      const entries = filled.flatMap(([value], index) => (value === undefined ? [] : [[members[index].key, value]]));
      return [Object.fromEntries(entries), filled.flatMap(([, inputs]) => inputs)];
    },
    blank: (name) => members.flatMap(({ key, node }) => node.blank(nameOf(name, key))),
  };
};

const listOf = (random, item) => {
  const nameOf = random.pick([
    (name, index) => `${name}[${index * 3}]`,
    ...(item.isScalar ? [(name) => name, (name) => `${name}[]`] : []),
  ]);
  return {
    ts: `${item.ts}[]`,
    fill: (source, name) => {
      const filled = source.times(1, 3, (index) => item.fill(source, nameOf(name, index)));
      const spare = source.chance(0.3) ? item.blank(nameOf(name, 9)) : [];
      return [filled.map(([value]) => value), [...filled.flatMap(([, inputs]) => inputs), ...spare]];
    },
    blank: (name) => item.blank(nameOf(name, 0)),
  };
};

const nodeOf = (random, depth) => {
  if (depth <= 0 || random.chance(0.4)) return random.pick(FIELDS);
  if (random.chance(0.4)) return listOf(random, nodeOf(random, depth - 1));
  if (random.chance(0.6)) return groupOf(random, depth);
  const groups = ["x", "y"].map((tag) => groupOf(random, depth, tag));
  return {
    ts: `(${groups[0].ts} | ${groups[1].ts})`,
    fill: (source, name) => source.pick(groups).fill(source, name),
    blank: groups[0].blank,
  };
};

/** A value with its numbers, boxes and dates as text, and with a few fields blank, missing or strange. */
const asTexts = (random, value) => {
  if (random.chance(0.08)) return random.pick(["", "", undefined, null, [], {}, [""], "x\r\n", 1]);
  if (Array.isArray(value)) return value.map((item) => asTexts(random, item));
  if (value instanceof Date) return value.toISOString().slice(0, random.pick([10, 24]));
  if (typeof value !== "object" || value === null) return random.chance(0.8) ? `${value ?? ""}` : value;
  const entries = Object.entries(value).map(([key, member]) => [key, asTexts(random, member)]);
  return Object.fromEntries([...entries, ...(random.chance(0.1) ? [[random.pick(["z", "b.a", "c[0]"]), "1"]] : [])]);
};

test.each(Array.from({ length: 4 * ROUNDS }, (_, seed) => seed))("a value comes back from its form (%i)", (seed) => {
  const random = createRandom(5e6 + seed);
  const forms = random.times(12, 12, () => groupOf(random, 4));
  const compiled = run(
    `${IMPORT}export default [${forms.map(({ ts }) => `[seal.derive<${ts}>(), (form: unknown) => seal.coerceForm<${ts}>(form), ${["form", "text"].map((mode) => `seal.derive<${ts}>({ coerce: "${mode}" })`)}]`)}];`,
  ).default;
  forms.forEach((form, index) => {
    const [type, coerce, ...coercing] = compiled[index];
    for (const [value, inputs] of random.times(20, 20, () => form.fill(random, ""))) {
      const params = new URLSearchParams(inputs);
      const parsed = Object.fromEntries(
        inputs.map(([name]) => [name, params.getAll(name).length > 1 ? params.getAll(name) : params.get(name)]),
      );
      // Generated code has a quick way through objects that are nested already.
      for (const sent of [params, parsed, ...random.times(4, 4, () => asTexts(random, value))]) {
        const context = `${JSON.stringify(sent)} as ${form.ts}`;
        expect(coerce(sent), context).toStrictEqual(coerceForm(sent, type));
        for (const own of coercing) expect(own.validate(sent), context).toStrictEqual(validate(own, sent, {}));
      }
      for (const coerced of [coerce(params), coerce(parsed), coerceForm(parsed, type)])
        expect(type.validate(coerced), `${JSON.stringify(inputs)} as ${form.ts}`).toEqual({
          ok: true,
          value,
          errors: [],
        });
    }
  });
});
