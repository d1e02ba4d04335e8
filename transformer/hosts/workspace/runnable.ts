import remapping from "@jridgewell/remapping";
import type typescript from "typescript";
import { SetUpError } from "../../options.js";
import { formatDiagnostics } from "../apply/diagnostics.js";
import { fromRemote } from "../native/diagnostics.js";
import { system, ts } from "./compiler.js";
import { isOwnSource, type Output } from "./transform.js";
import { configFor } from "./workspace.js";

// For the hosts that need JavaScript, and not TypeScript.

/** A change to the JavaScript that the compiler writes. */
export type Rewrite = typescript.TransformerFactory<typescript.SourceFile>;

/** JavaScript with its source map. */
export interface Compiled {
  readonly code: string;
  readonly map: { readonly version: number; readonly sources: string[]; readonly mappings: string };
}

const OWN_OPTIONS = {
  rewriteRelativeImportExtensions: false,
  sourceMap: true,
  inlineSources: true,
  inlineSourceMap: false,
  outDir: undefined,
  mapRoot: undefined,
  sourceRoot: undefined,
};

/** A file as JavaScript, with no type check. Its map leads to the user's own text, and generated code has no place in it. */
export const transpileOutput = (
  file: string,
  { code, map }: Pick<Output, "code"> & Partial<Output>,
  overrides: typescript.CompilerOptions,
  after: Rewrite[] = [],
): Compiled => {
  const { native, nativeOptions, options } = configFor(file);
  // The compiler takes the kind of module from these endings, whatever it is told.
  const fileName = file.replace(/\.[cm]ts$/, ".ts");
  // TypeScript 7 takes no transformers.
  const compiler = after.length === 0 ? native?.api : undefined;
  const compilerOptions = { ...(compiler ? nativeOptions : options), ...OWN_OPTIONS, ...overrides };
  const given = { fileName, compilerOptions, reportDiagnostics: true };
  const {
    outputText,
    sourceMapText = "",
    diagnostics = [],
  } = compiler?.transpileModule(code, given) ?? ts.transpileModule(code, { ...given, transformers: { after } });
  // The compiler writes its best guess at broken code, which must not run.
  const errors = (compiler ? fromRemote(diagnostics as never) : diagnostics).filter((error) => error.file);
  if (errors.length > 0) throw new SetUpError(`cannot compile ${file}.\n${formatDiagnostics(ts, errors).trimEnd()}`);
  const whole = remapping(map ? [sourceMapText, map.toString()] : [sourceMapText], () => null);
  return {
    code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""),
    map: { ...whole, mappings: whole.mappings as string, sources: [file] },
  };
};

/** The kinds of module that Node runs. */
export type Format = "module" | "commonjs";

/** The options for code that Node runs. */
export const optionsForNode = (file: string, format: Format): typescript.CompilerOptions => {
  const { jsx, target = ts.ScriptTarget.ES2022, useDefineForClassFields } = configFor(file).options;
  return {
    module: format === "module" ? ts.ModuleKind.ESNext : ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2022,
    // The project's own target decides what a class's fields mean.
    useDefineForClassFields: useDefineForClassFields ?? target >= ts.ScriptTarget.ES2022,
    ...(format === "commonjs" && { verbatimModuleSyntax: false }),
    ...(jsx === ts.JsxEmit.Preserve && { jsx: ts.JsxEmit.ReactJSX }),
  };
};

const AS_BUNDLER = { module: ts.ModuleKind.Preserve, moduleResolution: ts.ModuleResolutionKind.Bundler };

/** The TypeScript file that an import leads to, as the compiler resolves it: `./a.js`, `./a` and `paths`. */
export const importedSource = (specifier: string, importer: string): typescript.ResolvedModule | undefined => {
  const options = { ...configFor(importer).options, ...AS_BUNDLER };
  const { resolvedModule } = ts.resolveModuleName(specifier, importer, options, system);
  return resolvedModule && isOwnSource(resolvedModule.resolvedFileName) ? resolvedModule : undefined;
};

const isRequire = (node: typescript.Node): boolean => ts.isIdentifier(node) && node.text === "require";

/** Changes the specifiers of imports, of `require` and its `resolve`, and of the calls that `takesSpecifier` picks. */
export const rewritingSpecifiers =
  (rewrite: (specifier: string) => string | undefined, takesSpecifier = (_: typescript.Expression) => false): Rewrite =>
  (context) => {
    const loads = (callee: typescript.Expression) =>
      callee.kind === ts.SyntaxKind.ImportKeyword ||
      isRequire(callee) ||
      takesSpecifier(callee) ||
      (ts.isPropertyAccessExpression(callee) && isRequire(callee.expression));
    const visit = <Node extends typescript.Node>(node: Node): Node => {
      const specifier = ts.isCallExpression(node)
        ? loads(node.expression) && node.arguments[0]
        : (node as { moduleSpecifier?: typescript.Expression }).moduleSpecifier;
      const text = specifier && ts.isStringLiteralLike(specifier) && rewrite(specifier.text);
      return ts.visitEachChild(
        node,
        (child) => (text && child === specifier ? ts.factory.createStringLiteral(text) : visit(child)),
        context,
      );
    };
    return visit;
  };
