import type ts from "typescript";
import { type Project, perProject } from "../project.js";
import { constituentsOf, isStructure, lineageOf, plainDeclarationOf, withoutUndefined } from "../type-parts.js";
import { isTagged, ruleTagsBehind } from "./tagged.js";

/** Another declaration of a member, whose tags hold for it too. */
export interface Companion {
  readonly property: ts.Symbol;
  readonly declaration: ts.Node;
  /** The `extends` clause that it comes through. Without one, it declares the same member a second time. */
  readonly base?: ts.ExpressionWithTypeArguments;
}

/** Whether a member's own type already says all that the tags within a wider type could. */
const needsNoMore = (project: Project, own: ts.Type, wider: ts.Type): boolean => {
  const { ts } = project;
  const bases = new Set(constituentsOf(project, wider));
  return withoutUndefined(project, constituentsOf(project, own)).every((type) =>
    isStructure(project, type)
      ? lineageOf(project, type).some((base) => bases.has(base) && plainDeclarationOf(project, base))
      : type.flags & (ts.TypeFlags.Null | ts.TypeFlags.BooleanLiteral) || (type.isLiteral() && bases.has(type)),
  );
};

/** The members that a member overrides, and its own later declarations, where they have tags to add. */
export const companionsOf = perProject((project, member: ts.Node): readonly Companion[] => {
  const { ts, checker } = project;
  const owner = ts.isParameter(member) ? member.parent.parent : member.parent;
  const { name } = member as ts.NamedDeclaration;
  if (!name || !(ts.isInterfaceDeclaration(owner) || ts.isClassLike(owner))) return [];
  const holder = checker.getTypeAtLocation(owner);
  const key = checker.getSymbolAtLocation(name)?.name;
  const own = key === undefined ? undefined : checker.getPropertyOfType(holder, key);
  if (!own || firstDeclarationOf(project, own) !== member) return [];

  const overridden = (holder.getSymbol()?.declarations ?? [])
    .flatMap((node) => (node as ts.InterfaceDeclaration).heritageClauses ?? [])
    .flatMap(({ token, types }) => (token === ts.SyntaxKind.ExtendsKeyword ? types : []))
    .flatMap((base): Companion[] => {
      const property = checker.getPropertyOfType(checker.getTypeAtLocation(base), own.name);
      return property ? [{ property, declaration: firstDeclarationOf(project, property) ?? base, base }] : [];
    });
  const repeated = (own.declarations ?? []).flatMap((node) =>
    node === member ? [] : { property: own, declaration: node },
  );
  return [...overridden, ...repeated].filter(({ property, declaration, base }: Companion) => {
    if (isTagged(project, declaration) || companionsOf(project, declaration).length > 0) return true;
    if (needsNoMore(project, checker.getTypeOfSymbol(own), checker.getTypeOfSymbol(property))) return false;
    return [declaration, ...(base?.typeArguments ?? [])].some((node) => ruleTagsBehind(project, node).length > 0);
  });
}) as (project: Project, member: ts.Node) => readonly Companion[];

/** The declaration that the checker takes a member's type from. */
export const firstDeclarationOf = ({ ts }: Project, { declarations = [] }: ts.Symbol): ts.Declaration | undefined =>
  declarations.find((node) => !ts.isSetAccessor(node)) ?? declarations[0];
