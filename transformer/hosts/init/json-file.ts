import { readFileSync } from "node:fs";
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { SetUpError } from "../../options.js";

/** A JSON file that is edited in memory. Its comments, indentation and line ends are kept. */
export interface JsonFile {
  readonly path: string;
  readonly original: string;
  text: string;
}

/** Reads a JSON file, which may have comments. */
export const readJsonFile = (path: string): JsonFile => {
  const original = readFileSync(path, "utf8");
  const file = { path, original, text: original };
  contentsOf(file);
  return file;
};

const withoutBom = (text: string): string => text.replace(/^\uFEFF/, "");

/** The value in a JSON file. Throws for one that is broken. */
export const contentsOf = <Contents>({ path, text }: JsonFile): Contents => {
  const errors: ParseError[] = [];
  const contents = parse(withoutBom(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return contents ?? {};
  throw new SetUpError(
    `${path} is broken: ${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split("\n").length}.`,
  );
};

/** Sets a value. A last step of -1 adds to an array. */
export const setIn = (file: JsonFile, path: JSONPath, value: unknown): void => {
  const text = withoutBom(file.text);
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
  file.text =
    file.text.slice(0, -text.length || undefined) + applyEdits(text, modify(text, path, value, { formattingOptions }));
};
