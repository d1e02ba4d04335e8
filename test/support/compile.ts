import { createRequire } from "node:module";
import path from "node:path";
import ts from "typescript";
import * as helpers from "../../runtime-min/helpers.js";
import * as runtime from "../../runtime-min/index.js";
import { attach } from "../../transformer/hosts/apply/attach.js";
import { expectSameNatively, native } from "./native.js";

// The files exist only in memory, under a folder of this package, so that "typeseal" resolves to its build.
const ROOT = path.resolve(import.meta.dirname, "../virtual");
const parsed = new Map();
const requireReal = createRequire(import.meta.url);

const BASE = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.CommonJS,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es2022.d.ts"],
  types: [],
  skipLibCheck: true,
  configFilePath: `${ROOT}/tsconfig.json`,
};

const underRoot = (sources) => Object.entries(sources).map(([name, text]) => [`${ROOT}/${name}`, text]);

export const createProgram = (sources, compilerOptions = {}) => {
  const files = new Map(underRoot(sources));
  const options = { ...BASE, ...compilerOptions };
  const disk = ts.createCompilerHost(options);
  const readFile = (name) => files.get(name) ?? disk.readFile(name);
  const host = {
    ...disk,
    readFile,
    fileExists: (name) => files.has(name) || disk.fileExists(name),
    directoryExists: (name) =>
      [...files.keys()].some((file) => file.startsWith(`${name}/`)) || ts.sys.directoryExists(name),
    realpath: (name) => name,
    getSourceFile: (name, version) => {
      if (files.has(name)) return ts.createSourceFile(name, files.get(name), version);
      if (!parsed.has(name)) parsed.set(name, disk.getSourceFile(name, version));
      return parsed.get(name);
    },
  };
  const roots = [...files.keys()].filter((name) => /\.tsx?$/.test(name) && !name.includes("/virtual/node_modules/"));
  return ts.createProgram(roots, options, host);
};

const load = (outputs, name, loaded) => {
  if (loaded.has(name)) return loaded.get(name);
  const exports = {};
  loaded.set(name, exports);
  const require = (id) => {
    if (id.startsWith("."))
      return load(outputs, `${path.posix.join(path.posix.dirname(name), id).replace(/\.js$/, "")}.js`, loaded);
    return { typeseal: runtime, "typeseal/helpers": helpers }[id] ?? requireReal(id);
  };
  const module = { exports };
  new Function("exports", "require", "module", outputs[name])(exports, require, module);
  loaded.set(name, module.exports);
  return module.exports;
};

/** Runs sources through the real transformer. A string is the file main.ts. */
export const compile = (sources, { plugin = {}, compilerOptions = {} } = {}) => {
  const files = typeof sources === "string" ? { "main.ts": sources } : sources;
  const program = attach(ts, createProgram(files, compilerOptions), plugin);
  if (native) {
    // TypeScript 7 drops a byte order mark as it reads a file, and these files are never read.
    const read = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(/^\uFEFF/, "")]));
    expectSameNatively(createProgram(read, compilerOptions), Object.fromEntries(underRoot(read)), plugin);
  }
  const own = program.getRootFileNames().map((name) => program.getSourceFile(name));
  const diagnostics = own.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  const outputs = {};
  program.emit(undefined, (name, text) => {
    outputs[path.relative(ROOT, name)] = text;
  });
  return {
    program,
    outputs,
    errors: diagnostics.map(({ messageText, file, start, length }) => ({
      message: ts.flattenDiagnosticMessageText(messageText, "\n"),
      file: path.relative(ROOT, file.fileName),
      at: file.text.slice(start, start + length),
    })),
    load: (name = "main.js") => load(outputs, name, new Map()),
  };
};

/** The exports of a program that must compile. */
export const run = (sources, settings) => {
  const { errors, load } = compile(sources, settings);
  if (errors.length > 0) throw new Error(errors.map(({ at, message }) => `${at}: ${message}`).join("\n"));
  return load();
};

/** Every operation on one type, as source text. */
export const operationsOn = (type, options = "") => `{
  validate: (x: unknown) => seal.validate<${type}>(x, { ${options} }),
  reject: (x: unknown) => seal.validate<${type}>(x, { unknownKeys: "reject", ${options} }),
  is: (x: unknown) => seal.is<${type}>(x, { ${options.replace('"prune"', '"pass"')} }),
  validateJson: (x: string | Uint8Array) => seal.validateJson<${type}>(x, { ${options} }),
  stringify: (x: any) => seal.stringify<${type}>(x, { ${options} }),
  schema: seal.toJsonSchema<${type}>({ ${options} }),
  type: seal.derive<${type}>({ ${options} }),
}`;

export const IMPORT =
  'import * as seal from "typeseal"; import type { Choice, Default, Derived, Prob, Scale } from "typeseal";\n';

/** The operations on the `T` that `source` declares. A source that declares none is the type itself. */
export const subject = (source, { options, files, ...settings } = {}) => {
  const declared = /\b(type|interface|enum|class) T\b/.test(source) ? source : `type T = ${source}`;
  return run({ ...files, "main.ts": `${IMPORT}${declared};\nexport default ${operationsOn("T", options)};` }, settings)
    .default;
};
