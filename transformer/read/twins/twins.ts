import type ts from "typescript";
import { changeProgram } from "../checker.js";
import { type Project, perProject } from "../project.js";
import type { Side } from "../type-parts.js";
import { markedTexts, markingOf } from "./marks.js";
import { declareMarks, MARKS_FILE, NAMESPACE, STYLES, type Style } from "./styles.js";

/** The program with marks of one style in it. */
export interface Twin extends Side {
  readonly style: Style;
  /** The twin's node for a real one, inside any marks that wrap it. */
  readonly nodeFor: <Node extends ts.Node>(node: Node) => Node;
  /** As `nodeFor`, with those marks. */
  readonly markedNodeFor: (node: ts.TypeNode) => ts.TypeNode;
}

const createTwin = (project: Project, style: Style): Twin => {
  const { ts, program } = project;
  const text = declareMarks(style, [...markingOf(project, undefined).marks.keys()]);
  const { checker, fileFor } = changeProgram(ts, program, markedTexts(project, style), { fileName: MARKS_FILE, text });

  const childrenOf = (parent: ts.Node): ts.Node[] => {
    const children: ts.Node[] = [];
    ts.forEachChild(parent, (child) => void (child.kind === ts.SyntaxKind.QuestionToken || children.push(child)));
    return children;
  };
  const isMarkName = (name: ts.Node): boolean => name.getText().startsWith(NAMESPACE);
  const unwrap = (node: ts.Node): ts.Node => {
    if (ts.isTypeReferenceNode(node) && isMarkName(node.typeName)) return unwrap(node.typeArguments?.[0] as ts.Node);
    const isMark =
      ts.isCallExpression(node) && /^\w+\.m\d+\.value$/.test(node.expression.getText()) && isMarkName(node);
    return isMark ? ((node.arguments[0] as ts.ArrayLiteralExpression).elements[0] as ts.Node) : node;
  };

  // The two trees differ only by the marks, so a node is found by its place among its siblings.
  const known = new Map<ts.Node, ts.Node>();
  const markedNodeFor = <Node extends ts.Node>(node: Node): Node => {
    const file = node.getSourceFile();
    if (fileFor(file) === file) return node;
    if (ts.isSourceFile(node)) return fileFor(file) as ts.Node as Node;
    if (!known.has(node)) {
      const own = childrenOf(unwrap(markedNodeFor(node.parent)));
      for (const [index, child] of childrenOf(node.parent).entries()) known.set(child, own[index] as ts.Node);
    }
    return known.get(node) as Node;
  };
  return { ts, checker, style, markedNodeFor, nodeFor: (node) => unwrap(markedNodeFor(node)) as typeof node };
};

/** The twins of a program, made on first use. A program without tags has none. */
export const twinsOf = perProject((project, _: undefined): readonly Twin[] => {
  const { marks, questionMarks } = markingOf(project, undefined);
  return marks.size + questionMarks.length > 0 ? STYLES.map((style) => createTwin(project, style)) : [];
});
