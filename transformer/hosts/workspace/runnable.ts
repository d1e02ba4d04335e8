import type typescript from "typescript";
import { SetUpError } from "../../options.js";
import { system, ts } from "./compiler.js";
import { isOwnSource, transformText } from "./transform.js";
import { configFor } from "./workspace.js";

// For the hosts that need JavaScript, and not TypeScript.

/** TypeScript as JavaScript, with no type check. */
export const transpile = (
  file: string,
  source: string,
  overrides: typescript.CompilerOptions,
  transformers?: typescript.CustomTransformers,
): typescript.TranspileOutput => {
  const unset = {
    rewriteRelativeImportExtensions: false,
    sourceMap: false,
    inlineSourceMap: false,
    outDir: undefined,
    sourceRoot: undefined,
  };
  const { native, nativeOptions, options } = configFor(file);
  // TypeScript 7 takes no transformers.
  if (native && !transformers)
    return native.api.transpileModule(source, {
      fileName: file,
      compilerOptions: { ...nativeOptions, ...unset, ...overrides },
    });
  return ts.transpileModule(source, {
    fileName: file,
    transformers,
    compilerOptions: { ...options, ...unset, ...overrides },
  });
};

const AS_BUNDLER = { module: ts.ModuleKind.Preserve, moduleResolution: ts.ModuleResolutionKind.Bundler };

/** The TypeScript file that an import leads to, as the compiler resolves it: `./a.js`, `./a` and `paths`. */
export const importedSource = (specifier: string, importer: string): string | undefined => {
  const resolved = ts.resolveModuleName(
    specifier,
    importer,
    { ...configFor(importer).options, ...AS_BUNDLER },
    system,
  ).resolvedModule;
  return resolved && isOwnSource(resolved.resolvedFileName) ? resolved.resolvedFileName : undefined;
};

/** `require` has no hook for resolving, so it is given the file itself. */
const resolvingRequires =
  (importer: string): typescript.TransformerFactory<typescript.SourceFile> =>
  (context) => {
    const visit = <Node extends typescript.Node>(node: Node): Node => {
      const [specifier] =
        ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === "require"
          ? node.arguments
          : [];
      const source = specifier && ts.isStringLiteral(specifier) && importedSource(specifier.text, importer);
      return ts.visitEachChild(
        node,
        (child) => (source && child === specifier ? ts.factory.createStringLiteral(source) : visit(child)),
        context,
      );
    };
    return visit;
  };

/** JavaScript for Node, with an inline source map. Throws the file's compile errors. */
export const toRunnable = (file: string, source: string, format: "module" | "commonjs"): string => {
  const { output, errors } = transformText(file, source, {});
  if (errors) throw new SetUpError(`cannot compile ${file}.\n${errors.trimEnd()}`);
  const options = {
    module: format === "module" ? ts.ModuleKind.ESNext : ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2022,
    inlineSourceMap: true,
    verbatimModuleSyntax: false,
    ...(configFor(file).options.jsx === ts.JsxEmit.Preserve && { jsx: ts.JsxEmit.ReactJSX }),
  };
  return transpile(
    file,
    output?.code ?? source,
    options,
    format === "commonjs" ? { after: [resolvingRequires(file)] } : undefined,
  ).outputText;
};
