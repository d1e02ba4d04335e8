import type ts from "typescript";
import { pattern } from "../../runtime-min/checks/constraints.js";
import { annotate } from "../../runtime-min/derived.js";
import { enumType, literalType, numberType, stringType } from "../../runtime-min/kinds/scalars.js";
import type { Model } from "../../runtime-min/model.js";
import { type Project, partsOf } from "./project.js";
import { Refusal } from "./refusal.js";
import { templatePattern } from "./templates.js";

const STRING = annotate(stringType());
const NUMBER = annotate(numberType());

export const isPrimitive = ({ ts }: Project, type: ts.Type): boolean => {
  const { StringLike, NumberLike, BooleanLike, BigIntLike, ESSymbolLike, EnumLike, Null } = ts.TypeFlags;
  return (type.flags & (StringLike | NumberLike | BooleanLike | BigIntLike | ESSymbolLike | EnumLike | Null)) !== 0;
};

/** A primitive or a literal. The object parts of an intersection are its brands. */
export const readPrimitive = (project: Project, whole: ts.Type): Model => {
  const { ts, checker } = project;
  const parts = partsOf(whole).filter((part) => isPrimitive(project, part));
  const type = parts.find((part) => part.isLiteral()) ?? (parts[0] as ts.Type);
  const name = () => checker.typeToString(type);
  if (type.flags & ts.TypeFlags.Null) return annotate(literalType(null));
  if (type.flags & ts.TypeFlags.BooleanLiteral)
    return annotate(literalType(checker.isTypeAssignableTo(type, checker.getTrueType())));
  if (type.isStringLiteral()) return annotate(enumType([type.value], true));
  if (type.isNumberLiteral() && Number.isFinite(type.value)) return annotate(literalType(type.value));
  if (type.flags & ts.TypeFlags.EnumLike) {
    throw new Refusal(`the enum member ${name()} has no constant value`, "Give each member a literal");
  }
  if (type.flags & ts.TypeFlags.Number) return NUMBER;
  if (type.flags & ts.TypeFlags.String && parts.length === 1) return STRING;
  if (!(type.flags & ts.TypeFlags.StringLike)) {
    throw new Refusal(
      `JSON cannot carry ${type.flags & ts.TypeFlags.ESSymbolLike ? "a symbol" : name()}`,
      "Use a string or a number",
    );
  }
  const mapping = parts.find((part) => part.flags & ts.TypeFlags.StringMapping);
  if (mapping) throw new Refusal(`no pattern says ${checker.typeToString(mapping)}`, "Use string with a @pattern");
  const templates = parts.filter((part) => part.flags & ts.TypeFlags.TemplateLiteral) as ts.TemplateLiteralType[];
  const patterns = templates.map((template) => templatePattern(project, template)).sort();
  return annotate(stringType(), { checks: patterns.map(pattern) });
};
