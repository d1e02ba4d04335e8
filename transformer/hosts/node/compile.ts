import { existsSync, readFileSync, writeSync } from "node:fs";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type typescript from "typescript";
import { SetUpError } from "../../options.js";
import { systemPathOf } from "../../read/paths.js";
import { ts } from "../workspace/compiler.js";
import {
  type Format,
  importedSource,
  optionsForNode,
  type Rewrite,
  rewritingSpecifiers,
  transpileOutput,
} from "../workspace/runnable.js";
import { isOwnSource, transformText } from "../workspace/transform.js";
import { commonJsNames, formatOf, isImportMeta } from "./formats.js";

/** Thrown, a fault in the user's files would be buried in a trace of Node's loader. */
export const reportingFaults = <Result>(work: () => Result): Result => {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SetUpError)) throw error;
    writeSync(2, `${error.message}\n`);
    return process.exit(1);
  }
};

const META = '({ url: require("node:url").pathToFileURL(__filename).href, filename: __filename, dirname: __dirname })';

/** What `import()` of a TypeScript file becomes. An ES module stays an import, as it may have top-level await. */
const laterImportOf = (file: string): string =>
  formatOf(file, readFileSync(file, "utf8"), false) === "module"
    ? `import(${JSON.stringify(pathToFileURL(file))})`
    : `Promise.resolve().then(() => require(${JSON.stringify(file)}))`;

/** In CommonJS, `import.meta` gets a stand-in, and `import()` of a CommonJS file gives what `require` would. */
const forCommonJs: Rewrite = (context) => {
  const visit = (node: typescript.Node): typescript.Node => {
    if (isImportMeta(node)) return ts.factory.createIdentifier(META);
    const [specifier] =
      ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword ? node.arguments : [];
    const file = specifier && ts.isStringLiteral(specifier) ? specifier.text : "";
    return isAbsolute(file) && isOwnSource(file) && existsSync(file)
      ? ts.factory.createIdentifier(laterImportOf(file))
      : ts.visitEachChild(node, visit, context);
  };
  return (file) => ts.visitEachChild(file, visit, context);
};

/** Node 20's `require` has no hook for resolving, so it is given the file itself. */
const resolvingRequires = (importer: string): Rewrite =>
  rewritingSpecifiers((specifier) => {
    const source = importedSource(specifier, importer);
    return source && systemPathOf(source.resolvedFileName);
  });

/** A file as Node runs it. */
export interface Runnable {
  readonly format: Format;
  readonly code: string;
}

/** Is told the files that some code was made from, before any error in it ends the process. */
export type Watcher = (files: readonly string[]) => void;

/** JavaScript for Node, with an inline source map. A compile error ends the process. */
export const compileForNode = (
  file: string,
  way: "entry" | "import" | "require" | "commonjs",
  watch: Watcher,
): Runnable =>
  reportingFaults(() => {
    const source = readFileSync(file, "utf8");
    const format = way === "commonjs" ? way : formatOf(file, source, way === "import");
    const { output = { code: source }, errors, dependencies } = transformText(file, source, { options: {} });
    watch([file, ...dependencies.filter((own) => !own.includes("/node_modules/")).map(systemPathOf)]);
    if (errors) throw new SetUpError(`cannot compile ${file}.\n${errors.trimEnd()}`);
    const options = optionsForNode(file, format);
    const { code, map } =
      format === "module"
        ? transpileOutput(file, output, options)
        : // Under this kind of module the compiler leaves `import()` as it is.
          transpileOutput(file, output, { ...options, module: ts.ModuleKind.Node16 }, [
            resolvingRequires(file),
            forCommonJs,
          ]);
    const whole = code.replace(/^(#!.*)?/, format === "module" ? commonJsNames(file, source) : "");
    const located = JSON.stringify({ ...map, sources: [pathToFileURL(file).href] });
    const inlined = Buffer.from(located).toString("base64");
    return { format, code: `${whole}\n//# sourceMappingURL=data:application/json;base64,${inlined}` };
  });
