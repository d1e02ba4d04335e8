import type ts from "typescript";
import { isInstalled, isTypesealFile, type Project, perProject, typesealName } from "./project.js";
import { branchesOf } from "./trace/branches.js";
import { bindParameters, evaluate } from "./trace/evaluate.js";
import { EMPTY_SCOPE, type Origin, opaque } from "./trace/origin.js";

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

const writtenOrigin = (project: Project, call: Invocation, parameter: ts.ParameterDeclaration): Origin => {
  const { ts } = project;
  const owner = parameter.parent;
  const parameters = (ts.isConstructorDeclaration(owner) ? owner.parent : owner).typeParameters ?? [];
  const given = (call.typeArguments ?? []).map((node) => evaluate(project, node, EMPTY_SCOPE));
  // An inferred argument comes from the statement around the call, or from its function's return type.
  const returned = ts.findAncestor(call, ts.isFunctionLike)?.type;
  const lost = [ts.findAncestor(call, ts.isStatement) ?? call, ...(returned ? [returned] : [])];
  const outer = { bindings: new Map(), lost };
  const scope = given.length > 0 ? bindParameters(project, parameters, given, outer) : outer;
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
