import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

// Generated code gets its helpers from the runtime's own source, so that each is written once.

const RUNTIME = "runtime-min";
const OUTPUT = "transformer/emit/core/helper-sources.generated.ts";
/** What users import, and generated code never needs. */
const NOT_HELPERS = /^(public|locales|builders.(conversions|formats|kinds|rules)|errors.localize|\w+.table)\b/;

const HEADER = `/** A top-level declaration of the runtime, as JavaScript. */
export interface HelperSource {
  readonly text: string;
  /** The other declarations that it names. */
  readonly uses: readonly string[];
  readonly globals: readonly string[];
  /** Declaring it runs nothing, so it can stand before what it uses. */
  readonly isFunction: boolean;
}`;

type Names = Record<"uses" | "globals", Set<string>>;

/** The top-level names and the globals that a node refers to. */
const namesUsedBy = (
  node: ts.Node,
  checker: ts.TypeChecker,
  names: Names = { uses: new Set(), globals: new Set() },
): Names => {
  if (ts.isIdentifier(node)) {
    const symbol = ts.isShorthandPropertyAssignment(node.parent)
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node);
    const declaration = symbol?.declarations?.[0];
    const holder = declaration && ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
    if (holder && (ts.isImportSpecifier(holder) || ts.isSourceFile(holder.parent))) names.uses.add(node.text);
    const { name, propertyName } = node.parent as ts.BindingElement;
    const isReference = ts.isShorthandPropertyAssignment(node.parent) || (name !== node && propertyName !== node);
    if (!declaration && isReference) names.globals.add(node.text);
  }
  ts.forEachChild(node, (child) => void namesUsedBy(child, checker, names));
  return names;
};

const declarationsOf = (fileName: string): [string, object][] => {
  const compilerOptions = { target: ts.ScriptTarget.ES2020, module: ts.ModuleKind.ESNext, removeComments: true };
  const { outputText } = ts.transpileModule(readFileSync(fileName, "utf8"), { compilerOptions });
  const file = ts.createSourceFile("helper.ts", outputText, ts.ScriptTarget.Latest, true);
  const host = { ...ts.createCompilerHost({}), getSourceFile: () => file };
  const checker = ts.createProgram([file.fileName], { noLib: true, noResolve: true, types: [] }, host).getTypeChecker();
  return file.statements.flatMap((statement): [string, object][] => {
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) return [];
    const declaration = ts.isVariableStatement(statement)
      ? statement.declarationList.declarations[0]
      : (statement as ts.DeclarationStatement);
    const name = declaration?.name?.getText() ?? "";
    const initializer = (declaration as ts.VariableDeclaration).initializer;
    const text = statement
      .getText()
      .replace(/^export /, "")
      .replace(/^(?: {4})+/gm, (margin) => margin.slice(margin.length / 2));
    const { uses, globals } = namesUsedBy(statement, checker);
    uses.delete(name);
    return [
      [name, { text, uses: [...uses], globals: [...globals], isFunction: ts.isFunctionLike(initializer ?? statement) }],
    ];
  });
};

export const extractHelpers = (): void => {
  const files = readdirSync(RUNTIME, { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".ts") && !NOT_HELPERS.test(file),
  );
  const helpers = files.sort().flatMap((file) => declarationsOf(path.join(RUNTIME, file)));
  const repeated = helpers.filter(([name], index) => helpers.findIndex(([other]) => other === name) < index);
  if (repeated.length > 0)
    throw new Error(`Helpers share one scope, but these names stand twice: ${repeated.map(([name]) => name)}`);
  const entries = helpers.map((helper) => `  ${JSON.stringify(helper)},\n`).join("");
  writeFileSync(
    OUTPUT,
    `${HEADER}\n\nexport const HELPER_SOURCES: ReadonlyMap<string, HelperSource> = new Map<string, HelperSource>([\n${entries}]);\n`,
  );
};
