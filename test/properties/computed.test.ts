import ts from "typescript";
import { expect, test } from "vitest";
import { compile, createProgram, IMPORT } from "../support/compile.js";
import { createRandom, ROUNDS } from "../support/random.js";

// Each program is written twice: with tags, and with each tagged scalar as a subtype of its own. The checker's answer
// for the second says where each tag must stand in the schema of the first.

const GENERICS = `
  type Deep<V> = V extends (infer I)[] ? Deep<I>[] : V extends object ? { [K in keyof V]?: Deep<V[K]> } : V;
  type Nullable<V> = { [K in keyof V]: V[K] | null };
  type Prefixed<V> = { [K in keyof V & string as \`x_\${K}\`]: V[K] };
  type Texts<V> = { [K in keyof V as V[K] extends string ? K : never]: V[K] };
  type NoNumbers<V> = { [K in keyof V]: V[K] extends number ? string : V[K] };
  type Items<V> = { [K in keyof V]: V[K] extends readonly (infer I)[] ? I : V[K][] };
  type Rotated<V> = V extends { a: infer A; b: infer B } ? { a: B; b: A } : { b: V };
  type Merged<V, W> = { [K in keyof V | keyof W]: K extends keyof W ? W[K] : K extends keyof V ? V[K] : never };
  type Chosen<V, W> = [V] extends [{ a: string }] ? V : W;
  type Field<V, K> = K extends keyof V ? V[K] : number;
  type Entries<V> = { [K in keyof V]-?: { key: K; value: V[K] } }[keyof V];
  interface Source<V> { get(): V; all: () => Promise<V[]> }
`;
const FORMS = [
  ...["Deep", "Nullable", "Prefixed", "Texts", "NoNumbers", "Items", "Rotated", "Partial", "Required"].map(
    (name) => (inner) => `${name}<${inner()}>`,
  ),
  (inner) => `Merged<${inner()}, ${inner()}>`,
  (inner) => `Chosen<${inner()}, ${inner()}>`,
  (inner) => `Omit<${inner()}, "a">`,
  (inner) => `{ a: Field<${inner()}, "b">; c: Field<${inner()}, "a"> }`,
  (inner) => `{ b: Entries<${inner()}> }`,
  (inner) => `ReturnType<Source<${inner()}>["get"]>`,
  (inner) => `Awaited<ReturnType<Source<${inner()}>["all"]>>[number]`,
];

const modelsOf = (random) => {
  const tagged = [];
  const marked = [];
  let count = 0;
  const member = (key, level) => {
    const id = ++count;
    const [tag, base, mark] = random.pick([
      ["minLength", "string", `\`\${string}~${id}\``],
      ["minimum", "number", `Mark${id}`],
    ]);
    marked.push(`declare enum Mark${id} {}`);
    const head = `${key}${random.chance(0.2) ? "?" : ""}`;
    const suffix = random.pick(["", "", "[]", " | null"]);
    const form = random.below(level > 0 ? 4 : 3);
    if (form === 3) return Array(2).fill(`${head}: M${random.below(level)}${suffix};`);
    if (form === 2) return Array(2).fill(`${head}: ${base}${suffix};`);
    if (form === 1) tagged.push(`/** @${tag} ${id} */ type A${id} = ${base};`);
    const written = form === 1 ? `${head}: A${id}${suffix};` : `/** @${tag} ${id} */ ${head}: ${base}${suffix};`;
    return [written, `${head}: ${mark}${suffix};`];
  };
  for (let level = 0; level < 4; level++) {
    const members = random
      .shuffle(["a", "b", "c"])
      .slice(random.below(2))
      .map((key) => member(key, level));
    for (const [side, lines] of [tagged, marked].entries())
      lines.push(`interface M${level} {\n${members.map((both) => both[side]).join("\n")}\n}`);
  }
  return [tagged, marked].map((lines) => lines.join("\n"));
};

/** Each scalar as `path kind tag`. */
const leavesOfType = (checker, type, path) => {
  if (type.isUnion()) return type.types.flatMap((member) => leavesOfType(checker, member, path));
  if (type.flags & ts.TypeFlags.TemplateLiteral) return [`${path} string ${type.texts[1].slice(1)}`];
  if (type.flags & ts.TypeFlags.Enum) return [`${path} number ${type.symbol.name.slice(4)}`];
  if (type.flags & (ts.TypeFlags.String | ts.TypeFlags.Number)) return [`${path} ${type.intrinsicName} none`];
  if (checker.isArrayType(type)) return leavesOfType(checker, checker.getTypeArguments(type)[0], `${path}[]`);
  if (!(type.flags & ts.TypeFlags.Object)) return [];
  return type
    .getProperties()
    .flatMap((member) => leavesOfType(checker, checker.getTypeOfSymbol(member), `${path}.${member.name}`));
};

const leavesOfSchema = ({ anyOf, type, properties, items, minLength, minimum, enum: values }, path) => {
  if (anyOf) return anyOf.flatMap((member) => leavesOfSchema(member, path));
  if (items) return leavesOfSchema(items, `${path}[]`);
  if (properties)
    return Object.entries(properties).flatMap(([key, member]) => leavesOfSchema(member, `${path}.${key}`));
  return (type === "string" && !values) || type === "number"
    ? [`${path} ${type} ${minLength ?? minimum ?? "none"}`]
    : [];
};

const distinct = (leaves) => [...new Set(leaves)].sort();
const seeds = Array.from({ length: 6 * ROUNDS }, (_, seed) => seed);

test.each(seeds)("tags stand where the checker carries their marks (%i)", (seed) => {
  const random = createRandom(3e6 + seed);
  const [tagged, marked] = modelsOf(random);
  const expression = (depth) =>
    depth === 0 ? `M${random.below(4)}` : random.pick(FORMS)(() => expression(random.below(depth)));
  const types = random.times(20, 20, () => expression(3));
  const aliases = types.map((type, index) => `type T${index} = ${type};`).join("\n");

  const { errors, load } = compile(`${IMPORT}${GENERICS}${tagged}\n${aliases}
    export default [${types.map((_, index) => `() => seal.toJsonSchema<{ v: T${index} }>()`)}];`);
  const twin = createProgram({ "main.ts": `export {};${GENERICS}${marked}\n${aliases}` });
  const checker = twin.getTypeChecker();
  const statements = twin.getSourceFile(twin.getRootFileNames()[0]).statements.slice(-types.length);
  types.forEach((type, index) => {
    const context = `${type} in\n${tagged}`;
    const refusal = errors.find(({ at }) => at.includes(`T${index} }`));
    const expected = checker.getTypeAtLocation(statements[index]);
    // Only a type with no value at all may be refused.
    if (refusal) expect(refusal.message, context).toMatch(/never/);
    else
      expect(distinct(leavesOfSchema(load().default[index](), "")), context).toEqual(
        distinct(leavesOfType(checker, expected, ".v")),
      );
  });
});

const PARTS = [
  "string",
  "number",
  '"a"',
  '"a" | "b"',
  "1 | string",
  "null | number",
  "{ m: number; a: string }",
  "string | { m: number; b: number }",
  "{ m: number; a?: 'a'; b?: 1 }",
  "string[]",
  "(string | number)[]",
  "unknown",
];
const VALUES = [
  "a",
  "b",
  "c",
  1,
  2,
  null,
  [],
  ["a"],
  [1],
  { m: 1, a: "a" },
  { m: 1, a: "c" },
  { m: 1, b: 1 },
  { m: 1, a: "a", b: 2 },
];

test.each(seeds)("an intersection takes the values that the checker takes for each of its parts (%i)", (seed) => {
  const random = createRandom(4e6 + seed);
  const cases = random.times(15, 15, () => random.times(2, 3, () => `{ v: ${random.pick(PARTS)} }`));
  const { load, program, errors } = compile(`${IMPORT}
    type Values = ${JSON.stringify(VALUES.map((v) => ({ v })))};
    type Parts = [${cases.map((parts) => `[${parts}]`)}];
    export default [${cases.map((parts, index) => `(x: unknown) => seal.is<${parts.map((_, at) => `Parts[${index}][${at}]`).join(" & ")}>(x)`)}];`);
  const checker = program.getTypeChecker();
  const { statements } = program.getSourceFile(program.getRootFileNames()[0]);
  const [values, parts] = statements
    .slice(-3, -1)
    .map((alias) => checker.getTypeArguments(checker.getTypeAtLocation(alias)));
  cases.forEach((written, index) => {
    const expected = values.map((value) =>
      checker.getTypeArguments(parts[index]).every((part) => checker.isTypeAssignableTo(value, part)),
    );
    const isRefused = errors.some(({ at }) => at.includes(`Parts[${index}]`));
    // A type that is refused at compile time must have no value.
    const verdicts = VALUES.map((v) => !isRefused && load().default[index]({ v }));
    expect(
      VALUES.filter((_, at) => verdicts[at]),
      written.join(" & "),
    ).toEqual(VALUES.filter((_, at) => expected[at]));
  });
});
