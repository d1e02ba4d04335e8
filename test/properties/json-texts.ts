// Random spellings of JSON values.

const STRANGE = [
  "é",
  "€",
  "😀",
  "\ud800",
  "\udc00",
  "\ufffd",
  "\ufeff",
  "\u2028",
  '"',
  "\\",
  "/",
  "\n",
  "\0",
  "\x7f",
  "a",
  "b",
  " ",
];

export const randomText = (random) =>
  random.times(0, random.pick([3, 12, 40, 90]), () => (random.chance(0.7) ? "x" : random.pick(STRANGE))).join("");

/** A number as JSON may spell it, with every count of digits and many near the limits of a double. */
export const randomNumber = (random) => {
  const digits = (least, most) =>
    random.times(least, most, () => (random.chance(0.2) ? random.pick([0, 9]) : random.below(10))).join("");
  const kind = random.below(5);
  if (kind === 0) return `${(random.below(2 ** 30) * 2 ** 23 + random.below(2 ** 23)) / 2 ** random.below(80)}`;
  // Halfway between two doubles, or just beside that.
  if (kind === 1)
    return `${(2n ** 53n + 2n * BigInt(random.below(2 ** 30)) + 1n) * 2n ** BigInt(random.below(12)) + BigInt(random.below(3) - 1)}`;
  if (kind === 2) return `${2 ** 51 + random.below(2 ** 30)}.${random.pick([25, 75, 2500, 251, 749, 5])}`;
  const whole = random.chance(0.3) ? "0" : `${1 + random.below(9)}${digits(0, random.pick([2, 9, 22]))}`;
  const fraction = random.chance(0.7) ? `.${digits(1, random.pick([3, 17, 25]))}` : "";
  const exponent = random.chance(0.15)
    ? `${random.pick(["e", "E+", "e-"])}${random.pick([0, 5, 22, 308, 324, 999])}`
    : "";
  return `${random.chance(0.3) ? "-" : ""}${whole}${fraction}${exponent}`;
};

const randomJunk = (random, depth = 2) =>
  random.pick([
    () => randomText(random),
    () => Number(randomNumber(random)) || 0,
    () => random.pick([true, false, null]),
    ...(depth > 0
      ? [
          () => random.times(0, 3, () => randomJunk(random, depth - 1)),
          () => Object.fromEntries(random.times(0, 3, () => [randomText(random), randomJunk(random, depth - 1)])),
        ]
      : []),
  ])();

/** `oddness` is how often a part is spelled in a rare way: with space, escapes, keys out of order, twice or unknown. */
export const spell = (random, value, oddness) => {
  const isOdd = () => random.chance(oddness);
  const spaced = (text) =>
    [0, 1].map(() => (isOdd() ? random.pick([" ", "\t", "\r\n", "\n  ", "\n         "]) : "")).join(text);
  const inner = (part) => spell(random, part, oddness);
  if (typeof value === "string") {
    const escaped = (unit) =>
      `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")[random.pick(["toUpperCase", "trim"])]()}`;
    const plain = (unit) => (unit >= "\ud800" ? unit : JSON.stringify(unit).slice(1, -1));
    return spaced(
      isOdd() ? `"${value.replace(/./gs, (unit) => (isOdd() ? escaped : plain)(unit))}"` : JSON.stringify(value),
    );
  }
  if (Number.isInteger(value) && Math.abs(value) < 1e9 && isOdd())
    return spaced(value + random.pick([".0", "e0", ".00E+0"]));
  if (typeof value !== "object" || value === null) return spaced(JSON.stringify(value));
  if (Array.isArray(value)) return spaced(`[${value.map(inner).join() || spaced("")}]`);
  const entries = Object.entries(value);
  if (isOdd())
    entries.splice(random.below(entries.length + 1), 0, [
      random.pick(["__proto__", "zz", randomText(random)]),
      randomJunk(random),
    ]);
  if (isOdd() && entries.length > 0) {
    const [key, own] = random.pick(entries);
    entries.splice(random.below(entries.length), 0, [key, random.pick([own, "k0", "k1", randomJunk(random)])]);
  }
  return spaced(
    `{${(isOdd() ? random.shuffle(entries) : entries).map((entry) => entry.map(inner).join(":")).join() || spaced("")}}`,
  );
};

/** A text or its bytes, cut off or with a few of its parts changed. */
export const damage = (random, json) => {
  if (random.chance(0.3)) return json.slice(0, random.below(json.length));
  if (typeof json === "string") return random.edit(json, '{}[]",:01e-.tn \\u\0\uFEFFé');
  const bytes = Uint8Array.from(json);
  bytes[random.below(bytes.length)] = random.pick([
    0, 31, 34, 44, 92, 0x80, 0xa0, 0xbf, 0xc0, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf5, 0xff,
  ]);
  return bytes;
};
