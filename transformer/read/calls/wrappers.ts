import type ts from "typescript";
import { isBuiltIn, isInstalled, isTypesealFile, type Project, perProject, typesealName } from "../project.js";
import { declarationsBehind, importedFile } from "../references.js";
import { type Side, signaturesOf } from "../type-parts.js";
import { type Place, rootPlace, writtenAs } from "../types/place.js";

/** A call, with `new` or without. */
export type Invocation = ts.CallExpression | ts.NewExpression;

/** A `Derived<T>` parameter that a call leaves out. */
export interface OmittedType {
  readonly index: number;
  readonly type: ts.Type;
  readonly place: Place;
  /** The enclosing function's own parameter for the same `T`, which is passed on. */
  readonly forwarded?: string;
}

/** Only a program that names `Derived` pays for a look at each of its calls. */
export const mayHaveWrappers = perProject((project, _: undefined) =>
  project.program.getSourceFiles().some((file) => {
    if (project.program.isSourceFileDefaultLibrary(file) || !file.text.includes("Derived")) return false;
    // The calls of `typeseal/llm` and `typeseal/testing` are wrappers too.
    return (!isInstalled(file) || file.text.includes("typeseal")) && !isTypesealFile(project, file);
  }),
);

/** The `T` of a type that is `Derived<T>` or undefined. */
const derivedArgument = (project: Project, declared: ts.Type, { checker }: Side = project): ts.Type | undefined => {
  const type = checker.getNonNullableType(declared);
  if (typesealName(project, type.getSymbol()) !== "Derived") return undefined;
  return checker.getTypeArguments(type as ts.TypeReference)[0];
};

const optionalParameter = ({ ts }: Project, symbol: ts.Symbol): ts.ParameterDeclaration | undefined => {
  const node = symbol.valueDeclaration;
  return node && ts.isParameter(node) && node.questionToken && node.type ? node : undefined;
};

const enclosingParameter = (project: Project, call: Invocation, wanted: ts.Type): string | undefined => {
  const { ts, checker } = project;
  for (let node: ts.Node | undefined = call; node; node = node.parent) {
    for (const parameter of ts.isFunctionLike(node) ? node.parameters : []) {
      if (!ts.isIdentifier(parameter.name) || derivedArgument(project, checker.getTypeAtLocation(parameter)) !== wanted)
        continue;
      const visible = checker.resolveName(parameter.name.text, call, ts.SymbolFlags.Value, false);
      if (visible?.valueDeclaration === parameter) return parameter.name.text;
    }
  }
  return undefined;
};

/** An inferred type argument may come from any statement around the call. */
export const statementsAround = ({ ts }: Project, call: Invocation): ts.Node[] => {
  const statements: ts.Node[] = [];
  for (let node: ts.Node = call; node.parent; node = node.parent) if (ts.isStatement(node)) statements.push(node);
  return statements;
};

const placeOfArgument = (
  project: Project,
  call: Invocation,
  index: number,
  parameter: ts.ParameterDeclaration,
): Place => {
  const place = rootPlace(
    project,
    [...(call.typeArguments ?? []), ...statementsAround(project, call)],
    (side, nodeFor) => {
      const own = side.checker.getResolvedSignature(nodeFor(call))?.parameters[index];
      return own && derivedArgument(project, side.checker.getTypeOfSymbol(own), side);
    },
  );
  // In the usual case the parameter is `Derived<T>`, and the call writes `T` out.
  const { checker } = project;
  const declared = derivedArgument(project, checker.getTypeAtLocation(parameter));
  const at = parameter.parent.typeParameters?.findIndex((node) => checker.getTypeAtLocation(node) === declared);
  return writtenAs(project, place, call.typeArguments?.[at ?? -1]);
};

/** The `Derived<T>` parameters that a call leaves out. */
export const omittedTypes = (project: Project, call: Invocation): OmittedType[] => {
  const { ts, checker } = project;
  const given = call.arguments ?? [];
  const omitted = (signature: ts.Signature | undefined) =>
    (signature?.parameters ?? []).flatMap((symbol, index) => {
      const parameter = index >= given.length ? optionalParameter(project, symbol) : undefined;
      const type = parameter && derivedArgument(project, checker.getTypeOfSymbol(symbol));
      return type ? [{ index, type, parameter }] : [];
    });

  const callee = checker.getNonNullableType(checker.getTypeAtLocation(call.expression));
  const signatures = signaturesOf(project, callee);
  if (given.some(ts.isSpreadElement) || !signatures.some((signature) => omitted(signature).length > 0)) return [];
  return omitted(checker.getResolvedSignature(call)).map(({ index, type, parameter }) => ({
    index,
    type,
    place: placeOfArgument(project, call, index, parameter),
    forwarded: type.isTypeParameter() ? enclosingParameter(project, call, type) : undefined,
  }));
};

/**
 * The declarations of the project's own functions that a file calls, as any of them may become a wrapper. To keep this
 * quick, a call with no type argument counts only if it begins with an imported name.
 */
export const calledDeclarations = (project: Project, file: ts.SourceFile): ts.Node[] => {
  const { ts, checker } = project;
  const isOwn = (node: ts.Node) => !isInstalled(node) && !isBuiltIn(project, node);
  const behind = (name: ts.Node) => declarationsBehind(project, checker.getSymbolAtLocation(name));
  const imported = new Set(
    file.statements
      .filter(ts.isImportDeclaration)
      .filter(({ moduleSpecifier }) => isOwn(importedFile(project, moduleSpecifier) ?? file))
      .flatMap(({ importClause }) => importClause?.getText().match(/[\p{ID_Continue}$]+/gu) ?? []),
  );
  const isImported = (node: ts.Expression): boolean =>
    ts.isPropertyAccessExpression(node)
      ? isImported(node.expression)
      : ts.isIdentifier(node) && imported.has(node.text);
  const found: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (
      (ts.isCallExpression(node) || ts.isNewExpression(node)) &&
      (node.typeArguments || isImported(node.expression))
    ) {
      const declarations = behind(node.expression);
      if (declarations.every((own) => isOwn(own) && !isTypesealFile(project, own.getSourceFile())))
        found.push(...declarations);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
};
