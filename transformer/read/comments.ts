import type ts from "typescript";
import { type Doc, parseDoc, type Tag } from "./doc-parser.js";
import { isBuiltIn, isTypesealFile, type Project, perProject } from "./project.js";
import { CONSTRAINT_TAGS } from "./tag-table.js";

export interface NodeDoc extends Doc {
  /** Constraint tags in a comment that follows the node on its line, and so belongs to nothing. */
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

/** The doc comments that stand before a node, on its own line or above it. */
export const docOf: (project: Project, node: ts.Node) => NodeDoc = perProject((project, node: ts.Node) => {
  const { ts } = project;
  const file = node.getSourceFile();
  if (isBuiltIn(project, node) || isTypesealFile(project, file)) return NO_DOC;
  const { text } = file;
  const sameLine = node.pos === 0 ? [] : (ts.getTrailingCommentRanges(text, node.pos) ?? []);
  const opensList = /[{[(:=<|&]/.test(text[node.pos - 1] ?? "");
  const before = [
    ...sameLine.filter((range) => opensList || !closesLine(text, range)),
    ...(ts.getLeadingCommentRanges(text, node.pos) ?? []),
  ];
  const ends = new Set([node.end, (node as { type?: ts.Node }).type?.end ?? node.end]);
  if (text[node.end] === ",") ends.add(node.end + 1);
  const after = [...ends].flatMap((end) => ts.getTrailingCommentRanges(text, end) ?? []);
  if (before.length === 0 && after.length === 0) return NO_DOC;

  const docs = docsIn(text, before);
  return {
    description: docs.at(-1)?.description ?? "",
    tags: docs.flatMap(({ tags }) => tags),
    stray: docsIn(
      text,
      after.filter((range) => closesLine(text, range)),
    )
      .flatMap(({ tags }) => tags)
      .filter(({ name }) => CONSTRAINT_TAGS.has(name)),
  };
});
