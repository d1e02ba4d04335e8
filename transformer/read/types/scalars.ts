import type ts from "typescript";
import { bigintCodec } from "../../../runtime-min/codecs/bigint.js";
import { codecContents } from "../../../runtime-min/codecs/codec.js";
import type { Model, Step } from "../../../runtime-min/model/node.js";
import type { Project } from "../project.js";
import { OR_REVIVE, Refusal } from "../refusal.js";
import { constituentsOf, isBrand, isOptional, isPrimitive, isStructure, partsOf } from "../type-parts.js";
import { between, nodeOf } from "./nodes.js";
import type { Reader } from "./reader.js";
import { templatePattern } from "./templates.js";

const STRING = nodeOf({ kind: "str" });
const NUMBER = nodeOf({ kind: "num" });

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

/** The steps for a `length` that a type narrows, as `string & { length: 3 }` does. */
export const lengthSteps = (project: Project, type: ts.Type, least: string, most: string): Step[] =>
  partsOf(type).flatMap((part) => {
    const { ts, checker } = project;
    const member =
      isStructure(project, part) && !checker.isTupleType(part) && checker.getPropertyOfType(part, "length");
    const length = member && checker.getTypeOfSymbol(member);
    if (!length || constituentsOf(project, length).some(({ flags }) => flags & ts.TypeFlags.Number)) return [];
    if (length.isNumberLiteral()) return between(least, most, length.value);
    throw new Refusal(
      `its length is narrowed to ${checker.typeToString(length)}`,
      "Use a tuple, or tags for its bounds",
    );
  });

/** A primitive or a literal. The object parts of an intersection are its brands. */
export const readPrimitive = ({ project, revivesAll }: Reader, whole: ts.Type): Model => {
  const { ts, checker } = project;
  const parts = partsOf(whole).filter((part) => isPrimitive(project, part));
  const type = parts.find((part) => part.isLiteral()) ?? (parts[0] as ts.Type);
  const name = () => checker.typeToString(type);
  if (type.flags & ts.TypeFlags.Null) return nodeOf({ kind: "literal", values: [null] });
  if (type.flags & ts.TypeFlags.BooleanLiteral) return nodeOf({ kind: "literal", values: [name() === "true"] });
  if (type.isStringLiteral()) return nodeOf({ kind: "enum", values: [type.value] });
  if (type.isNumberLiteral() && Number.isFinite(type.value)) return nodeOf({ kind: "literal", values: [type.value] });
  if (type.flags & ts.TypeFlags.EnumLike) {
    throw new Refusal(`the enum member ${name()} has no constant value`, "Give each member a literal");
  }
  if (type.flags & ts.TypeFlags.Number) return NUMBER;
  if (whole.flags & ts.TypeFlags.String) return STRING;
  const isBigint = type.flags & ts.TypeFlags.BigInt;
  if (isBigint && revivesAll) return nodeOf(codecContents(bigintCodec));
  if (!(type.flags & ts.TypeFlags.StringLike)) {
    throw new Refusal(
      `JSON cannot carry ${type.flags & ts.TypeFlags.ESSymbolLike ? "a symbol" : name()}`,
      `Use a string or a number${isBigint ? OR_REVIVE : ""}`,
    );
  }
  const patterns = parts
    .flatMap((part) => (part.flags & ts.TypeFlags.String ? [] : templatePattern(project, part)))
    .sort();
  const steps = [
    ...patterns.map((value) => ({ rule: "pattern", value })),
    ...lengthSteps(project, whole, "minLength", "maxLength"),
  ];
  return steps.length > 0 ? nodeOf({ kind: "str" }, { steps }) : STRING;
};
