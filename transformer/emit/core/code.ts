import * as runtime from "../../../runtime-min/helpers.js";

/** JavaScript text. Only this file makes any, and it quotes every value that is not `Code` already. */
export class Code {
  readonly #text: string;
  /** The name of the helper that it is, or the pieces within it that use helpers. */
  readonly uses: string | readonly Code[];

  constructor(text: string, uses: Code["uses"] = []) {
    this.#text = text;
    this.uses = typeof uses === "string" ? uses : uses.filter((part) => part.uses.length > 0);
  }

  toString(): string {
    return this.#text;
  }
}

/** A list of `Code` stands for statements, one a line. A function or an object of the runtime stands for its name. */
type Part = Code | readonly Code[] | string | number | boolean | null | object;

const HELPERS = new Map<unknown, Code>(
  Object.entries(runtime).flatMap(([name, value]) => (Object(value) === value ? [[value, new Code(name, name)]] : [])),
);

/** The helpers that some code uses. */
export const helpersIn = (root: Code): string[] => {
  const pieces = new Set([root]);
  for (const { uses } of pieces) if (typeof uses !== "string") for (const piece of uses) pieces.add(piece);
  return [...pieces].flatMap(({ uses }) => (typeof uses === "string" ? uses : []));
};

/** The helper that the runtime exports under a name. */
export const helperNamed = (name: string): Code => codeOf(Reflect.get(runtime, name));

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** No code at all. */
export const NOTHING = new Code("");

// `<` is escaped so that the code can stand in a script element, and the rest so that any encoding carries it.
const quote = (text: string): string =>
  JSON.stringify(text).replace(/[<\u007f-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

const codeOf = (part: Part): Code => {
  if (part instanceof Code) return part;
  if (Array.isArray(part)) return new Code(part.join("\n"), part);
  if (Object(part) !== part)
    return new Code(typeof part === "string" ? quote(part) : Object.is(part, -0) ? "-0" : `${part}`);
  const helper = HELPERS.get(part);
  if (!helper) throw new Error(`typeseal: ${part} is not exported from the helpers`);
  return helper;
};

/** The template that all code is written with. */
export const code = (texts: TemplateStringsArray, ...parts: Part[]): Code => {
  const pieces = parts.map(codeOf);
  return new Code(
    pieces.reduce((text, piece, index) => text + piece + texts[index + 1], texts[0] as string),
    pieces,
  );
};

/** A name, which must be a valid one. */
export const identifier = (name: string): Code => {
  if (!IDENTIFIER.test(name)) throw new Error(`typeseal: ${quote(name)} is no identifier`);
  return new Code(name);
};

/** Expressions with an operator or a comma between them. */
export const join = (parts: readonly Code[], separator: ", " | " && " | " || " | " + "): Code =>
  new Code(parts.join(separator), parts);

/** Whether there are no statements. */
export const isEmpty = (statements: Code): boolean => `${statements}`.trim() === "";

/** The member of an object. */
export const property = (object: Code, key: string): Code =>
  IDENTIFIER.test(key) ? code`${object}.${identifier(key)}` : code`${object}[${key}]`;

/** A plain `__proto__:` in a literal would set the prototype. */
const literalKey = (key: string): Code =>
  key === "__proto__" ? code`[${key}]` : IDENTIFIER.test(key) ? identifier(key) : code`${key}`;

/** An object literal. */
export const objectOf = (entries: readonly (readonly [string, Code])[]): Code =>
  entries.length === 0
    ? code`{}`
    : code`{ ${join(
        entries.map(([key, value]) => code`${literalKey(key)}: ${value}`),
        ", ",
      )} }`;

/** An array literal. */
export const arrayOf = (items: readonly Code[]): Code => code`[${join(items, ", ")}]`;

/** An expression that makes a fresh copy of plain data. Members that are undefined are left out, and `Code` stands as it is. */
export const literal = (value: unknown): Code => {
  if (value === undefined) return code`undefined`;
  if (value instanceof Code || HELPERS.has(value)) return codeOf(value as Part);
  if (typeof value === "bigint") return code`globalThis.BigInt(${`${value}`})`;
  if (value instanceof Date) return code`new globalThis.Date(${value.getTime()})`;
  if (value instanceof URL) return code`new globalThis.URL(${value.href})`;
  if (value instanceof Set || value instanceof Map || value instanceof Uint8Array)
    return code`new globalThis.${identifier(value.constructor.name)}(${literal([...value])})`;
  if (Array.isArray(value)) return arrayOf(value.map(literal));
  if (typeof value !== "object" || value === null) return code`${value as Part}`;
  return objectOf(
    Object.entries(value).flatMap(([key, member]) => (member === undefined ? [] : [[key, literal(member)] as const])),
  );
};

/** Indents statements by their braces. */
export const indented = (statements: Code, margin: number): string => {
  let level = margin;
  const lines = `${statements}`.split("\n").map((line) => line.trim());
  return lines
    .filter(Boolean)
    .map((line) => {
      if (line.startsWith("}")) level--;
      const text = "  ".repeat(level) + line;
      if (line.endsWith("{")) level++;
      return text;
    })
    .join("\n");
};
