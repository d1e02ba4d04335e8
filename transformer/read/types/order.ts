import type ts from "typescript";
import { literalValue } from "../calls/constants.js";
import { byPosition, isBuiltIn, isInstalled, type Project, perProject, symbolAt } from "../project.js";
import {
  constituentsOf,
  haveSameMembers,
  isMapped,
  isStructure,
  isSymbolKey,
  itemTypesOf,
  lineageOf,
  partsOf,
  referencedName,
} from "../type-parts.js";

// The checker orders a union by when it first met each member. Output follows the order in which the syntax behind a
// type mentions them. Nothing but order depends on this file.

/** A declaration, a kind of syntax, or a text. */
type Mention = ts.Node | ts.SyntaxKind | string;

interface Mentions {
  /** Declarations, keywords, and literal types or values. */
  readonly types: Map<Mention, number>;
  /** The names of members. */
  readonly names: Map<Mention, number>;
}

/** Past so many mentions no name is followed, or each member of a large package would search all of it. */
const MOST_MENTIONS = 600;

const mentionsIn = perProject((project, root: ts.Node): Mentions => {
  const { ts, checker } = project;
  const mentions: Mentions = { types: new Map(), names: new Map() };
  const add = (ranks: Mentions["types"], mention: Mention) => ranks.has(mention) || ranks.set(mention, ranks.size);
  const members: ts.Node[] = [];
  const follow = (name: ts.Node, isInMember: boolean): void => {
    if (mentions.types.size > MOST_MENTIONS) return;
    for (const declaration of symbolAt(project, name)?.declarations ?? []) {
      const isUtility =
        isInstalled(declaration) && ts.isTypeAliasDeclaration(declaration) && declaration.typeParameters;
      if (mentions.types.has(declaration) || ts.isModuleDeclaration(declaration) || ts.isSourceFile(declaration))
        continue;
      add(mentions.types, declaration);
      if (!isUtility && !isBuiltIn(project, declaration) && !(isInMember && ts.isInterfaceDeclaration(declaration)))
        visit(declaration, isInMember);
    }
  };
  const visit = (node: ts.Node, isInMember: boolean): void => {
    const value = ts.isEnumMember(node) ? checker.getConstantValue(node) : literalValue(project, node as ts.Expression);
    if (value !== undefined) add(mentions.types, `${value}`);
    add(mentions.types, ts.isToken(node) || ts.isArrayTypeNode(node) ? node.kind : node);
    const { name } = node as ts.NamedDeclaration;
    const isMember =
      ts.isTypeElement(node) || ts.isClassElement(node) || ts.isObjectLiteralElement(node) || ts.isEnumMember(node);
    if (isMember && name && "text" in name) add(mentions.names, name.text);
    if (isMember && node !== root && !isInMember) members.push(node);
    else if (!ts.isBlock(node)) ts.forEachChild(node, (child) => void (child === name || visit(child, isInMember)));
    const reference = referencedName(project, node);
    if (reference) follow(reference, isInMember);
  };
  visit(root, false);
  for (const member of members) visit(member, true);
  return mentions;
});

const compareRanks = (first: readonly number[], second: readonly number[]): number => {
  const at = first.findIndex((rank, index) => rank !== second[index]);
  return at < 0 ? first.length - second.length : (first[at] as number) - (second[at] ?? -1);
};

/** Sorts by the nearest syntax that mentions every item, or else by the one that mentions most. The sort is stable. */
const byMentions = <Item>(
  project: Project,
  items: readonly Item[],
  context: readonly ts.Node[],
  ranksOf: (item: Item, ranks: Mentions["types"]) => (number | undefined)[],
): Item[] => {
  let best = { ranked: -1, ranks: [] as number[][] };
  for (const root of items.length > 1 ? context : []) {
    const { types, names } = mentionsIn(project, root);
    for (const table of [types, names]) {
      const ranks = items.map((item) => ranksOf(item, table).filter((rank) => rank !== undefined));
      const ranked = ranks.filter(({ length }) => length > 0).length;
      if (ranked > best.ranked) best = { ranked, ranks };
    }
    if (best.ranked === items.length) break;
  }
  const ranksAt = (index: number) => (best.ranks[index]?.length ? best.ranks[index] : [Number.MAX_SAFE_INTEGER]);
  return [...items.keys()].sort((a, b) => compareRanks(ranksAt(a), ranksAt(b))).map((index) => items[index] as Item);
};

/** A text that is not mentioned whole was made by a template, and is ranked by the mentioned texts within it. */
const ranksOfText = (text: string, ranks: Mentions["types"]): (number | undefined)[] => {
  if (ranks.has(text)) return [ranks.get(text)];
  const found: number[] = [];
  for (let start = 0; start < Math.min(text.length, 100); start++) {
    let end = Math.min(text.length, start + 40);
    while (end > start && !ranks.has(text.slice(start, end))) end--;
    if (end > start) found.push(ranks.get(text.slice(start, end)) as number);
    start = Math.max(start, end - 1);
  }
  return found;
};

const ranksOfType = (project: Project, type: ts.Type, ranks: Mentions["types"], depth = 2): (number | undefined)[] =>
  partsOf(type).flatMap((part) => {
    const { ts, checker } = project;
    const { TypeFlags, SyntaxKind } = ts;
    if (part.isLiteral()) return ranksOfText(`${part.value}`, ranks);
    if (part.flags & (TypeFlags.BooleanLiteral | TypeFlags.Null))
      return [
        ranks.get(checker.typeToString(part)) ??
          ranks.get(part.flags & TypeFlags.Null ? "" : SyntaxKind.BooleanKeyword),
      ];
    if (part.flags & (TypeFlags.StringLike | TypeFlags.Number))
      return [ranks.get(part.flags & TypeFlags.Number ? SyntaxKind.NumberKeyword : SyntaxKind.StringKeyword)];
    const items = itemTypesOf(project, part);
    const inner = depth > 0 ? (items ?? part.aliasTypeArguments ?? (part as ts.TypeReference).typeArguments ?? []) : [];
    const declarations = items
      ? []
      : [part.getSymbol(), ...checker.getPropertiesOfType(part).slice(-1)].map((symbol) => symbol?.declarations?.[0]);
    return [
      ...(items ? [ranks.get(SyntaxKind.ArrayType)] : declarations.map((node) => node && ranks.get(node))),
      ...inner.flatMap((argument) => ranksOfType(project, argument, ranks, depth - 1)),
    ];
  });

/** The syntax of a union that has just these types, which shows their order better than whatever is around it. */
const writtenUnion = (project: Project, types: readonly ts.Type[], context: readonly ts.Node[]): ts.Node[] => {
  const { ts, checker } = project;
  // The order of primitives changes no verdict, so it is not worth the questions.
  if (!types.some((type) => isStructure(project, type))) return [];
  const isSame = (node: Mention) =>
    typeof node === "object" &&
    ts.isUnionTypeNode(node) &&
    haveSameMembers(project, constituentsOf(project, checker.getTypeAtLocation(node)), [...new Set(types)]);
  for (const root of context) {
    const found = [...mentionsIn(project, root).types.keys()].find(isSame);
    if (found) return [found as ts.Node];
  }
  return [];
};

/** The members of a union in written order. `declaration` is that of the tags that a member has, if any. */
export const inWrittenOrder = <Member extends { readonly type: ts.Type; readonly declaration?: ts.Node }>(
  project: Project,
  members: readonly Member[],
  context: readonly ts.Node[],
): Member[] => {
  if (members.length < 2) return [...members];
  const { ts, checker } = project;
  const { StringLike, NumberLike, BooleanLike, Null } = ts.TypeFlags;
  const kindOf = ({ flags }: ts.Type) =>
    flags & Null ? 5 : [StringLike, NumberLike, BooleanLike, ~0].findIndex((kind) => flags & kind);
  const textOf = (type: ts.Type) =>
    type.isStringLiteral() ? type.value : checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
  const stable = [...members].sort(
    ({ type: a, declaration: first }, { type: b, declaration: second }) =>
      kindOf(a) - kindOf(b) ||
      byPosition(first ?? a.getSymbol()?.declarations?.[0], second ?? b.getSymbol()?.declarations?.[0]) ||
      (a.isNumberLiteral() && b.isNumberLiteral() ? a.value - b.value : textOf(a) < textOf(b) ? -1 : 1),
  );
  const roots = [
    ...writtenUnion(
      project,
      members.map(({ type }) => type),
      context,
    ),
    ...context,
  ];
  return byMentions(project, stable, roots, ({ type, declaration }, ranks) => [
    declaration && project.ts.isTypeAliasDeclaration(declaration) ? ranks.get(declaration) : undefined,
    ...ranksOfType(project, type, ranks),
  ]);
};

/** The members of an object type in written order, those of its bases first. */
export const membersInOrder = (project: Project, type: ts.Type, context: readonly ts.Node[]): ts.Symbol[] => {
  const { checker } = project;
  const names = lineageOf(project, type).flatMap((part) => {
    const members = checker
      .getPropertiesOfType(part)
      .filter((member) => !isSymbolKey(member))
      .sort((a, b) => byPosition(a.declarations?.[0], b.declarations?.[0]) || (a.name < b.name ? -1 : 1));
    if (!isMapped(project, part)) return members.map(({ name }) => name);
    // Keys that are all written out, as those of a `Pick` are, give the order.
    const isListed = (ranks: Mentions["types"]) => members.every(({ name }) => ranks.has(name));
    const listed = new Map<Mentions["types"], boolean>();
    return byMentions(project, members, context, ({ name, declarations }, ranks) => {
      if (!listed.has(ranks)) listed.set(ranks, isListed(ranks));
      const declaration = listed.get(ranks) ? undefined : declarations?.[0];
      return declaration ? [ranks.get(declaration)] : ranksOfText(name, ranks);
    }).map(({ name }) => name);
  });
  const byName = new Map(checker.getPropertiesOfType(type).map((member) => [member.name, member]));
  return [...new Set(names)].flatMap((name) => byName.get(name) ?? []);
};

/** The declarations of a name among the members that some syntax mentions. */
export const membersNamed = (project: Project, name: string, context: readonly ts.Node[]): ts.Node[] =>
  context.flatMap((root) => membersByName(project, root).get(name) ?? []);

const membersByName = perProject((project, root: ts.Node) => {
  const members = new Map<string, ts.Node[]>();
  for (const node of mentionsIn(project, root).types.keys()) {
    const isMember =
      typeof node === "object" && (project.ts.isPropertySignature(node) || project.ts.isPropertyDeclaration(node));
    if (isMember && "text" in node.name) members.set(node.name.text, [...(members.get(node.name.text) ?? []), node]);
  }
  return members;
});
