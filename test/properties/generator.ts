// Random types. Each node says how it is written as TypeScript and as builders, makes values, and judges
// them by itself: `keeps` gives the paths that a result must hold, or nothing for a value that is refused.
// `loses` says whether the node resembles a value and declares a key that is not among the `kept` paths.

import { isIPv4 } from "node:net";

const KEYS = ["a", "b", "c", "d", "e f", "0", "length", "constructor"];
const JUNK = [
  null,
  0,
  1,
  -1,
  1.5,
  7,
  "",
  "a",
  "b",
  "abcd",
  "2020-01-01T00:00:00Z",
  true,
  false,
  [],
  {},
  [0],
  ["a"],
  { a: 1 },
];

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const own = (value, key) => (Object.hasOwn(value, key) ? value[key] : undefined);
const under = (key, paths) => paths?.map((path) => `/${key}${path}`);
const below = (key, paths) =>
  paths.filter((path) => `${path}/`.startsWith(`/${key}/`)).map((path) => path.slice(`/${key}`.length));
const losesAt = (node, value, key, kept) =>
  own(value, key) !== undefined && (!kept.includes(`/${key}`) || node.loses(value[key], below(key, kept)));
const all = (lists) => (lists.includes(undefined) ? undefined : ["", ...lists.flat()]);

export const pathsOf = (value) =>
  typeof value === "object" && value !== null
    ? all(Object.entries(value).map(([key, inner]) => under(key, pathsOf(inner))))
    : [""];

const leaf = (ts, builder, samples, test, tags) => ({
  ts,
  builder,
  tags,
  make: (random) => random.pick(samples),
  keeps: (value) => (test(value) ? [""] : undefined),
  loses: () => false,
  isLiteral: /^(\(?"|\d|true|null)/.test(ts),
});
const isText = (test) => (value) => typeof value === "string" && test(value);
const isNumber = (test) => (value) => typeof value === "number" && test(value);
const literal = (constant) =>
  leaf(JSON.stringify(constant), `literal(${JSON.stringify(constant)})`, [constant], (value) => value === constant);
const LETTERS = [..."abcdefghi"];

const PLAIN_LEAVES = [
  leaf(
    "string",
    "str()",
    ["", "a", 'q"\n'],
    isText(() => true),
  ),
  leaf(
    "number",
    "num()",
    [0, 1.5, -3],
    isNumber(() => true),
  ),
  leaf("boolean", "bool()", [true, false], (value) => typeof value === "boolean"),
  leaf('("a" | "b")', 'enums(["a", "b"])', ["a", "b"], (value) => value === "a" || value === "b"),
  leaf(
    `(${LETTERS.map((letter) => `"${letter}"`).join(" | ")})`,
    `enums(${JSON.stringify(LETTERS)})`,
    LETTERS,
    (value) => LETTERS.includes(value),
  ),
  leaf(
    "`a${string}`",
    "str().pattern(/^a/)",
    ["a", "abcd"],
    isText((text) => text.startsWith("a")),
  ),
  ...[1, "a", true, null].map(literal),
];

const TAGGED_LEAVES = [
  leaf(
    "string",
    "str().min(1).max(3)",
    ["a", "abc"],
    isText(({ length }) => length >= 1 && length <= 3),
    "@minLength 1 @maxLength 3",
  ),
  leaf(
    "string",
    'str().pattern("^[a-c]{1,2}$")',
    ["b", "ca"],
    isText((text) => /^[a-c]{1,2}$/.test(text)),
    "@pattern ^[a-c]{1,2}$",
  ),
  leaf("string", "ipv4()", ["1.2.3.4"], isText(isIPv4), "@format ipv4"),
  leaf(
    "number",
    "num().min(1)",
    [1, 2.5],
    isNumber((number) => number >= 1),
    "@minimum 1",
  ),
  leaf(
    "number",
    "int().max(5)",
    [5, -2],
    isNumber((number) => Number.isInteger(number) && number <= 5),
    "@integer @maximum 5",
  ),
  leaf(
    "number",
    "seal.multipleOf(seal.exclusiveMinimum(num(), 0), 2)",
    [2, 4],
    isNumber((number) => number > 0 && number % 2 === 0),
    "@exclusiveMinimum 0 @multipleOf 2",
  ),
];

const DATE = leaf(
  "Date",
  "date()",
  ["2020-01-01T00:00:00Z"],
  isText((text) => /^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(text)),
);

/** Types that mean just what their argument means. */
export const PREAMBLE = `
  declare const mark: unique symbol;
  type Id<V> = V;
  interface Box<V> { v: V }
  type Item<V> = V extends readonly (infer I)[] ? I : never;
  type Copy<V> = { [K in keyof V]: V[K] };
`;
const DISGUISES = [
  (ts) => `Id<${ts}>`,
  (ts) => `Box<${ts}>["v"]`,
  (ts) => `Item<(${ts})[]>`,
  (ts) => `[0, ${ts}][1]`,
  (ts) => `Copy<Box<${ts}>>["v"]`,
];

// The checker would let an array pass for an object. Only objects have this member, which validation cannot see.
export const MARK = "[mark]: 1;";

const allBuilders = (nodes) => nodes.every(({ builder }) => builder !== undefined);

/** A generator for one source file. `declarations` and `constants` collect what its types refer to. */
export const createGenerator = (random) => {
  const declarations = [];
  const constants = [];
  let count = 0;
  let isPlain = true;
  // TypeScript lets any one member of a union take a value. Validation asks more.
  let asksEveryMember = true;

  const named = (node) => {
    const name = `N${++count}`;
    declarations.push(`${node.tags ? `/** ${node.tags} */ ` : ""}type ${name} = ${node.ts};`);
    return { ...node, ts: name, tags: undefined };
  };
  const placed = (node) => (node.tags || random.chance(0.15) ? named(node) : node);

  const objectOf = (members) => {
    const written = members.map(
      ({ key, node, optional }) =>
        `${node.tags ? `/** ${node.tags} */ ` : ""}${JSON.stringify(key)}${optional ? "?" : ""}: ${node.ts};`,
    );
    const body = (lines) => `{ ${MARK} ${lines.join(" ")} }`;
    const forms = [
      () => body(written),
      () => `(${body(written.slice(0, 1))} & ${body(written.slice(1))})`,
      () => `Readonly<${body(written)}>`,
      () => `Omit<${body([...written, "gone: bigint;"])}, "gone">`,
      () => {
        const name = `I${++count}`;
        declarations.push(
          `interface ${name}Base ${body(written.slice(0, 1))} interface ${name} extends ${name}Base ${body(written.slice(1))}`,
        );
        return name;
      },
    ];
    const shape = members.map(
      ({ key, node, optional }) => `${JSON.stringify(key)}: ${node.builder}${optional ? ".optional()" : ""}`,
    );
    return {
      ts: random.pick(members.some(({ node }) => node.isOpen) ? [forms[0], forms[4]] : forms)(),
      builder: allBuilders(members.map(({ node }) => node)) ? `obj({ ${shape.join(", ")} })` : undefined,
      isOpen: members.some(({ node }) => node.isOpen),
      make: (source, depth) =>
        Object.fromEntries(
          source
            .shuffle(members)
            .filter(({ optional }) => !optional || (depth > 0 && source.chance(0.6)))
            .map(({ key, node }) => [key, node.make(source, depth - 1)]),
        ),
      members,
      loses: (value, kept) =>
        isObject(value) &&
        members.every(({ key, node, optional }) =>
          own(value, key) === undefined ? optional : !node.isLiteral || node.keeps(value[key]),
        ) &&
        members.some(({ key, node }) => losesAt(node, value, key, kept)),
      keeps: (value) =>
        isObject(value)
          ? all(
              members.map(({ key, node, optional }) =>
                optional && own(value, key) === undefined ? [] : under(key, node.keeps(own(value, key))),
              ),
            )
          : undefined,
    };
  };

  const unionOf = (nodes) => ({
    ts: `(${nodes.map(({ ts }) => ts).join(" | ")})`,
    builder: allBuilders(nodes) ? `union([${nodes.map(({ builder }) => builder).join(", ")}])` : undefined,
    isOpen: nodes.some(({ isOpen }) => isOpen),
    make: (source, depth) => source.pick(nodes).make(source, depth),
    isLiteral: nodes.every(({ isLiteral }) => isLiteral),
    alternatives: () => [...new Set(nodes.flatMap((node) => node.alternatives?.() ?? node))],
    loses(value, kept) {
      return this.alternatives().some((node) => node.loses(value, kept));
    },
    keeps(value) {
      const members = this.alternatives();
      const hasKeyOf = (node) =>
        (node.members ?? []).some(({ key }) => own(value, key) !== undefined) ||
        (node.isRecord && Object.keys(value).length > 0);
      const isForeign = (node) =>
        asksEveryMember &&
        isObject(value) &&
        node.members?.every(({ optional }) => optional) &&
        !hasKeyOf(node) &&
        members.some(hasKeyOf);
      const matches = members.map((node) => (isForeign(node) ? undefined : node.keeps(value)));
      const kept = matches.filter(Boolean).flat();
      const isLost = asksEveryMember && members.some((node, index) => !matches[index] && node.loses(value, kept));
      return kept.length > 0 && !isLost ? kept : undefined;
    },
  });

  const listOf = (item, limit) => ({
    ts: random.pick([`(${item.ts})[]`, `ReadonlyArray<${item.ts}>`]),
    builder: item.builder && `list(${item.builder})${limit ? `.max(${limit})` : ""}`,
    tags: limit && `@maxItems ${limit}`,
    isOpen: item.isOpen,
    make: (source, depth) => source.times(0, depth > 0 ? 2 : 0, () => item.make(source, depth - 1)),
    loses: (value, kept) => Array.isArray(value) && value.some((inner, index) => item.loses(inner, below(index, kept))),
    keeps: (value) =>
      Array.isArray(value) && !(value.length > limit)
        ? all(value.map((inner, index) => under(index, item.keeps(inner))))
        : undefined,
  });

  const tupleOf = (items, hasOptional, rest) => {
    const least = items.length - Number(hasOptional);
    const written = items.map(({ ts }, index) => (index < least ? ts : `(${ts})?`));
    const built = items.map(({ builder }, index) => (index < least ? builder : `${builder}.optional()`));
    return {
      ts: `[${[...written, ...(rest ? [`...(${rest.ts})[]`] : [])].join(", ")}]`,
      builder: allBuilders([...items, ...(rest ? [rest] : [])])
        ? `tuple([${built.join(", ")}]${rest ? `, ${rest.builder}` : ""})`
        : undefined,
      isOpen: [...items, rest].some((node) => node?.isOpen),
      make: (source, depth) =>
        source.times(least, items.length + (rest ? 2 : 0), (index) => (items[index] ?? rest).make(source, depth - 1)),
      loses: (value, kept) =>
        Array.isArray(value) && value.some((inner, index) => (items[index] ?? rest)?.loses(inner, below(index, kept))),
      keeps: (value) =>
        Array.isArray(value) && value.length >= least && (rest || value.length <= items.length)
          ? all(value.map((inner, index) => under(index, (items[index] ?? rest).keeps(inner))))
          : undefined,
    };
  };

  const recordOf = (item) => ({
    ts: `{ ${MARK} [key: string]: ${item.ts} }`,
    builder: item.builder && `record(${item.builder})`,
    isOpen: item.isOpen,
    make: (source, depth) =>
      Object.fromEntries(source.times(0, depth > 0 ? 2 : 0, () => [source.pick(KEYS), item.make(source, depth - 1)])),
    isRecord: true,
    loses: (value, kept) => {
      const keys = isObject(value) ? Object.keys(value) : [];
      const left = keys.filter((key) => kept.includes(`/${key}`));
      return (left.length > 0 ? left : keys).some((key) => losesAt(item, value, key, kept));
    },
    keeps: (value) =>
      isObject(value) ? all(Object.entries(value).map(([key, inner]) => under(key, item.keeps(inner)))) : undefined,
  });

  const membersOf = (depth, self, keys = KEYS) =>
    random
      .shuffle(keys)
      .slice(0, 1 + random.below(4))
      .map((key) => {
        // The checker finds `constructor` on every object.
        if (key === "constructor") isPlain = false;
        const isLoop = self && random.chance(0.4);
        const optional = random.chance(0.4);
        return { key, optional, node: isLoop ? (optional ? self : listOf(self)) : node(depth - 1, self) };
      });

  const recursive = (depth) => {
    const name = `R${++count}`;
    const self = {
      ts: name,
      builder: `lazy(() => ${name})`,
      isOpen: true,
      make: (...args) => body.make(...args),
      keeps: (value) => body.keeps(value),
      loses: (...args) => body.loses(...args),
      alternatives: () => body.alternatives(),
    };
    const body = unionOf(random.times(1, 3, () => objectOf(membersOf(depth, self))));
    declarations.push(`type ${name} = ${body.ts};`);
    if (body.builder) constants.push(`const ${name}: JxType<any> = ${body.builder};`);
    else
      for (let at = constants.length - 1; at >= 0; at--)
        if (constants[at].includes(`=> ${name})`)) constants.splice(at, 1);
    return { ...self, builder: body.builder && self.builder, isOpen: false };
  };

  const node = (depth, self) => {
    const inner = () => placed(node(depth - 1, self));
    const special = (made) => {
      isPlain = false;
      return made;
    };
    const leaves = [
      () => random.pick(PLAIN_LEAVES),
      () => random.pick(PLAIN_LEAVES),
      () => special(random.pick([...TAGGED_LEAVES, DATE])),
    ];
    const containers = [
      () => objectOf(membersOf(depth, self)),
      () => objectOf(membersOf(depth, self)),
      () => (random.chance(0.2) ? special(listOf(inner(), 2)) : listOf(inner())),
      () => tupleOf(random.times(1, 3, inner), random.chance(0.3), random.chance(0.3) ? inner() : undefined),
      () => recordOf(inner()),
      () => unionOf(random.times(2, 3, inner)),
      () => unionOf(random.times(2, 3, () => objectOf(membersOf(depth, self, ["a", "b", "c"])))),
      () =>
        unionOf(
          random.times(2, depth > 1 ? 3 : 8, (index) =>
            objectOf([{ key: "kind", node: literal(`k${index}`) }, ...membersOf(depth, self)]),
          ),
        ),
      () => (self ? inner() : recursive(depth)),
    ];
    const made = random.pick(depth > 0 && random.chance(0.8) ? containers : leaves)();
    return made.isOpen || !random.chance(0.15)
      ? made
      : { ...made, tags: undefined, ts: random.pick(DISGUISES)(placed(made).ts) };
  };

  /** `isPlain`: the checker's assignability says all there is to say of its values. */
  const type = () => {
    isPlain = true;
    const root = named(node(3));
    const isAssignable = (value) => {
      asksEveryMember = false;
      const kept = root.keeps(value);
      asksEveryMember = true;
      return kept !== undefined;
    };
    return { ...root, isPlain, isAssignable };
  };
  return { type, declarations, constants };
};

/** A value with one thing changed somewhere inside it, or with the keys of `other` added. */
export const spoil = (random, value, other) => {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (isObject(value) && isObject(other) && random.chance(0.3)) return { ...other, ...value };
  if (entries.length === 0 || random.chance(0.1)) return structuredClone(random.pick(JUNK));
  const at = random.below(entries.length);
  const [key, inner] = entries[at];
  if (random.chance(0.7)) entries[at] = [key, spoil(random, inner, other?.[key])];
  else if (random.chance(0.5)) entries.splice(at, 1);
  else entries.push([random.pick([...KEYS, "junk"]), structuredClone(random.pick([inner, ...JUNK]))]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
};

export const valuesOf = (random, type, count) =>
  Array.from({ length: count }, (_, index) =>
    index % 3 === 0 ? type.make(random, 4) : spoil(random, type.make(random, 4), type.make(random, 4)),
  );

/** The literal type of a JSON value. */
export const typeOfValue = (value) => {
  if (Array.isArray(value)) return `[${value.map(typeOfValue).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{ ${MARK} ${Object.entries(value)
    .map(([key, inner]) => `${JSON.stringify(key)}: ${typeOfValue(inner)};`)
    .join(" ")} }`;
};
