import { stripVTControlCharacters } from "node:util";
import type ts from "typescript";
import type { Problem, TypeScript } from "../../plan.js";

/** TypeScript prints its own prefix before a code, so the message repeats it under ours. */
export const toDiagnostic = (
  ts: TypeScript,
  { code, message, file, start, length }: Problem,
  category = ts.DiagnosticCategory.Error,
): ts.Diagnostic => ({
  category,
  code,
  source: "typeseal",
  messageText: `NOLA${code}: ${message}`,
  file,
  start,
  length,
});

/** Diagnostics as tsc prints them, with code frames. */
export const formatDiagnostics = (ts: TypeScript, diagnostics: readonly ts.Diagnostic[], inColour = false): string => {
  const host = {
    getCanonicalFileName: (name: string) => name,
    getCurrentDirectory: ts.sys.getCurrentDirectory,
    getNewLine: () => "\n",
  };
  const text = ts
    .formatDiagnosticsWithColorAndContext(diagnostics, host)
    .replace(/TS(\d+): (\S*?)NOLA\1: /g, "NOLA$1: $2");
  return inColour ? text : stripVTControlCharacters(text);
};

const printed = new Set<string>();

/** A warning is printed once a process. It is no diagnostic, as any diagnostic fails tsc. */
export const printWarnings = (warnings: readonly Problem[]): void => {
  for (const { file, start, code, message } of warnings) {
    const { line, character } = file.getLineAndCharacterOfPosition(start);
    const text = `${file.fileName}:${line + 1}:${character + 1} - warning NOLA${code}: ${message} The tag is skipped.`;
    if (!printed.has(text)) console.warn(text);
    printed.add(text);
  }
};
