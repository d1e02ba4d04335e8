import type ts from "typescript";
import { type Doc, parseDoc, type Tag } from "./doc-parser.js";
import { isBuiltIn, isTypesealFile, type Project, perProject } from "./project.js";
import { subjectsOfTag } from "./tag-table.js";

export interface NodeDoc extends Doc {
  /** Rules in a comment that ends the line of this node or of the one before, and so belongs to neither. */
  readonly stray: readonly Tag[];
}

const NO_DOC: NodeDoc = { description: "", tags: [], stray: [] };

const docsIn = (text: string, ranges: readonly ts.CommentRange[]): Doc[] =>
  ranges.filter(({ pos }) => text.startsWith("/**", pos)).map(({ pos, end }) => parseDoc(text.slice(pos, end), pos));

/** Whether nothing but a line's end, or the end of the enclosing type, follows a comment. */
const closesLine = (text: string, { end }: ts.CommentRange): boolean => {
  const rest = /[ \t]*(?:$|[\r\n};,\]]|\/\/)/y;
  rest.lastIndex = end;
  return rest.test(text);
};

/** Where a node's comments can begin: before it, and after each of its decorators. */
const commentPlaces = ({ ts }: Project, node: ts.Node): number[] => {
  // The member of a mapped type has no node, so its key stands for it.
  if (ts.isMappedTypeNode(node.parent) && node.parent.typeParameter === node) return [node.parent.getStart() + 1];
  return [node.pos, ...((node as ts.HasModifiers).modifiers ?? []).map(({ end }) => end)];
};

/** The doc comments that stand before a node, on its own line or above it. */
export const docOf: (project: Project, node: ts.Node) => NodeDoc = perProject((project, node: ts.Node) => {
  const { ts } = project;
  const file = node.getSourceFile();
  if (isBuiltIn(project, node) || isTypesealFile(project, file)) return NO_DOC;
  const { text } = file;
  const before: ts.CommentRange[] = [];
  const between: ts.CommentRange[] = [];
  for (const place of commentPlaces(project, node)) {
    const isClear = place !== node.pos || /[{[(:=<|&]/.test(text[place - 1] ?? "");
    for (const range of place === 0 ? [] : (ts.getTrailingCommentRanges(text, place) ?? [])) {
      (isClear || !closesLine(text, range) ? before : between).push(range);
    }
    before.push(...(ts.getLeadingCommentRanges(text, place) ?? []));
  }
  const ends = new Set([node.end, (node as { type?: ts.Node }).type?.end ?? node.end]);
  if (text[node.end] === ",") ends.add(node.end + 1);
  const after = [...ends].flatMap((end) => ts.getTrailingCommentRanges(text, end) ?? []);
  between.push(...after.filter((range) => closesLine(text, range)));
  if (before.length === 0 && between.length === 0) return NO_DOC;

  const docs = docsIn(text, before);
  return {
    description: docs.at(-1)?.description ?? "",
    tags: docs.flatMap(({ tags }) => tags),
    stray: docsIn(text, between)
      .flatMap(({ tags }) => tags)
      .filter(({ name }) => subjectsOfTag(name).length > 0),
  };
});
