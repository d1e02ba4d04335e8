import type ts from "typescript";
import type { Subject } from "../../../runtime-min/model/runnable.js";
import {
  isBuiltIn,
  isForeign,
  isGenerated,
  isTypesealFile,
  isUneditable,
  type Project,
  perProject,
} from "../project.js";
import { reachableFrom } from "../references.js";
import { annotationOf } from "../type-parts.js";
import { docOf } from "./comments.js";
import { FUNCTION_TAGS, isOwnTag, likelyTag, meaningsOf, subjectsOfTag } from "./tag-table.js";

/** Whether a tag can change a verdict, a result or a message, or is a slip that must be reported. */
const matters = (name: string, isForeignFile: boolean): boolean => {
  if (name === "deprecated" || (isForeignFile && (name === "default" || FUNCTION_TAGS.includes(name)))) return false;
  return name === "type" || isOwnTag(name) || (!isForeignFile && likelyTag(name) !== undefined);
};

/** Whether a node's comment speaks of a value. A comment before the first member of a union belongs to the union. */
export const takesTags = ({ ts }: Project, node: ts.Node): boolean =>
  ts.isTypeNode(node) && !ts.isNamedTupleMember(node)
    ? node.pos !== node.parent.pos || ts.isTupleTypeNode(node.parent)
    : ts.isTypeAliasDeclaration(node) ||
      ts.isEnumDeclaration(node) ||
      ts.isPropertyDeclaration(node) ||
      ts.isPropertyAssignment(node) ||
      ts.isShorthandPropertyAssignment(node) ||
      ts.isParameter(node) ||
      ts.isAccessor(node) ||
      (!ts.isVariableDeclaration(node) && !ts.isExpression(node) && annotationOf({ ts }, node) !== undefined);

/** The declarations of a file that have a tag that matters, in written order. */
export const taggedIn = perProject((project, file: ts.SourceFile): readonly ts.Node[] => {
  const { text } = file;
  if (!text.includes("/**") || isBuiltIn(project, file) || isTypesealFile(project, file)) return [];
  const isForeignFile = isForeign(project, file);
  const names = [...text.matchAll(isGenerated(project, file) ? /@([\w.]+)|Format: /g : /@([\w.]+)/g)];
  const relevant = new Set(
    [...new Set(names.map(([, name]) => name))].filter((name) => matters(name ?? "format", isForeignFile)),
  );
  const places = names.filter(([, name]) => relevant.has(name)).map(({ index }) => index);
  const tagged: ts.Node[] = [];
  let next = 0;
  const visit = (node: ts.Node): void => {
    while ((places[next] ?? Infinity) < node.pos) next++;
    // A comment that ends the node's line is a slip, which must be found too.
    const place = places[next];
    if (place === undefined || (place > node.end && text.lastIndexOf("\n", place) >= node.end)) return;
    const { tags = [], stray = [] } = takesTags(project, node) ? docOf(project, node) : {};
    const isMember = !project.ts.isTypeNode(node) || project.ts.isNamedTupleMember(node);
    if (
      (isMember && stray.length > 0) ||
      tags.some((tag) => (tag.name === "type" ? meaningsOf(tag) : matters(tag.name, isForeignFile)))
    )
      tagged.push(node);
    project.ts.forEachChild(node, visit);
  };
  project.ts.forEachChild(file, visit);
  return tagged;
});

/** Whether a declaration has a tag that matters. */
export const isTagged = (project: Project, node: ts.Node): boolean =>
  taggedSet(project, node.getSourceFile()).has(node);

const taggedSet = perProject((project, file: ts.SourceFile) => new Set(taggedIn(project, file)));

/** A tag that would let bad data in, or a secret out, if it were lost. */
export interface RuleTag {
  readonly name: string;
  readonly on: Subject;
  readonly declaration: ts.Node;
}

/** The tags of a declaration that must not be lost. */
export const ruleTagsOf = (project: Project, declaration: ts.Node): RuleTag[] =>
  docOf(project, declaration).tags.flatMap((tag) => {
    // A faulty tag that the user cannot edit is skipped wherever it is met.
    const isSkipped = typeof meaningsOf(tag) === "string" && isUneditable(project, declaration);
    return isSkipped ? [] : subjectsOfTag(tag).map((on) => ({ name: tag.name, on, declaration }));
  });

const ruleTagsWithin = perProject((project, root: ts.Node): readonly RuleTag[] => {
  const { ts } = project;
  // A module or namespace that qualifies a name is only a way to it.
  if (ts.isSourceFile(root) || ts.isModuleDeclaration(root)) return [];
  const within = taggedIn(project, root.getSourceFile()).filter(({ pos, end }) => pos >= root.pos && end <= root.end);
  return [...within, ...(ts.isInterfaceDeclaration(root) || ts.isClassLike(root) ? [root] : [])].flatMap(
    (declaration) => ruleTagsOf(project, declaration),
  );
});

/** Declarations that are known to lead to no rule, so that later searches stop at them. */
const cleared = perProject((_, __: undefined) => new Set<ts.Node>());

/** The rules on every declaration that a node mentions, however indirectly. */
export const ruleTagsBehind = perProject((project, root: ts.Node): readonly RuleTag[] => {
  const clear = cleared(project, undefined);
  const reached = [...reachableFrom(project, [root], clear)];
  const tags = reached.flatMap((node) => ruleTagsWithin(project, node));
  if (tags.length === 0) for (const node of reached) clear.add(node);
  return tags;
});
