import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import type { Project } from "../project.js";
import { Refusal } from "../refusal.js";
import { isStructure, itemTypesOf, signaturesOf } from "../type-parts.js";
import { annotate } from "./nodes.js";
import { markedType, markNamed } from "./own-marks.js";

// `Default<T, V>`.

const valueOfType = (project: Project, type: ts.Type): unknown => {
  const { ts, checker } = project;
  if (type.isStringLiteral() || type.isNumberLiteral()) return type.value;
  if (type.flags & (ts.TypeFlags.BooleanLiteral | ts.TypeFlags.Null)) return JSON.parse(checker.typeToString(type));
  if (type.flags & ts.TypeFlags.BigIntLiteral) return checker.typeToString(type).slice(0, -1);
  if (checker.isTupleType(type)) return itemTypesOf(project, type)?.map((item) => valueOfType(project, item));
  if (!isStructure(project, type) || itemTypesOf(project, type) || signaturesOf(project, type).length > 0) {
    throw new Refusal(
      `its default, ${checker.typeToString(type)}, is not one value`,
      'Write a literal, such as 1, "a", [] or {}',
      { fatal: true },
    );
  }
  return Object.fromEntries(
    checker
      .getPropertiesOfType(type)
      .map((member) => [member.name, valueOfType(project, checker.getTypeOfSymbol(member))]),
  );
};

/** A type with the default that a literal type spells out. */
export const withDefault = (project: Project, value: ts.Type, type: Model): Model =>
  annotate(type, { flags: { ...type.flags, default: valueOfType(project, value) } });

/** A type with the default that a member of its union carries, if one does. */
export const withDefaultMark = (project: Project, types: readonly ts.Type[], model: Model): Model => {
  const [mark] = types.flatMap((type) => (type.isIntersection() && markNamed(project, type, "HasDefault")) || []);
  return mark ? withDefault(project, markedType(project, mark, "value"), model) : model;
};
