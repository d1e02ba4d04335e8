import MagicString from "magic-string";
import type { PluginOptions } from "../options.js";
import type { Plan, Replacement } from "../plan.js";
import { ts } from "./compiler.js";
import { formatDiagnostics, printWarnings, toDiagnostic } from "./diagnostics.js";
import { planFile } from "./workspace.js";

export const SOURCE_FILE = /\.[cm]?tsx?$/;

export const isOwnSource = (file: string): boolean =>
  SOURCE_FILE.test(file) && !/\.d\.[cm]?ts$|[\\/]node_modules[\\/]|^\0/.test(file);

/** Every line stays where it was. */
const overwrite = (text: MagicString, start: number, end: number, replacement: string): void => {
  text.update(start, end, replacement + "\n".repeat(text.original.slice(start, end).split("\n").length - 1));
};

const applyReplacement = (text: MagicString, replacement: Replacement): void => {
  const { node } = replacement;
  const [start, end] = [node.getStart(), node.end];
  switch (replacement.form) {
    case "expression": {
      // Where semicolons are left out, a parenthesis would continue the statement before.
      const opensStatement = ts.findAncestor(node, ts.isExpressionStatement)?.getStart() === start;
      const lines = "\n".repeat(node.getText().split("\n").length - 1);
      const body = replacement.text.replace(/\)?$/, (close) => (close ? lines + close : ""));
      text.update(start, end, opensStatement && body.startsWith("(") ? `0, ${body}` : body);
      break;
    }
    case "call":
      overwrite(text, start, replacement.argument.getStart(), `${replacement.text}(`);
      overwrite(
        text,
        replacement.argument.end,
        end - 1 > replacement.argument.end ? end - 1 : end,
        end - 1 > replacement.argument.end ? "" : ")",
      );
      break;
    case "wrap":
      text.prependRight(start, `${replacement.text}(`).appendLeft(end, ")");
      break;
    case "append": {
      const given = replacement.node.arguments;
      const comma = given?.length && !given.hasTrailingComma ? ", " : "";
      if (given) text.prependRight(end - 1, comma + replacement.text);
      else text.appendLeft(end, `(${replacement.text})`);
    }
  }
};

const applyPlan = (source: string, { replacements, imports, prelude, helpersName }: Plan): MagicString => {
  const text = new MagicString(source);
  for (const replacement of [...replacements].reverse()) {
    const { node } = replacement;
    const isDropped = replacements.some(
      (outer) =>
        outer !== replacement &&
        outer.form === "expression" &&
        outer.node.pos <= node.pos &&
        node.end <= outer.node.end,
    );
    if (!isDropped) applyReplacement(text, replacement);
  }
  for (const [declaration, needed] of imports)
    if (needed.size === 0) overwrite(text, declaration.getStart(), declaration.end, ";");
  if (helpersName) {
    const first = replacements[0]?.node
      .getSourceFile()
      .statements.find(
        (statement) => !ts.isExpressionStatement(statement) || !ts.isStringLiteral(statement.expression),
      );
    text.appendLeft(first?.getStart() ?? 0, `import * as ${helpersName} from "typeseal/helpers"; `);
  }
  return text.append(`\n${prelude}\nexport {};\n`);
};

export interface Transformed {
  /** The changed TypeScript, unless the file has no call. */
  readonly text?: MagicString;
  readonly dependencies: readonly string[];
  /** The compile errors, with their code frames. */
  readonly errors?: string;
}

export const transformText = (file: string, given: string, options: PluginOptions): Transformed => {
  // Each way to typeseal or to a wrapper begins with an import.
  if (!given.includes("import")) return { dependencies: [] };
  const source = given.replace(/^\uFEFF/, "");
  const { plan, dependencies } = planFile(file, source, options);
  if (!plan || plan.replacements.length === 0) return { dependencies };
  printWarnings(plan.warnings);
  const errors = formatDiagnostics(
    ts,
    plan.diagnostics.map((problem) => toDiagnostic(ts, problem)),
  );
  return { text: applyPlan(source, plan), dependencies, errors: errors || undefined };
};
