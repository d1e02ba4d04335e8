import type ts from "typescript";
import type { FunctionReference } from "../../../runtime-min/model/node.js";
import { isBuiltIn, isPlatform, type Project, unaliased } from "../project.js";
import { declarationsBehind } from "../references.js";
import { FUNCTION_TAGS, firstLine, type Tag } from "../tags/tag-table.js";
import { constituentsOf, itemTypesOf, type Side } from "../type-parts.js";
import { referenceTo, symbolNamed } from "./references.js";

/** A function that a tag names. */
export interface NamedFunction {
  readonly name: string;
  readonly reference: FunctionReference;
  readonly signatures: readonly ts.Signature[];
  /** The declaration of its first name, and the members that lead from there to the function. */
  readonly declaration: ts.Node;
  readonly members: readonly string[];
  /** What generated code must be made again for, if it changes. */
  readonly sources: readonly ts.Node[];
}

const NAME = /^(?:\{@link(?:code|plain)?\s+([^\s|}]+)[^}]*\}|([\p{ID_Continue}$.]+))$/u;

/** The ways to call the function that some members lead to from a declaration, on either side. */
export const signaturesAt = (side: Side, declaration: ts.Node, members: readonly string[]): readonly ts.Signature[] => {
  const { ts, checker } = side;
  const symbol = checker.getSymbolAtLocation((declaration as ts.NamedDeclaration).name ?? declaration);
  const start = symbol
    ? checker.getTypeOfSymbol(symbol)
    : checker.getTypeAtLocation(ts.isExportAssignment(declaration) ? declaration.expression : declaration);
  const type = members.reduce<ts.Type | undefined>((holder, name) => {
    const member = holder && checker.getPropertyOfType(holder, name);
    return member && checker.getTypeOfSymbol(member);
  }, start);
  return type ? checker.getSignaturesOfType(type, ts.SignatureKind.Call) : [];
};

/** The type of a signature's first argument. Nothing if it takes none. */
export const parameterTypeOf = (side: Side, { parameters: [first] }: ts.Signature): ts.Type | undefined => {
  const type = first && side.checker.getTypeOfSymbol(first);
  const isRest = (first?.valueDeclaration as ts.ParameterDeclaration | undefined)?.dotDotDotToken;
  return type && isRest ? itemTypesOf(side, type)?.[0] : type;
};

/** What a signature gives, once any promise has settled. */
export const resultTypeOf = ({ checker }: Project, signature: ts.Signature): ts.Type => {
  const type = checker.getReturnTypeOfSignature(signature);
  return checker.getAwaitedType(type) ?? type;
};

const isAsyncSignature = (project: Project, signature: ts.Signature): boolean | undefined => {
  const { ts, checker } = project;
  const type = checker.getReturnTypeOfSignature(signature);
  if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown))
    return signature.declaration && isBuiltIn(project, signature.declaration) ? false : undefined;
  return constituentsOf(project, type).some((member) => checker.getPropertyOfType(member, "then"));
};

const takesOneArgument = ({ ts }: Project, { parameters }: ts.Signature): boolean =>
  parameters
    .slice(1)
    .every(
      ({ valueDeclaration: node }) =>
        !node || !ts.isParameter(node) || node.questionToken || node.initializer || node.dotDotDotToken,
    );

/** The function that a tag of a declaration names, or what is wrong with the tag. */
export const functionOfTag = (
  project: Project,
  caller: ts.SourceFile,
  at: ts.Node,
  tag: Tag,
): NamedFunction | string => {
  const [, linked, bare] = NAME.exec(firstLine(tag.text)) ?? [];
  const name = linked ?? bare;
  if (!name) return `needs the name of one function${tag.text && `, but has "${firstLine(tag.text)}"`}`;
  const [first = "", ...members] = name.split(".");
  const symbol = symbolNamed(project, first, at);
  const declaration = symbol && unaliased(project, symbol).valueDeclaration;
  if (!symbol || !declaration) return `names ${first}, which is not in scope here. Declare or import it`;
  const all = signaturesAt(project, declaration, members);
  const signatures = all.filter((signature) => takesOneArgument(project, signature));
  if (signatures.length === 0)
    return `names ${name}, which ${all.length > 0 ? "needs more than the one argument that it is given" : "is not a function"}`;
  const found = referenceTo(project, caller, symbol);
  if (typeof found === "string") return `cannot reach its function: ${found}`;
  const verdicts = signatures.map((signature) => isAsyncSignature(project, signature));
  const isAsync = verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
  const sources = [...declarationsBehind(project, symbol), ...signatures.flatMap((own) => own.declaration ?? [])];
  return {
    name,
    reference: { ...found, path: [...found.path, ...members], isAsync },
    signatures,
    declaration,
    members,
    sources: sources.filter((node) => !isPlatform(project, node)),
  };
};

/** The first names of the functions that the tags in a source text may name. */
export const functionNamesIn = (text: string): Set<string> => {
  const tag = new RegExp(`@(?:${FUNCTION_TAGS.join("|")})\\s+(?:\\{@link\\w*\\s+)?([\\p{ID_Continue}$]+)`, "gu");
  return new Set([...text.matchAll(tag)].map(([, name]) => name as string));
};
