import type ts from "typescript";
import { isBuiltIn, isInstalled, type Project, perProject, symbolAt } from "../project.js";
import { Refusal } from "../refusal.js";
import { isMapped, isUnresolved, partsOf, referencedName } from "../type-parts.js";

// Types that the checker itself does not know.

const unresolved = (what: string): Refusal =>
  new Refusal(`${what} did not resolve`, "Mend its import or its name", { fatal: true });

const resolved = perProject((_, __: undefined) => new Set<ts.Node>());

/** `Partial<Lost>` or `extends Lost` hides that a name did not resolve. Members are looked at when they are read. */
export const refuseUnresolvedNames = (project: Project, root: ts.Node): void => {
  const { ts, checker } = project;
  const known = resolved(project, undefined);
  const roots = new Set(known.has(root) ? [] : [root]);
  const visit = (node: ts.Node): void => {
    const name = referencedName(project, node);
    const declarations = name && (symbolAt(project, name)?.declarations ?? []);
    if (declarations?.length === 0 && isUnresolved(project, checker.getTypeAtLocation(node)))
      throw unresolved(name?.getText() ?? "");
    for (const declaration of declarations ?? []) {
      const isType =
        ts.isTypeAliasDeclaration(declaration) || ts.isInterfaceDeclaration(declaration) || ts.isClassLike(declaration);
      if (
        isType &&
        !known.has(declaration) &&
        !isBuiltIn(project, declaration) &&
        !(declaration.typeParameters && isInstalled(declaration))
      )
        roots.add(declaration);
    }
    const isImplemented = ts.isHeritageClause(node) && node.token === ts.SyntaxKind.ImplementsKeyword;
    if (!ts.isTypeElement(node) && !ts.isClassElement(node) && !isImplemented) ts.forEachChild(node, visit);
  };
  for (const node of roots) visit(node);
  for (const node of roots) known.add(node);
};

/** Throws for a type that describes no value to check, such as `any` or a type parameter. */
export const refuseAbstract = (project: Project, type: ts.Type): void => {
  const { ts, checker } = project;
  if (isUnresolved(project, type)) throw unresolved("its type");
  if (type.flags & ts.TypeFlags.Any)
    throw new Refusal("any says nothing to check", "Use unknown to let a value through");
  if (type.flags & ts.TypeFlags.Never)
    throw new Refusal("no value is of the type never", "Make the member optional to forbid it");
  const isOpen = (part: ts.Type) => part.flags & (ts.TypeFlags.InstantiableNonPrimitive | ts.TypeFlags.Index);
  const isOpenMapped = (part: ts.Type) =>
    part.aliasTypeArguments?.some(isOpen) && isMapped(project, part) && checker.getPropertiesOfType(part).length === 0;
  if (partsOf(type).some((part) => isOpen(part) || isOpenMapped(part))) {
    throw new Refusal(
      `${checker.typeToString(type)} depends on a type parameter, which is not known here`,
      "Give the function an optional parameter of the type Derived<T>, and use that",
      { fatal: true },
    );
  }
};
