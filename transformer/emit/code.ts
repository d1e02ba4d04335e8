/** JavaScript text. Only this file makes any, and it quotes every value that is not `Code` already. */
export class Code {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  toString(): string {
    return this.#text;
  }
}

/** A list of `Code` stands for statements, one a line. */
type Part = Code | readonly Code[] | string | number | boolean | null;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

export const NOTHING = new Code("");

// `<` is escaped so that the code can stand in a script element, and the rest so that any encoding carries it.
const quote = (text: string): string =>
  JSON.stringify(text).replace(/[<\u007f-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

const textOf = (part: Part): string => {
  if (Array.isArray(part)) return part.join("\n");
  if (typeof part === "string") return quote(part);
  return Object.is(part, -0) ? "-0" : `${part}`;
};

export const code = (texts: TemplateStringsArray, ...parts: Part[]): Code =>
  new Code(parts.reduce<string>((text, part, index) => text + textOf(part) + texts[index + 1], texts[0] as string));

export const identifier = (name: string): Code => {
  if (!IDENTIFIER.test(name)) throw new Error(`typeseal: ${quote(name)} is no identifier`);
  return new Code(name);
};

export const join = (parts: readonly Code[], separator: ", " | " && " | " || " | " + "): Code =>
  new Code(parts.join(separator));

export const isEmpty = (statements: Code): boolean => `${statements}`.trim() === "";

export const property = (object: Code, key: string): Code =>
  IDENTIFIER.test(key) ? code`${object}.${identifier(key)}` : code`${object}[${key}]`;

/** A plain `__proto__:` in a literal would set the prototype. */
const literalKey = (key: string): Code =>
  key === "__proto__" ? code`[${key}]` : IDENTIFIER.test(key) ? identifier(key) : code`${key}`;

export const objectOf = (entries: readonly (readonly [string, Code])[]): Code =>
  entries.length === 0
    ? code`{}`
    : code`{ ${join(
        entries.map(([key, value]) => code`${literalKey(key)}: ${value}`),
        ", ",
      )} }`;

export const arrayOf = (items: readonly Code[]): Code => code`[${join(items, ", ")}]`;

/** An expression that makes a fresh copy of plain data. Members that are undefined are left out. */
export const literal = (value: unknown): Code => {
  if (value === undefined) return code`undefined`;

  if (value instanceof Date) return code`new globalThis.Date(${value.getTime()})`;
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
