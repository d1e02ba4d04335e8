import type ts from "typescript";
import { questionMarkOf } from "../checker.js";
import { idOf, isBuiltIn, isInstalled, isUneditable, type Project, perProject } from "../project.js";
import { docOf } from "../tags/comments.js";
import { companionsOf } from "../tags/overrides.js";
import { type RuleTag, ruleTagsOf, taggedIn } from "../tags/tagged.js";
import { annotationOf, constituentsOf, isBrand, isMapped, isStructure, itemTypesOf } from "../type-parts.js";
import { NAMESPACE, type Style } from "./styles.js";

/** A type or a value that the twins wrap in a mark, for the tags of a declaration. */
export interface Mark {
  readonly id: number;
  readonly declaration: ts.Node;
  readonly target: ts.Node;
}

/** All the marks of a program. */
export interface Marking {
  readonly marks: ReadonlyMap<number, Mark>;
  /** Declarations whose tags speak of a value that no mark stands on, as those in a zod shape do. */
  readonly untraceable: ReadonlySet<ts.Node>;
  /** The question marks of optional members that may have a default. */
  readonly questionMarks: readonly ts.Node[];
}

const descendants = ({ ts }: Project, root: ts.Node, isWanted: (node: ts.Node) => boolean): ts.Node[] => {
  const found: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (isWanted(node)) found.push(node);
    ts.forEachChild(node, visit);
  };
  visit(root);
  return found;
};

/** The members of a file that take tags from other declarations of them. */
const overridingIn = (project: Project, file: ts.SourceFile): ts.Node[] => {
  const { ts, checker } = project;
  if (!/\b(interface|class)\b/.test(file.text)) return [];
  const mayOverride = (node: ts.Node) =>
    ts.isClassLike(node) ||
    (ts.isInterfaceDeclaration(node) &&
      (!!node.heritageClauses || checker.getSymbolAtLocation(node.name)?.declarations?.length !== 1));
  return (descendants(project, file, mayOverride) as ts.InterfaceDeclaration[])
    .flatMap(({ members }) =>
      members.flatMap((node): readonly ts.Node[] => (ts.isConstructorDeclaration(node) ? node.parameters : [node])),
    )
    .filter(
      (member) =>
        !ts.isMethodDeclaration(member) && !ts.isMethodSignature(member) && companionsOf(project, member).length > 0,
    );
};

/** The object types that a node has, if it has no other, and none is a list or one of the platform's. */
const objectsOf = (project: Project, node: ts.Node): readonly ts.Type[] | undefined => {
  const types = constituentsOf(project, project.checker.getNonNullableType(project.checker.getTypeAtLocation(node)));
  const isObject = (type: ts.Type) =>
    isStructure(project, type) &&
    !itemTypesOf(project, type) &&
    (isMapped(project, type) || !type.getSymbol()?.declarations?.some((own) => isBuiltIn(project, own)));
  return types.every(isObject) ? types : undefined;
};

/** The rules of a declaration that cannot be meant for an object. */
const innerRulesOf = (project: Project, declaration: ts.Node): RuleTag[] =>
  ruleTagsOf(project, declaration).filter(
    ({ name, on }) => name !== "writeOnly" && !/objects|files|any value/.test(on),
  );

/** A tag on a member such as Kysely's `Generated<number>` is meant for the value that is later taken out of it. */
const wrappedValues = (project: Project, declaration: ts.Node, target: ts.Node): readonly ts.Node[] => {
  const { ts, checker } = project;
  const within = (node: ts.Node) => wrappedValues(project, declaration, node);
  if (ts.isUnionTypeNode(target)) return target.types.flatMap(within);
  const wrappers = ts.isTypeReferenceNode(target) && target.typeArguments && objectsOf(project, target);
  if (!wrappers) return [];
  const isMeant =
    innerRulesOf(project, declaration).length > 0 ||
    wrappers.every(
      (type) => checker.getPropertiesOfType(type).every(isBrand) && checker.getIndexInfosOfType(type).length === 0,
    );
  return isMeant
    ? (target.typeArguments ?? []).flatMap((node) => (objectsOf(project, node) ? within(node) : node))
    : [];
};

const hasDefault = (project: Project, node: ts.Node): boolean =>
  docOf(project, node).tags.some(({ name }) => name === "default");

const questionMarksOf = (project: Project, files: readonly ts.SourceFile[], tagged: readonly ts.Node[]): ts.Node[] => {
  const { ts } = project;
  const defaulted = tagged.filter((node) => hasDefault(project, node));
  const namesDefault = (node: ts.Node) =>
    /\bDefault</.test(node.getText()) && node.getSourceFile().text.includes("typeseal");
  const aliases = [
    ...defaulted,
    ...files.filter(namesDefault).flatMap(({ statements }) => statements.filter(namesDefault)),
  ]
    .filter(ts.isTypeAliasDeclaration)
    .map(({ name }) => name.text);
  const namesAlias = (node: ts.Node) => namesDefault(node) || aliases.some((alias) => node.getText().includes(alias));
  const users = files
    .filter(namesAlias)
    .flatMap((file) =>
      descendants(
        project,
        file,
        (node) =>
          (ts.isPropertySignature(node) || ts.isPropertyDeclaration(node)) && !!node.type && namesAlias(node.type),
      ),
    );
  return [...new Set([...defaulted, ...users])].flatMap((node) => questionMarkOf(ts, node) ?? []);
};

/** Where the marks of a program stand. */
export const markingOf = perProject((project, _: undefined): Marking => {
  // A second copy of a package shares the tree of the first.
  const all = project.program.getSourceFiles().filter((file) => file.endOfFileToken.parent === file);
  const tagged = all.flatMap((file) => taggedIn(project, file));
  const files = all.filter(
    (file) => taggedIn(project, file).length > 0 || !(isInstalled(file) || isBuiltIn(project, file)),
  );
  const overriding = tagged.length > 0 ? files.flatMap((file) => overridingIn(project, file)) : [];

  const marks = new Map<number, Mark>();
  const untraceable = new Set<ts.Node>();
  for (const declaration of new Set([...tagged, ...overriding])) {
    const annotation = annotationOf(project, declaration);
    const target = annotation ?? (declaration as ts.PropertyAssignment).initializer;
    const values = target ? wrappedValues(project, declaration, target) : [];
    const rules = (annotation ? innerRulesOf : ruleTagsOf)(project, declaration);
    const isLoose = rules.length > 0 && values.length === 0 && !isUneditable(project, declaration);
    if (isLoose && (!target || objectsOf(project, target))) untraceable.add(declaration);
    for (const node of target ? [target, ...values] : []) {
      // A member and the type in it can each have a comment, and then the one type has two marks.
      const id = 2 * idOf(node) + Number(node === declaration);
      marks.set(id, { id, declaration, target: node });
    }
  }
  return { marks, untraceable, questionMarks: questionMarksOf(project, files, tagged) };
});

interface Edit {
  readonly node: ts.Node;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

const editsFor = ({ ts }: Project, { id, target: node }: Mark): Edit[] => {
  const [open, close] = ts.isTypeNode(node) ? ["Type<", " >"] : ["value([", "])"];
  const [start, end] = [node.getStart(), node.end];
  return [
    { node, start, end: start, text: ` ${NAMESPACE}.m${id}.${open} ` },
    { node, start: end, end, text: `${close} ` },
  ];
};

/** The text of each file that a twin changes. */
export const markedTexts = (project: Project, style: Style): Map<ts.SourceFile, string> => {
  const { marks, questionMarks } = markingOf(project, undefined);
  // Where a defaulted member is required as written, it comes out optional only if a mapped type made it so.
  const removals = style === "sibling" ? questionMarks : [];
  const edits = [
    ...[...marks.values()].flatMap((mark) => editsFor(project, mark)),
    ...removals.map((node) => ({ node, start: node.end - 1, end: node.end, text: "" })),
  ].sort((a, b) => a.start - b.start || b.node.end - a.node.end);

  const files = new Map<ts.SourceFile, { text: string; copied: number }>();
  for (const { node, start, end, text } of edits) {
    const file = node.getSourceFile();
    const { text: before = "", copied = 0 } = files.get(file) ?? {};
    files.set(file, { text: before + file.text.slice(copied, start) + text, copied: end });
  }
  return new Map([...files].map(([file, { text, copied }]) => [file, text + file.text.slice(copied)]));
};
