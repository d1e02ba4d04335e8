import type ts from "typescript";
import { targetOf } from "../../../runtime-min/model/graph.js";
import type { Model, Step } from "../../../runtime-min/model/node.js";
import { refineMembersRule, refineRule } from "../../../runtime-min/rules/refine.js";
import { parameterTypeOf, resultTypeOf } from "../functions/named-function.js";
import type { Project } from "../project.js";
import type { Tag } from "../tags/tag-table.js";
import { constituentsOf, isOptional, isStructure, isSymbolKey, itemTypesOf, withoutUndefined } from "../type-parts.js";
import { complainerAt } from "./complain.js";
import { mapPresent } from "./constrain.js";
import { isIncomplete, postpone } from "./definitions.js";
import { complainOfParameter, declaredTypesOf, functionTagsOf, readFunction, signatureFor } from "./function-tags.js";
import { withSteps } from "./nodes.js";
import type { Reader } from "./reader.js";
import { inPlaceOf, presentMembers, withOutput } from "./unions.js";

// `@refine`. On an object it is given the members that its parameter names, and holds wherever they go together.

const withoutNull = ({ ts }: Project, types: readonly ts.Type[]): ts.Type[] =>
  types.filter(({ flags }) => !(flags & (ts.TypeFlags.VoidLike | ts.TypeFlags.Null)));

/** Whether a function can give an `Answer`. One that returns nothing would refuse every value. */
const givesAnswers = (project: Project, signature: ts.Signature): boolean => {
  const { ts, checker } = project;
  const { Any, Unknown, Never, BooleanLike, StringLike } = ts.TypeFlags;
  const isAnswer = (type: ts.Type): boolean =>
    !!(type.flags & (Any | Unknown | Never | BooleanLike | StringLike) || checker.getPropertyOfType(type, "message")) ||
    !!itemTypesOf(project, type)?.every((item) => constituentsOf(project, item).every(isAnswer));
  const types = constituentsOf(project, resultTypeOf(project, signature));
  return types.every(isAnswer);
};

/** The members of a function's parameter that a declared object has. Nothing if it speaks of the object as a whole. */
const namedMembers = (project: Project, signature: ts.Signature, declared: readonly ts.Type[]): ts.Symbol[] => {
  const { checker } = project;
  const parameter = parameterTypeOf(project, signature);
  const [wanted, ...otherWanted] = parameter ? withoutNull(project, constituentsOf(project, parameter)) : [];
  const [own, ...others] = declared;
  const isObject = (type: ts.Type) => isStructure(project, type) && !itemTypesOf(project, type);
  if (!wanted || !own || others.length + otherWanted.length > 0 || !isObject(wanted) || !isObject(own)) return [];
  if (checker.getIndexInfosOfType(wanted).length > 0) return [];
  return checker
    .getPropertiesOfType(wanted)
    .filter((member) => !isSymbolKey(member) && checker.getPropertyOfType(own, member.name));
};

/** A type that was computed from a declared one, and has its tags. */
export interface Heir {
  readonly types: readonly ts.Type[];
  /** It was mapped from the declaration, and so is not all of it. */
  readonly isPartial?: boolean;
}

/** The step for a refinement across members. Nothing if they do not go together in `object`. */
const membersStep = (
  project: Project,
  wanted: readonly ts.Symbol[],
  declared: ts.Type,
  actual: ts.Type,
  { shape = {} }: Model,
): Pick<Step, "rule" | "needs" | "requires"> | "misfit" | undefined => {
  const { checker } = project;
  if (!wanted.every(({ name }) => Object.hasOwn(shape, name))) return undefined;
  const memberOf = (type: ts.Type, name: string) => checker.getPropertyOfType(type, name) as ts.Symbol;
  const misfits = wanted.filter((member) => {
    const given = withoutUndefined(
      project,
      constituentsOf(project, checker.getTypeOfSymbol(memberOf(actual, member.name))),
    );
    return !given.every((type) => checker.isTypeAssignableTo(type, checker.getTypeOfSymbol(member)));
  });
  // A member that was declared anew, with another type, is not the one that the function was written for.
  const isSame = ({ name }: ts.Symbol) =>
    memberOf(actual, name).declarations?.[0] === memberOf(declared, name).declarations?.[0];
  if (misfits.length > 0) return misfits.every(isSame) ? "misfit" : undefined;
  const takesAbsence = (member: ts.Symbol) =>
    isOptional(project, member) ||
    checker.isTypeAssignableTo(checker.getUndefinedType(), checker.getTypeOfSymbol(member));
  const needs = Object.keys(shape).filter((key) => wanted.some(({ name }) => name === key));
  const requires = wanted.flatMap((member) =>
    shape[member.name]?.flags.optional && !takesAbsence(member) ? member.name : [],
  );
  return { rule: refineMembersRule.name, needs, ...(requires.length > 0 && { requires }) };
};

const refineOnce = (reader: Reader, declaration: ts.Node, tag: Tag, type: Model, heir?: Heir): Model => {
  const { project } = reader;
  if (isIncomplete(type)) return postpone(reader, type, () => refineOnce(reader, declaration, tag, type, heir));
  if (type.kind === "lazy") return inPlaceOf(type, refineOnce(reader, declaration, tag, type.definition.type, heir));
  if (type.kind === "transform") return withOutput(type, refineOnce(reader, declaration, tag, type.output, heir));
  const named = readFunction(reader, declaration, tag);
  if (!named) return type;
  const written = withoutNull(project, declaredTypesOf(project, declaration));
  const actual = heir ? withoutNull(project, heir.types) : written;
  // The declared type of a generic says nothing yet, and that of a wrapper such as `Generated<T>` is not the value's.
  const [first] = named.signatures as [ts.Signature];
  const declared = namedMembers(project, first, written).length > 0 ? written : actual;
  const signature = signatureFor(project, named, actual);
  const [object, ...others] = presentMembers(type);
  const isOneObject = !!object && others.length === 0 && !!targetOf(object).shape && actual.length === 1;
  const wanted = isOneObject ? namedMembers(project, signature ?? first, declared) : [];
  const isWhole = wanted.length === 0;
  if (isWhole && heir?.isPartial) return type;
  const fits =
    signature ||
    (heir &&
      ((declared[0]?.isClassOrInterface() && declared[0].typeParameters) || signatureFor(project, named, declared)));
  const step = isWhole
    ? signature
      ? { rule: refineRule.name }
      : "misfit"
    : fits
      ? membersStep(project, wanted, declared[0] as ts.Type, actual[0] as ts.Type, targetOf(object as Model))
      : "misfit";
  if (step === "misfit") complainOfParameter(reader, declaration, tag, named, actual);
  else if (!givesAnswers(project, signature ?? first)) {
    const result = project.checker.typeToString(resultTypeOf(project, signature ?? first));
    complainerAt(reader, declaration)(
      tag,
      `@refine ${named.name} returns ${result}. It must return true, false, a message, or { path, message }.`,
    );
  } else if (step) {
    const steps = [{ ...step, call: named.reference }];
    return isWhole ? withSteps(type, steps) : mapPresent(type, (member) => withSteps(member, steps));
  }
  return type;
};

/** A type with the refinements that a declaration's comment names. `heir` is given unless it is the declared type itself. */
export const applyRefinements = (reader: Reader, declaration: ts.Node, type: Model, heir?: Heir): Model =>
  functionTagsOf(reader.project, declaration, "refine").reduce(
    (model, tag) => refineOnce(reader, declaration, tag, model, heir),
    type,
  );
