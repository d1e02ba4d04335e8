import type MagicString from "magic-string";
import { CODES, type Plan, type Problem, problemAt, type Replacement, type TypeScript } from "../../plan.js";
import { declarationsOf, importOf, replaceCalls } from "../apply/to-text.js";
import { type Span, scriptsIn } from "./components.js";

const holds = ({ start, end }: Span, { node }: Replacement): boolean => start < node.end && node.end <= end;

/** A user's pattern or description must not end the script. In a string or a regex the backslash changes nothing. */
const withinScript = (code: string): string => code.replace(/<\/(?=script)/gi, "<\\/");

/** The calls in a component's markup, whose names and quotes only its own compiler knows. */
export const problemsInMarkup = (source: string, { replacements }: Plan): Problem[] => {
  const scripts = scriptsIn(source);
  const message = "A call in the markup cannot be transformed. Make it in the <script>, and use its result here.";
  return replacements
    .filter((replacement) => !scripts.some((script) => holds(script, replacement)))
    .map(({ node }) => problemAt(node, CODES.setUp, message));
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
