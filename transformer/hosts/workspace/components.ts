import { componentNamedBy } from "../../read/paths.js";
import { system, ts } from "./compiler.js";

// TypeScript sees `App.vue` as `App.vue.ts`: the same text, with all but its scripts blanked. So each position means
// the same in both, and the compiler's own search for `./App.vue` finds it.

/** The endings of component files. */
export const COMPONENT_ENDINGS = ["vue", "svelte"];

/** Whether a file is a Vue or Svelte component. */
export const isComponent = (file: string): boolean => COMPONENT_ENDINGS.some((ending) => file.endsWith(`.${ending}`));

/** A stretch of a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The contents of one `<script>`. */
export interface Script extends Span {
  readonly language: string | undefined;
  /** The names of its type parameters. */
  readonly parameters: readonly string[];
}

/** A block begins a line or follows a tag. Elsewhere, the same text is in a string or an attribute. */
const BLOCKS =
  /(?=<)(?<=(?:^|>)[ \t\uFEFF]*)(?:<!--[\s\S]*?-->|<(script|style|docs)((?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?)(?<!\/)>([\s\S]*?)<\/\1\s*>)/gm;

/** The scripts of a component that hold its own code. */
export const scriptsIn = (text: string): Script[] =>
  [...text.matchAll(BLOCKS)].flatMap(({ 1: tag, 2: attributes = "", 3: code = "", index }) => {
    const start = index + `<${tag}${attributes}>`.length;
    const language = /\slang\s*=\s*["']?(\w+)/.exec(attributes)?.[1]?.replace("typescript", "ts");
    const isCode = !/\ssrc\s*=|\stype\s*=\s*["']?(?!module|text\/(java|type)script)\w/.test(attributes);
    const parameters =
      /\sgenerics?\s*=\s*(["'])(.*?)\1/s.exec(attributes)?.[2]?.match(/(?<=(^|,)\s*(const )?)[A-Z]\w*/g) ?? [];
    return tag === "script" && isCode ? { start, end: start + code.length, language, parameters } : [];
  });

/** Whether a component's scripts are in TypeScript. */
export const isTyped = (text: string): boolean => scriptsIn(text).some(({ language }) => language?.startsWith("ts"));

const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");

const LONGEST_CALL = 2000;

/** The length of the call with type arguments that a text begins with, or 0. */
const lengthOfCall = (text: string): number => {
  const [first] = ts.createSourceFile("call.ts", text, ts.ScriptTarget.Latest).statements;
  for (let node = first?.forEachChild((child) => child); node?.pos === 0; node = node.forEachChild((child) => child)) {
    if (ts.isCallExpression(node) && node.typeArguments && text[node.end - 1] === ")") return node.end;
  }
  return 0;
};

/** The calls with type arguments in the markup. They stay in sight, so that any of typeseal's can be reported. */
const callsInMarkup = (text: string): Span[] => {
  const markup = text.replace(BLOCKS, blank).replace(/<!--[\s\S]*?-->/g, blank);
  const calls: Span[] = [];
  for (const { index: start } of markup.matchAll(/(?<=[{(["'=!&|?:,]\s{0,40}|\{[#:@][\w ]{1,12} )[\w$.]+<(?!\/)/g)) {
    const length = start > (calls.at(-1)?.end ?? 0) && lengthOfCall(markup.slice(start, start + LONGEST_CALL));
    if (length) calls.push({ start, end: start + length });
  }
  return calls;
};

/** What TypeScript sees of a component. */
export const scriptTextOf = (text: string): string => {
  let seen = "";
  for (const { start, end } of [...scriptsIn(text), ...callsInMarkup(text)].sort((a, b) => a.start - b.start))
    seen += blank(text.slice(seen.length, start)).replace(/ /, ";") + text.slice(start, end);
  return `${seen}${blank(text.slice(seen.length))}\nexport {};`;
};

/** The name that TypeScript knows a component by. Svelte lets a real `Counter.svelte.ts` stand beside `Counter.svelte`. */
export const scriptNameOf = (component: string, text: string): string => {
  if (scriptsIn(text).some(({ language }) => language === "tsx")) return `${component}.tsx`;
  return `${component}${system.fileExists(`${component}.ts`) ? ".mts" : ".ts"}`;
};

/** The file on the disk that one of the compiler's files comes from. */
export const realFileOf = (fileName: string): string => {
  const component = componentNamedBy(fileName);
  return component && !system.fileExists(fileName) ? component : fileName;
};

/** Reads a file, or the script of a component. */
export const readScript = (fileName: string): string | undefined => {
  const file = realFileOf(fileName);
  const text = system.readFile(file);
  if (file === fileName || text === undefined) return text;
  return scriptNameOf(file, text) === fileName ? scriptTextOf(text) : undefined;
};
