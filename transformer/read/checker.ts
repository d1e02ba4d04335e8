import type ts from "typescript";
import type { TypeScript } from "../plan.js";

/** Every question that typeseal puts to TypeScript. No other file reaches the compiler's own checker. */
export type Checker = Pick<
  ts.TypeChecker,
  | "getAliasedSymbol"
  | "getAnyType"
  | "getApparentType"
  | "getAwaitedType"
  | "getBaseTypes"
  | "getConstantValue"
  | "getExportSpecifierLocalTargetSymbol"
  | "getExportsOfModule"
  | "getImmediateAliasedSymbol"
  | "getIndexInfosOfType"
  | "getNeverType"
  | "getNonNullableType"
  | "getPropertiesOfType"
  | "getPropertyOfType"
  | "getResolvedSignature"
  | "getReturnTypeOfSignature"
  | "getShorthandAssignmentValueSymbol"
  | "getSignaturesOfType"
  | "getStringLiteralType"
  | "getSymbolAtLocation"
  | "getTypeArguments"
  | "getTypeAtLocation"
  | "getTypeFromTypeNode"
  | "getTypeOfSymbol"
  | "getUndefinedType"
  | "isArrayLikeType"
  | "isArrayType"
  | "isTupleType"
  | "isTypeAssignableTo"
  | "resolveName"
  | "typeToString"
>;

/** The checker of a program. */
export const checkerOf = (program: ts.Program): Checker => program.getTypeChecker();

/** Whether a file that is in no program has no syntax error. Only an internal field says so. */
export const parsesCleanly = (file: ts.SourceFile): boolean =>
  (file as { parseDiagnostics?: readonly unknown[] }).parseDiagnostics?.length === 0;

/** A member's question mark, which TypeScript 7 keeps under another name. */
export const questionMarkOf = (ts: TypeScript, member: ts.Node): ts.Node | undefined => {
  const { postfixToken, questionToken = postfixToken } = member as { postfixToken?: ts.Node; questionToken?: ts.Node };
  return questionToken?.kind === ts.SyntaxKind.QuestionToken ? questionToken : undefined;
};

/** A checker over a changed copy of a program. */
export interface ChangedProgram {
  readonly checker: Checker;
  /** The copy of one of the program's files, or that file itself if it did not change. */
  readonly fileFor: (file: ts.SourceFile) => ts.SourceFile;
}

/** A program of TypeScript 7 makes its own changed copies. */
export interface SelfChanging {
  readonly change: (
    texts: ReadonlyMap<ts.SourceFile, string>,
    added: { fileName: string; text: string },
  ) => ChangedProgram;
}

// What a program records on each file, and its checker reads. These and `createTypeChecker` are internals of
// TypeScript 5.9 and 6. A second `ts.Program` would resolve each import again, and write to the files that it shares.
interface ProgramFile extends ts.SourceFile {
  readonly path?: string;
  readonly resolvedPath?: string;
  readonly originalFileName?: string;
  readonly packageJsonScope?: unknown;
  readonly externalModuleIndicator?: unknown;
  readonly imports?: readonly ts.Node[];
  readonly moduleAugmentations?: readonly ts.Node[];
  readonly redirectInfo?: { readonly redirectTarget: ts.SourceFile };
}

const moduleNames = (ts: TypeScript, { statements = [] }: { statements?: readonly ts.Statement[] }): ts.Node[] =>
  statements
    .filter(ts.isModuleDeclaration)
    .flatMap(({ name, body }) => [name, ...(body && ts.isModuleBlock(body) ? moduleNames(ts, body) : [])]);

const parseAs = (ts: TypeScript, original: Partial<ProgramFile> & { fileName: string }, text: string): ProgramFile => {
  const { fileName, path = fileName, resolvedPath, originalFileName, packageJsonScope, impliedNodeFormat } = original;
  const file = ts.createSourceFile(fileName, text, {
    languageVersion: ts.ScriptTarget.Latest,
    impliedNodeFormat,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
    setExternalModuleIndicator: (own) =>
      Object.assign(own, { externalModuleIndicator: original.externalModuleIndicator && true }),
  });
  const [before, after] = [moduleNames(ts, original), moduleNames(ts, file)];
  const moduleAugmentations = (original.moduleAugmentations ?? []).map(
    (name) => after[before.indexOf(name)] as ts.Node,
  );
  const imports = original.imports ?? [];
  return Object.assign(file, { path, resolvedPath, originalFileName, packageJsonScope, imports, moduleAugmentations });
};

/** A watching host keeps the files that did not change, so their copies need not be parsed again. */
const knownCopies = new WeakMap<ts.SourceFile, ts.SourceFile[]>();

const copyOf = (ts: TypeScript, file: ts.SourceFile, text: string): ts.SourceFile => {
  const known = knownCopies.get(file) ?? [];
  const copy = known.find((other) => other.text === text) ?? parseAs(ts, file, text);
  knownCopies.set(file, [copy, ...known.filter((other) => other !== copy).slice(0, 1)]);
  return copy;
};

/** `program` with new texts for some files, and one more file of global declarations. Imports must stay as they were. */
export const changeProgram = (
  ts: TypeScript,
  program: ts.Program,
  texts: ReadonlyMap<ts.SourceFile, string>,
  added: { readonly fileName: string; readonly text: string },
): ChangedProgram => {
  if ("change" in program) return (program as SelfChanging).change(texts, added);
  const copies = new Map([...texts].map(([file, text]) => [file, copyOf(ts, file, text)]));
  const fileFor = (file: ProgramFile): ts.SourceFile => copies.get(file.redirectInfo?.redirectTarget ?? file) ?? file;
  const files = [
    ...new Set(program.getSourceFiles().map(fileFor)),
    parseAs(ts, { fileName: added.fileName }, added.text),
  ];
  const host = {
    ...program,
    getSourceFiles: () => files,
    getSourceFile: (fileName: string) => {
      const file = program.getSourceFile(fileName);
      return file && fileFor(file);
    },
  };
  const { createTypeChecker } = ts as unknown as { createTypeChecker: (given: typeof host) => Checker };
  return { checker: createTypeChecker(host), fileFor };
};
