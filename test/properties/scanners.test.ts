import { isIPv4, isIPv6 } from "node:net";
import { expect, test } from "vitest";
import { isoText } from "../../runtime-min/codecs/date.js";
import { pathKeys, pathText } from "../../runtime-min/errors/paths.js";
import { nameSteps } from "../../runtime-min/forms/names.js";
import { escaped, numberText } from "../../runtime-min/json/write.js";
import { scanDateTime } from "../../runtime-min/rules/formats/date-time.js";
import { isMultipleOf } from "../../runtime-min/rules/multiple-of.js";
import { RULES } from "../../runtime-min/rules/table.js";
import { IMPORT, run, subject } from "../support/compile.js";
import { judge } from "../support/judge.js";
import { createRandom, ROUNDS } from "../support/random.js";

/** Compares with a plain reference, and makes sure that the inputs reached more than one answer. */
const compare = (count, input, ours, reference) => {
  const random = createRandom(count);
  const answers = new Set();
  for (let round = 0; round < count * ROUNDS; round++) {
    const value = input(random);
    const expected = JSON.stringify(reference(value));
    if (JSON.stringify(ours(value)) !== expected) expect([value, ours(value)]).toEqual([value, reference(value)]);
    if (answers.size < 2) answers.add(expected);
  }
  expect(answers.size).toBe(2);
};

const referenceTime = (text) => {
  const match = /^(\d{4})-(\d\d)-(\d\d)[Tt](\d\d):(\d\d):(\d\d)(?:\.(\d+))?(?:[Zz]|([+-])(\d\d):(\d\d))$/.exec(text);
  if (!match) return Number.NaN;
  const [year, month, day, hour, minute, second, , , offsetHour, offsetMinute] = match
    .slice(1)
    .map((part) => Number(part ?? 0));
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  if (date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) return Number.NaN;
  if (hour > 23 || minute > 59 || second > 60 || offsetHour > 23 || offsetMinute > 59) return Number.NaN;
  date.setUTCHours(hour, minute - (match[8] === "-" ? -1 : 1) * (offsetHour * 60 + offsetMinute));
  if (second === 60 && (date.getUTCHours() !== 23 || date.getUTCMinutes() !== 59)) return Number.NaN;
  return date.setUTCSeconds(second, Number((match[7] ?? "").padEnd(3, "0").slice(0, 3)));
};

const isLabel = (label) =>
  label.length <= 63 && /^[a-z\d-]+$/i.test(label) && !label.startsWith("-") && !label.endsWith("-");
const referenceIpv6 = (text) => isIPv6(text) && !text.includes("%");

const referenceEmail = (text) => {
  const at = text.lastIndexOf("@");
  const [local, domain] = [text.slice(0, at), text.slice(at + 1)];
  const isAtoms = local.split(".").every((atom) => /^[a-z\d!#$%&'*+/=?^_`{|}~-]+$/i.test(atom));
  const isQuoted = /^"[^"\\]*"$/.test(local.replace(/\\[ -~]/g, "x")) && /^[ -~]*$/.test(local);
  const address = /^\[(.*)\]$/.exec(domain)?.[1];
  const isDomain =
    address === undefined
      ? domain.includes(".") && domain.split(".").every(isLabel)
      : isIPv4(address) || (/^ipv6:/i.test(address) && referenceIpv6(address.slice(5)));
  return at > 0 && at <= 64 && text.length <= 254 && (isAtoms || isQuoted) && isDomain;
};

const referenceUri = (text) => {
  const holds = (part, extra) =>
    new RegExp(`^(?:[a-z\\d._~!$&'()*+,;=${extra}-]|%[\\da-f]{2})*$`, "i").test(part ?? "");
  const [whole, scheme, authority, path, query, fragment] =
    /^([^:/?#]+):(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s.exec(text) ?? [];
  if (
    !whole ||
    !/^[a-z][a-z\d+.-]*$/i.test(scheme) ||
    !holds(path, ":@/") ||
    !holds(query, ":@/?") ||
    !holds(fragment, ":@/?")
  )
    return false;
  const [parts, user, address, host] = /^(?:([^@]*)@)?(?:\[(.*)\]|([^:]*))(?::\d*)?$/s.exec(authority ?? "") ?? [];
  const isAddress =
    address === undefined || referenceIpv6(address) || /^v[\da-f]+\.[\w.~!$&'()*+,;=:-]+$/i.test(address);
  return parts !== undefined && holds(user, ":") && holds(host, "") && isAddress;
};

const TIMES = ["09:05:07Z", "23:59:60Z", "15:59:60.5-08:00", "00:00:00+00:00", "12:30:45.123456z", "23:20:50.52+23:59"];
const DATES = ["2024-10-19", "2000-02-29", "1900-02-28", "2023-12-31", "0000-01-01", "9999-04-30", "0099-03-01"];
const DATE_TIMES = DATES.flatMap((date) => TIMES.map((time) => `${date}T${time}`));
const CLOCK = "0123456789012369:-+.TtZz /৪\u0014:";

test.each([
  ["date-time", DATE_TIMES, CLOCK, (text) => !Number.isNaN(referenceTime(text))],
  ["date", DATES, CLOCK, (text) => !Number.isNaN(referenceTime(`${text}T00:00:00Z`))],
  ["time", TIMES, CLOCK, (text) => !Number.isNaN(referenceTime(`2000-01-01T${text}`))],
  [
    "uuid",
    ["2eb8aa08-AA98-11ea-b4aa-73b441d16380"],
    "09afAFgG-/:`@İ\0",
    (text) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text),
  ],
  ["ipv4", ["0.10.199.255", "1.2.3.4", "249.250.100.25"], "0125569. \n", isIPv4],
  [
    "ipv6",
    ["::", "1:2:3:4:5:6:7:8", "a::b:c", "::ffff:1.2.3.4", "1:2:3:4:5:6:1.2.3.4", "1:2:3:4:5:6:7::"],
    "01aF::.g%",
    referenceIpv6,
  ],
  [
    "hostname",
    ["a.b-c.d", "x".repeat(63), `${"abcdefghi.".repeat(25)}abc`],
    "a1-._é\n",
    (text) => text.length <= 253 && text.split(".").every(isLabel),
  ],
  [
    "email",
    ["a.b@c-d.e", '"a @\\"b"@c.d', "a@[1.2.3.4]", "a@[IPv6:::1]", `${"a".repeat(64)}@b.c`, `a@${"b".repeat(63)}.c`],
    'a1.-@"\\[]: é\n',
    referenceEmail,
  ],
  [
    "uri",
    ["http://u:p@h.x:80/a/b?q=1#f", "a:b", "a://[::1]/%20", "urn:a:b", "a://[v1.x]"],
    "a1:/?#@[]%. <\\é\n",
    referenceUri,
  ],
])("the format %s", (name, samples, alphabet, reference) => {
  compare(
    20_000,
    (random) => random.edit(random.pick(samples), alphabet),
    RULES.find(({ value }) => value === name).test,
    reference,
  );
});

test("a Date holds the time that its text names", () => {
  compare(30_000, (random) => random.edit(random.pick(DATE_TIMES), "0123456789"), scanDateTime, referenceTime);
});

test("numbers, Dates and strings are written as JSON writes them", () => {
  compare(
    20_000,
    (random) => (random.below(10 ** random.below(12)) - 9) / 10 ** random.below(5),
    numberText,
    (number) => JSON.stringify(number),
  );
  compare(
    20_000,
    (random) => (random.below(3.2e6) - 2e5) * 864e5 + random.below(864e5),
    isoText,
    (time) => new Date(time).toISOString(),
  );
  compare(
    20_000,
    (random) => random.text("abcdefgh".repeat(6).concat('"\\\n\0é😀\u2028\uffff'), 40).slice(1),
    escaped,
    (text) => JSON.stringify(text).slice(1, -1),
  );
});

test("multipleOf is exact on decimals", () => {
  const input = (random) => {
    const step = BigInt(1 + random.below(random.pick([9, 999])));
    const digits = step * BigInt(random.below(10 ** random.below(10))) + BigInt(random.pick([0, 0, 1]));
    const exponent = random.below(44) - 22;
    return [`${random.chance(0.5) ? digits : -digits}`, exponent + random.pick([0, 0, -1, 3, 20]), `${step}`, exponent];
  };
  const whole = (digits, exponent) => BigInt(digits) * 10n ** BigInt(exponent + 30);
  compare(
    20_000,
    input,
    ([a, b, c, d]) => isMultipleOf(Number(`${a}e${b}`), Number(`${c}e${d}`)),
    ([a, b, c, d]) => whole(a, b) % whole(c, d) === 0n,
  );
});

const seeds = Array.from({ length: ROUNDS }, (_, seed) => seed);

test.each(seeds)("compiled patterns match what RegExp matches (%i)", (seed) => {
  const random = createRandom(seed);
  const atoms = [
    "a",
    "b",
    "-",
    "\\d",
    "\\w",
    "\\.",
    "[a-c]",
    "[^a]",
    "[a1-]",
    "[\\]a]",
    "[\\d\\s]",
    ".",
    "(a)",
    "é",
    "[]",
    "[^]",
    "a|b",
    "\\\\",
    "\\$",
  ];
  const counts = ["", "", "", "{2}", "{0}", "+", "*", "?", "{1,3}", "{2,}", "+?", "{19,22}", "{,2}"];
  const patterns = Array.from(
    { length: 150 },
    () =>
      `${random.pick(["^", "^", "^", ""])}${random.times(0, 3, () => random.pick(atoms) + random.pick(counts)).join("")}${random.pick(["$", "$", "$", "\\$"])}`,
  );
  const { default: tests } =
    run(`${IMPORT}${patterns.map((pattern, index) => `/** @pattern ${pattern} */ type P${index} = string;`).join("\n")}
    export default [${patterns.map((_, index) => `(x: unknown) => seal.is<P${index}>(x)`)}];`);
  const texts = Array.from(
    { length: 1500 },
    () => random.pick(["", "", "", "a".repeat(19), "1".repeat(20)]) + random.text("aab1-.é\n]\\$", 4),
  );
  patterns.forEach((pattern, index) => {
    const regex = new RegExp(pattern);
    expect(
      texts.filter((text) => tests[index](text) !== regex.test(text)),
      pattern,
    ).toEqual([]);
  });
});

test.each(seeds)("hashed enums take their values and no others (%i)", (seed) => {
  const random = createRandom(seed);
  const sets = Array.from({ length: 20 }, () => [
    ...new Set(random.times(8, random.pick([20, 300, 900]), () => random.text("abé_1", random.pick([3, 9, 40])))),
  ]);
  const { default: tests } = run(
    `${IMPORT}export default [${sets.map((values) => `(x: unknown) => seal.is<${values.map((value) => JSON.stringify(value)).join("|")}>(x)`)}];`,
  );
  sets.forEach((values, index) => {
    const texts = values.flatMap((value) => [value, random.edit(value, "abé_1")]);
    expect(texts.filter((text) => tests[index](text) !== values.includes(text))).toEqual([]);
  });
});

test.each(seeds)("each of many tags picks its own member, and no other text picks one (%i)", (seed) => {
  const random = createRandom(seed);
  for (const lead of ["", "", "x".repeat(70)]) {
    const tags = [...new Set(random.times(12, 60, () => lead + random.text("abé", random.pick([2, 6])) + lead))];
    const operations = subject(tags.map((tag, index) => `{ tag: ${JSON.stringify(tag)}; n: ${index} }`).join(" | "));
    for (const tag of ["", ...tags.flatMap((own) => [own, random.edit(own, "abé")])]) {
      const n = tags.indexOf(tag);
      expect(judge(operations, { tag, n }).errors.map(({ path }) => path)).toEqual(n < 0 ? ["tag"] : []);
    }
  }
});

const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );

const anyJson = (random, depth = 2) =>
  random.pick([
    () => random.pick([0, -0, 1, "1", null, true, "", 0.5]),
    () => (depth ? random.times(0, 2, () => anyJson(random, depth - 1)) : 2),
    () =>
      depth
        ? Object.fromEntries(random.times(0, 2, () => [random.pick(["a", "b", "0"]), anyJson(random, depth - 1)]))
        : 3,
  ])();

test.each([
  ["string", (random) => `same-${random.text("ab", 9)}-the-rest-of-it`],
  ["string", (random) => (random.chance(0.8) ? `id-${random.text("abc", 5)}.x` : random.text("id-.x", 4))],
  ["{ a: string; b: string }", (random) => ({ a: `${random.text("ab", 3)}@x`, b: `#${random.text("ab", 3)}` })],
  ["number", (random) => random.pick([1, 0.25, 2 ** 40]) * (random.below(2000) - 9)],
  [
    "{ a: string; b?: number }",
    (random) => ({ a: random.text("ab", 2), ...(random.chance(0.9) && { b: random.below(500) }) }),
  ],
  ["unknown", anyJson],
])("the first duplicate among %s items", (type, item) => {
  const operations = subject(`/** @uniqueItems */ type T = (${type})[]`);
  compare(
    600,
    (random) => random.times(0, random.pick([3, 14, 60]), () => item(random)),
    (items) => Number(judge(operations, items).errors[0]?.message.match(/\d+$/)[0] ?? -1),
    (items) => items.map(canonical).findIndex((text, index, texts) => texts.indexOf(text) < index),
  );
});

test("a duplicate is found in a long list, and a wrong item anywhere is reported in its place", () => {
  const operations = subject("/** @uniqueItems */ type T = { id: string; at: Date }[]");
  const items = (length) => Array.from({ length }, (_, index) => ({ id: `id-${index}`, at: "2020-01-01T00:00:00Z" }));
  expect(judge(operations, [...items(2000), ...items(1)]).errors).toEqual([
    { path: "", message: "expected unique items, found a duplicate at index 2000", code: "uniqueItems" },
  ]);
  for (const at of [0, 15, 29]) {
    for (const wrong of [null, { id: 1 }]) {
      expect(judge(operations, items(30).with(at, wrong)).errors[0].path).toBe(wrong ? `[${at}].id` : `[${at}]`);
    }
  }
});

test.each(seeds)("tags are read in any layout of a comment (%i)", (seed) => {
  const random = createRandom(seed);
  const cases = Array.from({ length: 60 }, () => {
    const tags = {
      minLength: random.below(5),
      maxLength: 5 + random.below(9),
      pattern: `^${random.edit("a@b c", "a@ .x")}$`,
      format: "uuid",
    };
    const chosen = random.shuffle(Object.entries(tags)).slice(0, random.below(5));
    const gap = () => random.pick([" ", "  ", "\n * ", "\r\n\t* ", "\n", "\n *\n * "]);
    const description = random.pick(["", "Mail a@b.c", "See {@link X} too"]);
    const comment = `/**${gap()}${description}${chosen.map(([name, value]) => `${gap()}@${name} ${value}`).join("")}${random.pick([" ", "\n "])}*/`;
    return { comment, schema: { type: "string", ...Object.fromEntries(chosen), ...(description && { description }) } };
  });
  const members = cases.map(
    ({ comment }, index) => `${random.pick([` ${comment} `, `\n${comment} `, `\r\n  ${comment}\n`])}k${index}: string;`,
  );
  const { properties } = subject(`{${members.join("")} }`).schema;
  cases.forEach(({ comment, schema }, index) => {
    expect(properties[`k${index}`], comment).toEqual(schema);
  });
});

test("stringify writes what JSON.stringify does, wherever a constant part is joined to its neighbour", () => {
  const operations =
    subject(`type T = { /** @integer */ n: number; on: boolean; off: boolean; rows: Row[][]; k: 1[]; o?: Int };
    interface Row { a?: Int; b: boolean; c: Int; d?: string; e?: boolean }
    /** @integer */ type Int = number;`);
  const int = (random) => random.pick([0, -0, 1, 255, 256, -1, 2 ** 32, 2 ** 32 + 1, 1e21]);
  const maybe = (random, value) => (random.chance(0.5) ? value : undefined);
  const row = (random) => ({
    a: maybe(random, int(random)),
    b: random.chance(0.5),
    c: int(random),
    d: maybe(random, '"'),
    e: maybe(random, false),
  });
  compare(
    2000,
    (random) => ({
      n: int(random),
      on: random.chance(0.5),
      off: random.chance(0.5),
      rows: random.times(0, 2, () => random.times(0, 3, () => row(random))),
      k: random.times(0, 2, () => 1),
      o: maybe(random, int(random)),
    }),
    operations.stringify,
    JSON.stringify,
  );
});

test("form names split as a plain reading splits them", () => {
  const reference = (name) => {
    const steps = /^[^.[\]]+(\.[^.[\]]+|\[[^[\]]*\])*$/.test(name) && name.match(/(?<=\[)[^[\]]*|[^.[\]]+/g);
    return steps || [name];
  };
  compare(
    20_000,
    (random) => random.edit(random.pick(["a[0].b", "a.b[]", "a[][c]", "a"]), "a0.[]"),
    nameSteps,
    reference,
  );
});

test("a path gives back the keys that it was made of", () => {
  const input = (random) =>
    random.times(1, 4, () => (random.chance(0.3) ? random.below(20) : random.text('a1."[]\\\né$', 3)));
  compare(
    10_000,
    input,
    (steps) => pathKeys(pathText(steps)),
    (steps) => steps,
  );
});
