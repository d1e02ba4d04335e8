import type ts from "typescript";
import { docOf } from "../comments.js";
import { type Project, perProject } from "../project.js";
import { reachableFrom } from "../references.js";
import { type Subject, subjectsOfTag } from "../tag-table.js";
import type { Origin } from "./origin.js";

export interface Suspect {
  readonly on: Subject;
  readonly tag: string;
  readonly declaration: ts.Node;
}

const taggedWithin: (project: Project, root: ts.Node) => Suspect[] = perProject((project, root: ts.Node) => {
  const { ts } = project;
  const suspects: Suspect[] = [];
  const visit = (declaration: ts.Node): void => {
    const isTaggable =
      ts.isTypeAliasDeclaration(declaration) ||
      ts.isTypeElement(declaration) ||
      ts.isClassElement(declaration) ||
      ts.isParameter(declaration) ||
      ts.isTypeParameterDeclaration(declaration) ||
      ts.isTypeNode(declaration);
    for (const { name } of isTaggable ? docOf(project, declaration).tags : []) {
      for (const on of subjectsOfTag(name)) suspects.push({ on, tag: name, declaration });
    }
    ts.forEachChild(declaration, visit);
  };
  if (!ts.isSourceFile(root) && !ts.isModuleDeclaration(root) && root.getFullText().includes("@")) visit(root);
  return suspects;
});

const behindRoot = perProject((project, root: ts.Node) =>
  [...reachableFrom(project, [root])].flatMap((node) => taggedWithin(project, node)),
);

/** The constraint tags that may have gone into an origin that could not be followed. */
export const suspectsOf = (project: Project, { roots }: Origin): Suspect[] =>
  roots.flatMap((root) => behindRoot(project, root));
