import type ts from "typescript";
import type { Project } from "../project.js";
import { Refusal } from "../refusal.js";

/** The keys that TypeScript counts as numbers: those that a number prints as. */
export const NUMBER_KEY = "^(?:0|-?[1-9]\\d*|-?(?:0|[1-9]\\d*)\\.\\d*[1-9]|-?[1-9](?:\\.\\d*[1-9])?e[+-][1-9]\\d*)$";

const escapeText = (text: string): string =>
  text
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/[\n\r\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A finite number as `Number` reads it, without the character that ends the placeholder. */
const numberPattern = (stop: string): string => {
  const unless = (chars: string, pattern: string) => (stop.length === 1 && chars.includes(stop) ? "" : pattern);
  const signs = unless("+", "+") + unless("-", "-");
  const digits = unless(".", "(?:\\d+(?:\\.\\d*)?|\\.\\d+)") || "\\d+";
  const exponent = unless("eE", `(?:[eE](?:${unless("-", "-\\d+|")}${unless("+", "\\+?")}(?:[0-2]?\\d?\\d|30[0-7])))?`);
  const radixes = unless("xXoObBaAcCdDeEfF", "|0[xX][\\da-fA-F]+|0[oO][0-7]+|0[bB][01]+");
  return `(?:[${signs}]?${digits}${exponent}${radixes})`;
};

/** For each intrinsic type, a character that it would change, and whether it looks at the first alone. */
const CASINGS: Readonly<Record<string, readonly [changed: string, isFirstOnly: boolean]>> = {
  Lowercase: ["\\p{Changes_When_Lowercased}", false],
  Uppercase: ["\\p{Changes_When_Uppercased}", false],
  Uncapitalize: ["\\p{Changes_When_Lowercased}", true],
  Capitalize: ["\\p{Changes_When_Uppercased}", true],
};

/** The pattern for text of a type such as `Lowercase<string>`, in which `char` matches any one character. */
const casedText = ({ ts }: Project, type: ts.Type, char: string): string | undefined => {
  const inner = type.flags & ts.TypeFlags.StringMapping ? (type as ts.StringMappingType).type : undefined;
  const [changed, isFirstOnly] = (inner && inner.flags & ts.TypeFlags.String && CASINGS[type.symbol.name]) || [];
  return changed && (isFirstOnly ? `(?:(?!${changed})${char}+)?` : `(?:(?!${changed})${char})*`);
};

/**
 * TypeScript ends each placeholder but the last at the first place where the next text occurs, and
 * never tries another. Saying so in the pattern also keeps it linear.
 */
const placeholderPattern = (project: Project, type: ts.Type, stop: string, isLast: boolean): string => {
  const { ts, checker } = project;
  const base = type.isIntersection() ? (type.types.find((part) => !(part.flags & ts.TypeFlags.Object)) ?? type) : type;
  const isOneCharacter = !isLast && stop === "";
  const char =
    isLast || isOneCharacter
      ? "[\\s\\S]"
      : stop.length === 1
        ? `[^${escapeText(stop)}]`
        : `(?:(?!${escapeText(stop)})[\\s\\S])`;
  if (base.flags & (ts.TypeFlags.String | ts.TypeFlags.Any)) return isOneCharacter ? char : `${char}*`;
  const cased = !isOneCharacter && casedText(project, base, char);
  if (cased) return cased;
  if (base.flags & ts.TypeFlags.Number) return isOneCharacter ? "\\d" : numberPattern(isLast ? "" : stop);
  if (base.flags & ts.TypeFlags.BigInt) return isOneCharacter ? "\\d" : "-?(?:0|[1-9]\\d*)";
  throw new Refusal(`no pattern says ${checker.typeToString(type)}`, "Use string with a @pattern");
};

/** The pattern for a template literal type, or for a type such as `Lowercase<string>`. */
export const templatePattern = (project: Project, type: ts.Type): string => {
  const { texts = ["", ""], types = [type] } = type as Partial<ts.TemplateLiteralType>;
  const spans = types.map((placeholder, index) => {
    const stop = texts[index + 1] as string;
    return placeholderPattern(project, placeholder, stop, index === types.length - 1) + escapeText(stop);
  });
  return `^${escapeText(texts[0] as string)}${spans.join("")}$`;
};
