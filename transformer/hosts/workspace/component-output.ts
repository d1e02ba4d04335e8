import type MagicString from "magic-string";
import type typescript from "typescript";
import { CODES, type Plan, type Problem, problemAt, type Replacement, type TypeScript } from "../../plan.js";
import { declarationsOf, importOf, replaceCalls } from "../apply/to-text.js";
import { type Script, type Span, scriptsIn } from "./components.js";

const holds = ({ start, end }: Span, { node }: Replacement): boolean => start < node.end && node.end <= end;

/** A user's pattern or description must not end the script. In a string or a regex the backslash changes nothing. */
const withinScript = (code: string): string => code.replace(/<\/(?=script)/gi, "<\\/");

/** TypeScript is shown both scripts as one scope, in which a name that has two meanings would get the wrong one. */
const twiceDeclared = (ts: TypeScript, file: typescript.SourceFile, scripts: readonly Script[]): Problem[] => {
  const namesIn = (node: typescript.Node): typescript.Node[] => {
    if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(namesIn);
    const { name } = node as typescript.NamedDeclaration;
    // A value matters only to `typeof` and to tags.
    const isUsed =
      !ts.isVariableDeclaration(node) ||
      new RegExp(`(typeof|@\\w+|\\{@link) ${name?.getText().replace(/\W/g, ".")}\\b`).test(file.text);
    return name && isUsed ? [name] : [];
  };
  const names = file.statements.flatMap(namesIn);
  const scriptOf = (name: typescript.Node) => scripts.find(({ start, end }) => start < name.end && name.end <= end);
  const isTwice = (name: typescript.Node, index: number) =>
    scripts.some(({ parameters }) => parameters.includes(name.getText())) ||
    names.slice(0, index).some((other) => other.getText() === name.getText() && scriptOf(other) !== scriptOf(name));
  return names
    .filter(isTwice)
    .map((name) => problemAt(name, CODES.setUp, `${name.getText()} has two meanings in this component. Rename one.`));
};

/** What keeps a component from being transformed. The names and quotes of its markup only its own compiler knows. */
export const problemsInComponent = (ts: TypeScript, source: string, { replacements }: Plan): Problem[] => {
  const scripts = scriptsIn(source);
  const message = "A call in the markup cannot be transformed. Make it in the <script>, and use its result here.";
  const inMarkup = replacements.filter((replacement) => !scripts.some((script) => holds(script, replacement)));
  const file = (replacements[0] as Replacement).node.getSourceFile();
  return [...inMarkup.map(({ node }) => problemAt(node, CODES.setUp, message)), ...twiceDeclared(ts, file, scripts)];
};

/** Applies a plan to a component. The user's imports all stay, as the markup may use them. */
export const applyToComponent = (ts: TypeScript, source: string, plan: Plan): MagicString => {
  const replacements = plan.replacements.map((own) => ({ ...own, text: withinScript(own.text) }));
  const text = replaceCalls(ts, source, { ...plan, replacements });
  const scripts = scriptsIn(source).filter((script) => replacements.some((own) => holds(script, own)));
  const imports = [...plan.modules, ...plan.links.filter(({ from }) => from !== undefined)].map(importOf).join("");
  // Both compilers lift imports to the module, but each script has a scope of its own.
  for (const [index, { end }] of scripts.entries())
    text.prependRight(end, withinScript(`${index === 0 ? `\n${imports}` : ""}${declarationsOf(plan)}`));
  return text;
};
