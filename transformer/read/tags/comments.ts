import type ts from "typescript";
import { isBuiltIn, isGenerated, isTypesealFile, type Project, perProject } from "../project.js";
import { type Doc, parseDoc } from "./doc-parser.js";
import { subjectsOfTag, type Tag } from "./tag-table.js";

/** The doc comments of one node. */
export interface NodeDoc extends Doc {
  /** Rules in a comment that ends the line of this node or of the one before, and so belongs to neither. */
  readonly stray: readonly Tag[];
}

const NO_DOC: NodeDoc = { description: "", tags: [], stray: [] };

const docsIn = (project: Project, file: ts.SourceFile, ranges: readonly ts.CommentRange[]): Doc[] =>
  ranges
    .filter(({ pos }) => file.text.startsWith("/**", pos))
    .map(({ pos, end }) => {
      const comment = file.text.slice(pos, end);
      // openapi-typescript writes a format as the first words of the comment.
      return parseDoc(isGenerated(project, file) ? comment.replace(/(?<=^[/*\s]+)Format: /, "@format ") : comment, pos);
    });

/** Whether nothing but a line's end, or the end of the enclosing type, follows a comment. */
export const closesLine = (text: string, { end }: ts.CommentRange): boolean => {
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

  const docs = docsIn(project, file, before);
  return {
    description: docs.at(-1)?.description ?? "",
    tags: docs.flatMap(({ tags }) => tags),
    stray: docsIn(project, file, between)
      .flatMap(({ tags }) => tags)
      .filter((tag) => subjectsOfTag(tag).length > 0),
  };
});
