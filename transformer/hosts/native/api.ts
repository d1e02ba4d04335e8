import type ts from "typescript";

// The part of TypeScript 7's API that typeseal uses. Its trees have the shape of TypeScript 6's, and so its types.

/** A node that is fetched on demand. */
export interface Handle {
  resolve(): ts.Declaration;
}

/** A symbol as the API gives it. */
export interface RemoteSymbol extends Pick<ts.Symbol, "name" | "escapedName" | "flags"> {
  readonly declarations: readonly Handle[];
  readonly valueDeclaration?: Handle;
}

/** A type as the API gives it. A method exists only for the kinds of type that have such a part. */
export interface RemoteType {
  readonly flags: number;
  readonly objectFlags: number;
  readonly value?: unknown;
  readonly texts?: readonly string[];
  readonly elementFlags?: readonly number[];
  readonly intrinsicName?: string;
  getSymbol(): RemoteSymbol | undefined;
  getAliasSymbol(): RemoteSymbol | undefined;
  getAliasTypeArguments(): readonly RemoteType[];
  getTypes(): readonly RemoteType[];
  getTarget(): RemoteType;
  getBaseType(): RemoteType;
  getTypeParameters(): readonly RemoteType[];
}

/** A signature as the API gives it. */
export interface RemoteSignature {
  readonly declaration?: Handle;
  getParameters(): readonly RemoteSymbol[];
  getTypeParameters(): readonly RemoteType[];
}

/** An index signature as the API gives it. */
export interface RemoteIndex {
  readonly keyType: RemoteType;
  readonly valueType: RemoteType;
  readonly declaration?: Handle;
}

/** A diagnostic as the API gives it. */
export interface RemoteDiagnostic {
  readonly fileName?: string;
  readonly pos: number;
  readonly end: number;
  readonly code: number;
  readonly category: number;
  readonly text: string;
  readonly messageChain?: readonly RemoteDiagnostic[];
  readonly relatedInformation?: readonly RemoteDiagnostic[];
}

/** What a program is made from. */
export interface Recipe {
  readonly rootFiles: readonly string[];
  readonly compilerOptions: ts.CompilerOptions;
  readonly options?: { readonly projectReferences?: readonly ts.ProjectReference[] };
}

/** What the compiler knows of a file besides its text. */
export interface FileFacts {
  readonly isDefaultLibrary: boolean;
  readonly isFromExternalLibrary: boolean;
  readonly packageJsonType: string;
  readonly impliedNodeFormat: ts.ModuleKind;
}

type DiagnosticKind = "Program" | "Syntactic" | "Global" | "Semantic" | "Declaration";

/** A program as the API gives it. */
export interface RemoteProgram
  extends Record<`get${DiagnosticKind}Diagnostics`, (fileName?: string) => readonly RemoteDiagnostic[]> {
  readonly id: string;
  getProject(): { readonly checker: Record<string, (...given: unknown[]) => unknown> };
  getCurrentDirectory(): string;
  getSourceFileNames(): readonly string[];
  getSourceFile(fileName: string): ts.SourceFile | undefined;
  getSourceFileMetadata(fileName: string): FileFacts;
  emitToString(only: number): {
    readonly diagnostics: readonly RemoteDiagnostic[];
    readonly outputFiles: ReadonlyMap<string, { readonly text: string; readonly sourceFileName?: string }>;
  };
}

/** How a snapshot differs from the one before it. */
export interface Changes {
  readonly createPrograms?: readonly Recipe[];
  readonly ensurePrograms?: true;
  readonly fileSystem?: { readonly kind: "layer"; readonly files: Record<string, string> };
  readonly fileNotifications?: { readonly invalidateAll?: true; readonly changed?: readonly string[] };
}

/** The files and programs at one moment. */
export interface Snapshot {
  readonly operation: { readonly createdPrograms: readonly [RemoteProgram] };
  getProgram(id: string): RemoteProgram;
  update(changes: Changes): Snapshot;
  dispose(): void;
}

/** One running compiler. */
export interface Api {
  createSnapshot(changes: Changes): Snapshot;
  createSourceFile(fileName: string, text: string): { readonly sourceFile: ts.SourceFile; dispose(): void };
  parseConfigFile(file: string): Pick<ts.ParsedCommandLine, "options"> & { errors: readonly RemoteDiagnostic[] };
  transpileModule(source: string, options: ts.TranspileOptions): ts.TranspileOutput;
}
