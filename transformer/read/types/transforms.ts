import type ts from "typescript";
import type { Definition, Model } from "../../../runtime-min/model/node.js";
import { refineRule } from "../../../runtime-min/rules/refine.js";
import { type NamedFunction, parameterTypeOf, resultTypeOf, signaturesAt } from "../functions/named-function.js";
import { referenceTo } from "../functions/references.js";
import type { Project } from "../project.js";
import { constituentsOf, isStructure, itemTypesOf, partsOf, signaturesOf, withoutUndefined } from "../type-parts.js";
import { complainerAt } from "./complain.js";
import { complainOfParameter, declaredTypesOf, functionTagsOf, readFunction, signatureFor } from "./function-tags.js";
import { annotate, nodeOf, optional, unionNode } from "./nodes.js";
import { rootPlace, writtenAs } from "./place.js";
import { platformCodecOf } from "./platform.js";
import { scopeOf } from "./policy.js";
import type { Reader } from "./reader.js";
import { inPlaceOf } from "./unions.js";

// `@transform` and `@serialize`.

/** Whether a declaration's values are made by a function of the user's. */
export const isTransformed = (project: Project, declaration: ts.Node): boolean =>
  functionTagsOf(project, declaration, "transform").length > 0;

/** A parameter that is of the very alias that the tag stands on means that alias without the tag. */
const withoutLoop = (input: Model, own: Definition | undefined, bare: Model): Model => {
  if (input.members) return inPlaceOf(input, unionNode(input.members.map((member) => withoutLoop(member, own, bare))));
  return input.kind === "lazy" && input.definition === own ? annotate(bare, { flags: input.flags }) : input;
};

const readInput = (reader: Reader, declaration: ts.Node, named: NamedFunction, bare: Model): Model => {
  const { project, frames, openTransforms } = reader;
  const { ts } = project;
  const [signature] = named.signatures as [ts.Signature];
  const parameter = parameterTypeOf(project, signature);
  if (!parameter || parameter.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown))
    return nodeOf({ kind: "json", scope: "any" });
  const node = signature.parameters[0]?.valueDeclaration as ts.ParameterDeclaration | undefined;
  const place = rootPlace(project, node ? [node, named.declaration] : [named.declaration], (side, nodeFor) => {
    const own = signaturesAt(side, nodeFor(named.declaration), named.members)[
      signaturesAt(project, named.declaration, named.members).indexOf(signature)
    ];
    return own && parameterTypeOf(side, own);
  });
  openTransforms.push({ declaration, frames: frames.length });
  try {
    const input = reader.ofInputs().read(writtenAs(project, place, node), ` (the parameter of ${named.name})`);
    const own = withoutLoop(input, frames.findLast(({ symbol }) => symbol === declaration)?.definition, bare);
    return node?.initializer ? optional(own) : own;
  } finally {
    openTransforms.pop();
  }
};

/** What is wrong with a transform, for a result that must be of one of `types`. */
const transformProblem = (
  project: Project,
  { name, signatures }: NamedFunction,
  types: readonly ts.Type[],
): string | undefined => {
  const { ts, checker } = project;
  const [signature, ...others] = signatures as [ts.Signature];
  if (others.length > 0)
    return `${name} has several signatures, so its input is not certain. Wrap it in a function that has one`;
  const result = resultTypeOf(project, signature);
  const results = constituentsOf(project, result);
  const fits = (own: ts.Type) => types.some((type) => checker.isTypeAssignableTo(own, type));
  // The result is checked, so a wider one will do. An instance may not be.
  const isSound = types.some((type) => isInstanceType(project, type))
    ? withoutUndefined(project, results).every((own) => fits(own) || own.flags & ts.TypeFlags.Null)
    : results.some(fits) || types.some((type) => checker.isTypeAssignableTo(type, result));
  const declared = types.map((type) => checker.typeToString(type)).join(" | ");
  return isSound ? undefined : `${name} returns ${checker.typeToString(result)}, where ${declared} is declared`;
};

/** A type with the transform and the serializer that a declaration's comment names. `types` are those of its values. */
export const applyTransform = (
  reader: Reader,
  declaration: ts.Node,
  output: Model,
  types?: readonly ts.Type[],
): Model => {
  const { project } = reader;
  const [transform, serialize] = ["transform", "serialize"].map(
    (name) => functionTagsOf(project, declaration, name)[0],
  );
  // The parameter of a member's transform may be of that member's own type.
  const isOpen = reader.openTransforms.some(
    (open) => open.declaration === declaration && open.frames === reader.frames.length,
  );
  if (!(transform || serialize) || isOpen) return output;
  const complain = complainerAt(reader, declaration);
  const own = withoutUndefined(project, types ?? declaredTypesOf(project, declaration));
  const [decoder, encoder] = [transform, serialize].map((tag) => tag && readFunction(reader, declaration, tag));
  const problem = decoder && transformProblem(project, decoder, own);
  if (transform && problem) complain(transform, `@transform ${problem}.`);
  if (serialize && encoder) {
    if (!signatureFor(project, encoder, own)) complainOfParameter(reader, declaration, serialize, encoder, own);
    if (encoder.reference.isAsync) complain(serialize, `@serialize ${encoder.name} is async, but stringify is not.`);
  }
  const input = decoder && !problem ? readInput(reader, declaration, decoder, output) : output;
  const { flags, description } = output;
  return nodeOf(
    { kind: "transform", input, output, decode: decoder?.reference, encode: encoder?.reference },
    { flags, description },
  );
};

/** Whether a type's values are more than data, so that a transform's result of that type is taken as it is. */
export const isInstanceType = (project: Project, type: ts.Type): boolean => {
  const { ts, checker } = project;
  if (!isStructure(project, type) || itemTypesOf(project, type) || platformCodecOf(project, type)) return false;
  return (
    partsOf(type).some((part) => (part.getSymbol()?.flags ?? 0) & ts.SymbolFlags.Class) ||
    signaturesOf(project, type).length > 0 ||
    checker.getPropertiesOfType(type).some(({ flags }) => flags & ts.SymbolFlags.Method)
  );
};

/** An instance, which is taken as it is. Where generated code can reach its class, it must be of that class. */
export const instanceNode = (reader: Reader, type: ts.Type): Model => {
  const { project } = reader;
  const symbol = type.getSymbol();
  const scope = scopeOf(project, type);
  const isOwnClass = scope === "object" && symbol && symbol.flags & project.ts.SymbolFlags.Class;
  const found = isOwnClass ? referenceTo(project, reader.file, symbol) : "";
  const steps =
    typeof found === "string" ? [] : [{ rule: refineRule.name, call: { ...found, isClass: true, isAsync: false } }];
  return nodeOf({ kind: "json", scope }, { steps });
};
