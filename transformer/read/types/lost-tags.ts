import type ts from "typescript";
import type { Subject } from "../../../runtime-min/model/runnable.js";
import type { Project } from "../project.js";
import { Refusal } from "../refusal.js";
import { type RuleTag, ruleTagsBehind, takesTags } from "../tags/tagged.js";
import { markingOf } from "../twins/marks.js";
import type { Variant } from "../twins/variants.js";
import { annotationOf, constituentsOf, isStructure, itemTypesOf, partsOf } from "../type-parts.js";
import type { Place } from "./place.js";
import { platformCodecOf } from "./platform.js";

const subjectsOf = (project: Project, type: ts.Type): Subject[] => {
  const { StringLike, NumberLike, TemplateLiteral } = project.ts.TypeFlags;
  if (isStructure(project, type)) {
    const codec = platformCodecOf(project, type);
    return itemTypesOf(project, type) || codec?.wire.includes("array") ? ["arrays"] : codec ? ["files"] : ["objects"];
  }
  const flags = partsOf(type).reduce((all, part) => all | part.flags, 0);
  // A template may have a tagged number in it.
  return [
    ...(flags & StringLike ? ["strings" as const] : []),
    ...(flags & (NumberLike | TemplateLiteral) ? ["numbers" as const] : []),
  ];
};

/** Throws where a tag may belong to a value, and no twin has shown whether it does. */
export const refuseLostTags = (
  project: Project,
  { context, within = [] }: Place,
  { type, isInDoubt }: Variant,
): void => {
  const { marks, untraceable } = markingOf(project, undefined);
  if (!(isInDoubt && marks.size > 0) && untraceable.size === 0) return;
  const subjects = [...subjectsOf(project, type), "any value"];
  const mayBeLost = ({ on, declaration }: RuleTag): boolean => {
    // The tags of an interface need no mark, as its members lead back to it.
    if (!subjects.includes(on) || !takesTags(project, declaration)) return false;
    // A member of the same shape as the tagged one has its own tags or none.
    if (untraceable.has(declaration)) return !within.some((node) => node.parent === declaration.parent);
    const declared =
      type.isLiteral() && project.checker.getTypeAtLocation(annotationOf(project, declaration) ?? declaration);
    return isInDoubt && (!declared || constituentsOf(project, declared).includes(type));
  };
  const lost = context.flatMap((root) => ruleTagsBehind(project, root)).find(mayBeLost);
  if (!lost) return;
  const name = (lost.declaration as ts.NamedDeclaration).name?.getText() ?? "a type";
  throw new Refusal(
    `the @${lost.name} of ${name} may apply here, but cannot be traced through this form of type`,
    "Write the type of this member out, so that its tags are certain",
    { fatal: true },
  );
};
