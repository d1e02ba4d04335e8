import type ts from "typescript";
import { functionOfTag, type NamedFunction, parameterTypeOf } from "../functions/named-function.js";
import { isForeign, type Project } from "../project.js";
import { docOf } from "../tags/comments.js";
import type { Tag } from "../tags/tag-table.js";
import { annotationOf, constituentsOf } from "../type-parts.js";
import { complainerAt } from "./complain.js";
import type { Reader } from "./reader.js";

/** The function that a tag names. Nothing if the tag has a fault, which is then reported. */
export const readFunction = (reader: Reader, declaration: ts.Node, tag: Tag): NamedFunction | undefined => {
  const found = functionOfTag(reader.project, reader.file, declaration, tag);
  if (typeof found === "string") return void complainerAt(reader, declaration)(tag, `@${tag.name} ${found}.`);
  for (const node of found.sources) reader.sources.add(node);
  return found;
};

/** The first signature of a function that takes a value of each of some types. */
export const signatureFor = (
  project: Project,
  { signatures }: NamedFunction,
  types: readonly ts.Type[],
): ts.Signature | undefined =>
  signatures.find((signature) => {
    const parameter = parameterTypeOf(project, signature);
    // The checker has no public way to infer a generic's arguments from a type.
    return (
      !parameter ||
      signature.typeParameters ||
      types.every((type) => project.checker.isTypeAssignableTo(type, parameter))
    );
  });

/** Reports a function whose parameter does not take the values of some types. */
export const complainOfParameter = (
  reader: Reader,
  declaration: ts.Node,
  tag: Tag,
  { name, signatures }: NamedFunction,
  types: readonly ts.Type[],
): void => {
  const { project } = reader;
  const { checker } = project;
  const parameter = checker.typeToString(parameterTypeOf(project, signatures[0] as ts.Signature) as ts.Type);
  const given = types.map((type) => checker.typeToString(type)).join(" | ");
  complainerAt(reader, declaration)(tag, `@${tag.name} ${name} takes ${parameter}, but would be given ${given}.`);
};

/** The tags of one name that name a function. A package that was not written for typeseal means something else by them. */
export const functionTagsOf = (project: Project, declaration: ts.Node, name: string): Tag[] => {
  const tags = docOf(project, declaration).tags.filter((tag) => tag.name === name);
  return tags.length > 0 && isForeign(project, declaration) ? [] : tags;
};

/** The members of the union that a declaration is written as. */
export const declaredTypesOf = (project: Project, declaration: ts.Node): readonly ts.Type[] =>
  constituentsOf(project, project.checker.getTypeAtLocation(annotationOf(project, declaration) ?? declaration));
