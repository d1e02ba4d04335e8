import { execFileSync } from "node:child_process";
import { PLUGINS, tspc, writeProject } from "../prepare.js";
import { table } from "../report.js";

/** For each kind of container: its type, and an expression for a value of `size` parts. */
const CONTAINERS: Record<string, [type: string, value: string, size: number]> = {
  list: ["{ id: number; name: string }[]", 'many((id) => ({ id, name: "n" + id }))', 300],
  "list with a rest": ["[string, ...number[]]", '["a", ...many((id) => id)]', 1000],
  record: ["Record<string, number>", 'Object.fromEntries(many((id) => ["k" + id, id]))', 3000],
  "tagged union": [
    '({ k: "a"; a: number } | { k: "b"; b: number })[]',
    'many((id) => (id % 2 ? { k: "a", a: id } : { k: "b", b: id }))',
    300,
  ],
  "unique strings": ["Unique<string>", 'many((id) => "item-" + id)', 300],
  "unique objects": ["Unique<{ tags: number[] }>", "many((id) => ({ tags: [id] }))", 300],
  "wide tree": ["Tree", "{ kids: many(() => ({ kids: [{ kids: [] }] })) }", 300],
  "deep tree": ["Tree", "many(() => 0).reduce((inner: any) => ({ kids: [inner] }), { kids: [] })", 140],
  "deep untagged union": ["Untagged", 'many(() => 0).reduce((k: any) => ({ k, a: "", b: 1 }), {})', 140],
};

const SOURCE = `import { derive, validate, validateJson } from "typeseal";
  declare const gc: () => void, process: any;
  /** @uniqueItems */ type Unique<Item> = Item[];
  interface Tree { kids: Tree[] }
  type Untagged = { k?: Untagged; a?: string } | { k?: Untagged; b?: number };
  let size = 0;
  const many = <Item>(make: (index: number) => Item) => Array.from({ length: size }, (_, index) => make(index));
  const cases = [${Object.values(CONTAINERS).map(([type, value, size]) => `{ type: derive<${type}>({ maxDepth: 10000 }), read: (bytes: Uint8Array) => validateJson<${type}>(bytes, { maxDepth: 10000 }), make: (): unknown => (${value}), size: ${size} }`)}];

  const { type, read, make, size: small } = cases[process.argv[2]];
  const options = process.argv[3] === "interpreted" ? {} : undefined;
  const isBytes = process.argv[3] === "bytes";
  const prepared = (text: string) => (isBytes ? new TextEncoder().encode(text) : JSON.parse(text));
  const inputs = [1, 10].map((factor) => { size = small * factor; return prepared(JSON.stringify(make())); });
  const cost = (input: any, calls: number) => {
    gc();
    const [bytes, start] = [process.memoryUsage().heapUsed, performance.now()];
    for (let call = 0; call < calls; call++) if (!(isBytes ? read(input) : validate(type, input, options)).ok) throw new Error("refused");
    const time = performance.now() - start;
    return [time / calls, (process.memoryUsage().heapUsed - bytes) / calls];
  };
  const rounds = Array.from({ length: 41 }, () => [cost(inputs[0], 100), cost(inputs[1], 10)]);
  const ratio = (part: number) => rounds.map(([one, ten]) => ten[part] / one[part]).sort((a, b) => a - b)[20].toFixed(1);
  console.log(ratio(0) + "x, " + ratio(1) + "x");`;

export const growth = (): string => {
  const root = writeProject("growth", PLUGINS.typeseal, { main: SOURCE });
  tspc(root);
  // With room for all that a round allocates, the heap's growth is the memory that the calls took.
  const flags = ["--expose-gc", "--min-semi-space-size=256", "--max-semi-space-size=256"];
  const ratios = (index: number, way: string) =>
    execFileSync(process.execPath, [...flags, `${root}/dist/main.js`, `${index}`, way], { encoding: "utf8" }).trim();
  return table(
    ["10x the input: time, memory (target 12x)", "From size", "Compiled", "Interpreted", "From bytes"],
    Object.entries(CONTAINERS).map(([name, [, , size]], index) => [
      name,
      `${size}`,
      ratios(index, "compiled"),
      ratios(index, "interpreted"),
      ratios(index, "bytes"),
    ]),
  );
};
