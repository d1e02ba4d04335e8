import path from "node:path";
import type typescript from "typescript";
import { system, ts } from "../workspace/compiler.js";
import type { Format } from "../workspace/runnable.js";

/** The kind of module that a file's ending or its package states. */
const statedFormat = (file: string): string | undefined => {
  if (/\.[cm]ts$/.test(file)) return file.endsWith(".mts") ? "module" : "commonjs";
  const manifest = ts.findConfigFile(path.dirname(file), system.fileExists, "package.json");
  return manifest && ts.readConfigFile(manifest, system.readFile).config?.type;
};

const awaitsAtTop = (node: typescript.Node): boolean =>
  ts.isAwaitExpression(node) ||
  node.kind === ts.SyntaxKind.AwaitKeyword ||
  (!ts.isFunctionLike(node) && !!ts.forEachChild(node, awaitsAtTop));

const contains = (node: typescript.Node, test: (node: typescript.Node) => boolean): boolean =>
  test(node) || !!ts.forEachChild(node, (child) => contains(child, test));

/** Whether a node is `import.meta`. */
export const isImportMeta = (node: typescript.Node): boolean =>
  ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword;

const isOfCommonJs = (node: typescript.Node): boolean =>
  (ts.isExportAssignment(node) && !!node.isExportEquals) ||
  ts.isExternalModuleReference(node) ||
  (ts.isPropertyAccessExpression(node) &&
    ts.isIdentifier(node.expression) &&
    ["module", "exports"].includes(node.expression.text));

const STAND_INS = {
  __dirname: "import.meta.dirname",
  __filename: "import.meta.filename",
  require: 'process.getBuiltinModule("module").createRequire(import.meta.url)',
};

/** Declares the names of CommonJS that a file uses, where it runs as an ES module only because nothing states otherwise. */
export const commonJsNames = (file: string, source: string): string =>
  Object.entries(statedFormat(file) ? {} : STAND_INS)
    .filter(
      ([name]) =>
        source.includes(name) && !new RegExp(`^(export )?(const|let|var|function) ${name}\\b`, "m").test(source),
    )
    .map(([name, value]) => `const ${name} = ${value}; `)
    .join("");

/** A file must run as one kind of module, or it would run twice. */
const chosen = new Map<string, Format>();

/**
 * The kind of module to run a file as. Where nothing states it, that is CommonJS, as for the compiler, unless the
 * file can only be an ES module, or an ES module imports it and it can be one.
 */
export const formatOf = (file: string, source: string, isImported: boolean): Format => {
  const stated = statedFormat(file);
  const known = stated === "module" || stated === "commonjs" ? stated : chosen.get(file);
  if (known) return known;
  const tree = ts.createSourceFile(file, source, {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  });
  const isModule = awaitsAtTop(tree) || contains(tree, isImportMeta) || (isImported && !contains(tree, isOfCommonJs));
  chosen.set(file, isModule ? "module" : "commonjs");
  return chosen.get(file) as Format;
};
