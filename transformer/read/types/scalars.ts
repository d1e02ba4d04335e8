import type ts from "typescript";
import { maxLength, minLength, pattern } from "../../../runtime-min/checks/constraints.js";
import { annotate } from "../../../runtime-min/derived.js";
import { enumType, literalType, numberType, stringType } from "../../../runtime-min/kinds/scalars.js";
import type { Check, Model } from "../../../runtime-min/model.js";
import type { Project } from "../project.js";
import { constituentsOf, isBrand, isOptional, isPrimitive, isStructure, partsOf } from "../type-parts.js";
import { Refusal } from "./refusal.js";
import { templatePattern } from "./templates.js";

const STRING = annotate(stringType());
const NUMBER = annotate(numberType());

/**
 * Whether a primitive is intersected with an object that holds data, as `(string | User) & User` leaves one. No value
 * is both. A brand has only marks and literals, and `siblings`, the other members of its union, do not use it as an object.
 */
export const isImpossible = (project: Project, type: ts.Type, siblings: readonly ts.Type[]): boolean => {
  const { ts, checker } = project;
  const primitive = type.isIntersection() && type.types.find((part) => isPrimitive(project, part));
  if (!primitive) return false;
  const isMark = (member: ts.Symbol) =>
    isBrand(member) ||
    isOptional(project, member) ||
    checker.getPropertyOfType(checker.getApparentType(primitive), member.name) ||
    constituentsOf(project, checker.getTypeOfSymbol(member)).every(
      ({ flags }) => flags & (ts.TypeFlags.Unit | ts.TypeFlags.Never | ts.TypeFlags.Void),
    );
  return partsOf(type).some(
    (part) =>
      isStructure(project, part) &&
      !checker.isTypeAssignableTo(primitive, part) &&
      (!checker.getPropertiesOfType(part).every(isMark) ||
        checker.getIndexInfosOfType(part).length > 0 ||
        siblings.some(
          (sibling) =>
            isStructure(project, sibling) &&
            partsOf(sibling).includes(part) &&
            !checker.getPropertiesOfType(part).every((member) => isBrand(member) || isOptional(project, member)),
        )),
  );
};

/** The checks for a `length` that a type narrows, as `string & { length: 3 }` does. */
export const lengthChecks = (
  project: Project,
  type: ts.Type,
  least: typeof minLength,
  most: typeof minLength,
): Check[] =>
  partsOf(type).flatMap((part) => {
    const { ts, checker } = project;
    const member =
      isStructure(project, part) && !checker.isTupleType(part) && checker.getPropertyOfType(part, "length");
    const length = member && checker.getTypeOfSymbol(member);
    if (!length || constituentsOf(project, length).some(({ flags }) => flags & ts.TypeFlags.Number)) return [];
    if (length.isNumberLiteral()) return [least(length.value), most(length.value)];
    throw new Refusal(
      `its length is narrowed to ${checker.typeToString(length)}`,
      "Use a tuple, or tags for its bounds",
    );
  });

/** A primitive or a literal. The object parts of an intersection are its brands. */
export const readPrimitive = (project: Project, whole: ts.Type): Model => {
  const { ts, checker } = project;
  const parts = partsOf(whole).filter((part) => isPrimitive(project, part));
  const type = parts.find((part) => part.isLiteral()) ?? (parts[0] as ts.Type);
  const name = () => checker.typeToString(type);
  if (type.flags & ts.TypeFlags.Null) return annotate(literalType(null));
  if (type.flags & ts.TypeFlags.BooleanLiteral) return annotate(literalType(name() === "true"));
  if (type.isStringLiteral()) return annotate(enumType([type.value], true));
  if (type.isNumberLiteral() && Number.isFinite(type.value)) return annotate(literalType(type.value));
  if (type.flags & ts.TypeFlags.EnumLike) {
    throw new Refusal(`the enum member ${name()} has no constant value`, "Give each member a literal");
  }
  if (type.flags & ts.TypeFlags.Number) return NUMBER;
  if (whole.flags & ts.TypeFlags.String) return STRING;
  if (!(type.flags & ts.TypeFlags.StringLike)) {
    throw new Refusal(
      `JSON cannot carry ${type.flags & ts.TypeFlags.ESSymbolLike ? "a symbol" : name()}`,
      "Use a string or a number",
    );
  }
  const patterns = parts
    .flatMap((part) => (part.flags & ts.TypeFlags.String ? [] : templatePattern(project, part)))
    .sort();
  const checks = [...patterns.map((source) => pattern(source)), ...lengthChecks(project, whole, minLength, maxLength)];
  return checks.length > 0 ? annotate(stringType(), { checks }) : STRING;
};
