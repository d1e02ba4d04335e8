import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const ROOT = path.resolve(import.meta.dirname, "..");

const SHARED = ["runtime", "contracts"];
const MAY_IMPORT = {
  runtime: [],
  integrations: ["runtime", "fastify", "fast-check", "pure-rand/generator/mersenne"],
  contracts: ["runtime", "typescript"],
  read: [...SHARED, "typescript", "node:path"],
  analyze: SHARED,
  emit: [...SHARED, "node:crypto"],
  compile: [...SHARED, "read", "analyze", "emit", "typescript"],
};

const layerOf = (file) => {
  const [top, next] = path.relative(ROOT, file).split(path.sep);
  if (top === "runtime-min") return "runtime";
  if (top === "integrations") return top;
  return next.startsWith("compile.") ? "compile" : next.includes(".") ? "contracts" : next;
};

const sources = ["runtime-min", "integrations", "transformer"]
  .flatMap((folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true }).map((file) => path.join(ROOT, folder, file)),
  )
  .filter((file) => /\.c?ts$/.test(file) && !file.includes(".generated."))
  .map((file) => ({ file, text: readFileSync(file, "utf8") }));

test("imports run one way", () => {
  const crossings = sources.flatMap(({ file, text }) =>
    ts.preProcessFile(text).importedFiles.map(({ fileName }) => ({
      file,
      from: layerOf(file),
      to: fileName.startsWith(".") ? layerOf(path.resolve(file, "..", fileName)) : fileName,
    })),
  );
  expect(crossings.some(({ from, to }) => from === "hosts" && to === "compile")).toBe(true);
  expect(
    crossings.filter(
      ({ from, to }) =>
        from !== to && !(from === "hosts" ? !["emit", "analyze"].includes(to) : MAY_IMPORT[from].includes(to)),
    ),
  ).toEqual([]);
});

const importsOf = new Map(
  sources.map(({ file, text }) => [
    file,
    ts
      .preProcessFile(text)
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }) => path.resolve(file, "..", fileName.replace(/js$/, "ts"))),
  ]),
);

test("no file leads back to itself, not even for a type", () => {
  const leadsBack = (file) => {
    const reached = new Set(importsOf.get(file));
    for (const next of reached) for (const further of importsOf.get(next) ?? []) reached.add(further);
    return reached.has(file);
  };
  expect([...importsOf.values()].flat().filter((file) => importsOf.has(file)).length).toBeGreaterThan(500);
  expect([...importsOf.keys()].filter(leadsBack)).toEqual([]);
});

test("the runtime, the emitter and the hosts keep their files in folders", () => {
  for (const folder of ["runtime-min", "transformer/emit", "transformer/hosts"]) {
    expect(sources.filter(({ file }) => path.dirname(file) === path.join(ROOT, folder)).length).toBeLessThanOrEqual(6);
  }
});

test("every export of the source has a doc comment", () => {
  const undocumented = sources.flatMap(({ file, text }) =>
    [
      ...text.matchAll(
        /(?<!\*\/\n(?:\/\/ biome-ignore.*\n)?)^export (?:async )?(?:const|function\*?|class|interface|type) (\w+)/gm,
      ),
    ]
      // The overloads of a function have the comments, and its implementation none.
      .filter(([start]) => text.split(start).length === 2 || !start.includes("function"))
      .map(([, name]) => `${path.relative(ROOT, file)} ${name}`),
  );
  expect(undocumented).toEqual([]);
});

test("the project's own TypeScript is never loaded: only its types are imported", () => {
  expect(sources.filter(({ text }) => /import (?!type)[^;]*"typescript"/.test(text)).map(({ file }) => file)).toEqual(
    [],
  );
});

test("every public export has a doc comment", () => {
  const entry = path.join(ROOT, "dist/esm/runtime-min/index.d.ts");
  const program = ts.createProgram([entry], { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const resolved = exported.map((symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
  );
  expect(resolved.length).toBeGreaterThan(40);
  expect(
    resolved.filter((symbol) => symbol.getDocumentationComment(checker).length === 0).map(({ name }) => name),
  ).toEqual([]);
});

test("only one module makes a checker", () => {
  const makers = sources.filter(({ text }) => /\b(get|create)TypeChecker\(/.test(text));
  expect(makers.map(({ file }) => path.relative(ROOT, file))).toEqual([path.join("transformer", "read", "checker.ts")]);
});
