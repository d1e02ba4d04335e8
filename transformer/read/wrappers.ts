import type ts from "typescript";
import { isInstalled, isTypesealFile, type Project, perProject, typesealName } from "./project.js";
import { branchesOf } from "./trace/branches.js";
import { bindParameters, evaluate } from "./trace/evaluate.js";
import { inherited } from "./trace/members.js";
import { EMPTY_SCOPE, type Origin, objectOrigin, opaque, type Scope } from "./trace/origin.js";

export type Invocation = ts.CallExpression | ts.NewExpression;

/** A `Derived<T>` parameter that a call leaves out. */
export interface OmittedType {
  readonly index: number;
  readonly type: ts.Type;
  readonly origin: () => Origin;
  /** The enclosing function's own parameter for the same `T`, which is passed on. */
  readonly forwarded?: string;
}

/** Only a program that names `Derived` pays for a look at each of its calls. */
export const mayHaveWrappers = perProject((project, _: undefined) =>
  project.program.getSourceFiles().some((file) => {
    if (project.program.isSourceFileDefaultLibrary(file) || !file.text.includes("Derived")) return false;
    return (!isInstalled(file) || file.text.includes("typeseal")) && !isTypesealFile(project, file);
  }),
);

/** The `T` of a type that is `Derived<T>` or undefined. */
const derivedArgument = (project: Project, declared: ts.Type): ts.Type | undefined => {
  const type = project.checker.getNonNullableType(declared);
  if (typesealName(project, type.getSymbol()) !== "Derived") return undefined;
  return project.checker.getTypeArguments(type as ts.TypeReference)[0];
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

/** What the type parameters of `base` stand for in an instance of it, or of a class that extends it. */
const scopeOfBase = (project: Project, instance: Origin, base: ts.Node): Scope | undefined => {
  if (instance.form !== "object") return undefined;
  if (instance.symbol.declarations?.includes(base as ts.Declaration)) return instance.scope;
  return inherited(project, instance)
    .map((parent) => scopeOfBase(project, parent, base))
    .find(Boolean);
};

const writtenOrigin = (project: Project, call: Invocation, parameter: ts.ParameterDeclaration): Origin => {
  const { ts, checker } = project;
  const owner = parameter.parent;
  const lost = statementsAround(project, call);
  const outer = { bindings: new Map(), lost };
  const given = (call.typeArguments ?? []).map((node) => evaluate(project, node, EMPTY_SCOPE));
  const bound = (parameters: readonly ts.TypeParameterDeclaration[] = []) =>
    given.length > 0 ? bindParameters(project, parameters, given, outer) : outer;
  let scope = bound(owner.typeParameters);
  if (ts.isConstructorDeclaration(owner)) {
    const made = checker.getTypeAtLocation(call).getSymbol();
    const parameters = made?.declarations?.find(ts.isClassLike)?.typeParameters;
    scope = (made && scopeOfBase(project, objectOrigin(project, made, bound(parameters)), owner.parent)) ?? outer;
  }
  const terminals = branchesOf(project, evaluate(project, parameter.type as ts.TypeNode, scope)).flatMap(
    (branch) => branch.terminals,
  );
  const derived = terminals.find((terminal) => terminal.form === "object");
  return derived?.scope.bindings.values().next().value ?? opaque(project, lost);
};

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
  const signatures = [...callee.getCallSignatures(), ...callee.getConstructSignatures()];
  if (given.some(ts.isSpreadElement) || !signatures.some((signature) => omitted(signature).length > 0)) return [];
  return omitted(checker.getResolvedSignature(call)).map(({ index, type, parameter }) => ({
    index,
    type,
    origin: () => writtenOrigin(project, call, parameter),
    forwarded: type.isTypeParameter() ? enclosingParameter(project, call, type) : undefined,
  }));
};
