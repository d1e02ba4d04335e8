import MagicString from "magic-string";
import type { Link, Plan, Replacement, TypeScript } from "../../plan.js";
import { indexAfterDirectives, indexAfterImports } from "./directives.js";

/** Every line stays where it was. */
const overwrite = (text: MagicString, start: number, end: number, replacement: string): void => {
  text.update(start, end, replacement + "\n".repeat(text.original.slice(start, end).split("\n").length - 1));
};

const applyReplacement = (ts: TypeScript, text: MagicString, replacement: Replacement): void => {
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
      overwrite(text, replacement.argument.end, end, ")");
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

/** Makes a plan's replacements in the text that it was made for. */
export const replaceCalls = (ts: TypeScript, source: string, { replacements }: Plan): MagicString => {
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
    if (!isDropped) applyReplacement(ts, text, replacement);
  }
  return text;
};

/** The import of a module as a namespace, which adds no line. */
export const importOf = ({ name, from }: Link): string => `;import * as ${name} from ${JSON.stringify(from)}; `;

/** A plan's hoisted declarations. */
export const declarationsOf = ({ links, prelude }: Plan): string => {
  const getters = links.flatMap(({ name, local }) => (local ? `function ${name}() { return ${local}; }` : []));
  return `\n${[...getters, prelude].join("\n")}\n`;
};

/** Applies a plan to the TypeScript text that it was made for. */
export const applyToText = (ts: TypeScript, source: string, plan: Plan): MagicString => {
  const text = replaceCalls(ts, source, plan);
  for (const [declaration, needed] of plan.imports)
    if (needed.size === 0) overwrite(text, declaration.getStart(), declaration.end, ";");
  const statements = plan.replacements[0]?.node.getSourceFile().statements ?? [];
  const addImport = (index: number, link: Link) => text.appendLeft(statements[index]?.getStart() ?? 0, importOf(link));
  for (const link of plan.modules) addImport(indexAfterDirectives(ts, statements), link);
  for (const link of plan.links) if (link.from !== undefined) addImport(indexAfterImports(ts, statements), link);
  return text.append(`${declarationsOf(plan)}export {};\n`);
};
