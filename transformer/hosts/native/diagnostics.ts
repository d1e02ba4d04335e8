import type typescript from "typescript";
import { system } from "../workspace/compiler.js";
import type { RemoteDiagnostic } from "./api.js";

const chainOf = ({ text, category, code, messageChain }: RemoteDiagnostic): typescript.DiagnosticMessageChain => ({
  messageText: text,
  category,
  code,
  next: messageChain?.map(chainOf),
});

/** TypeScript 7's diagnostics in the older shape, so that they are sorted and printed along with typeseal's. */
export const fromRemote = (diagnostics: readonly RemoteDiagnostic[]): typescript.Diagnostic[] => {
  const files = new Map<string, Partial<typescript.SourceFile>>();
  const fileOf = (fileName: string) => {
    if (!files.has(fileName))
      files.set(fileName, Object.assign({ fileName, text: system.readFile(fileName) ?? "" }, { path: fileName }));
    return files.get(fileName) as typescript.SourceFile;
  };
  const convert = (diagnostic: RemoteDiagnostic): typescript.Diagnostic => {
    const { fileName, pos, end, category, code, relatedInformation } = diagnostic;
    return {
      file: fileName ? fileOf(fileName) : undefined,
      start: pos,
      length: end - pos,
      category,
      code,
      messageText: chainOf(diagnostic),
      relatedInformation: relatedInformation?.map(convert),
    };
  };
  return diagnostics.map(convert);
};
