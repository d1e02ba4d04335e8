import type ts from "typescript";
import type { Project } from "../project.js";
import { type Twin, twinsOf } from "../twins/twins.js";
import type { Witness } from "../twins/variants.js";
import { annotationOf, constituentsOf, haveSameMembers, type Side } from "../type-parts.js";

/** Where a value stands within a type: a member, an item or the root. */
export interface Place {
  /** The members of its union, as the real checker has them. They alone decide its shape. */
  readonly types: readonly ts.Type[];
  /** The same place in the twins, which are made only if this is called. */
  readonly witnesses: () => readonly Witness[];
  /** The declaration or type node that it was written as, with nothing computed since. */
  readonly written?: ts.Node;
  /** Declarations that it may have come from unchanged. The twins decide. */
  readonly candidates?: readonly ts.Node[];
  /** The syntax that it was computed from, the nearest first. */
  readonly context: readonly ts.Node[];
  /** The declarations of the members that lead to it. */
  readonly within?: readonly ts.Node[];
  /** No tag can have come here, so the twins need not be asked. */
  readonly isUntagged?: boolean;
  /** For a list that is written out: the nodes of its items. */
  readonly items?: readonly ts.Node[];
}

const once = <Value>(compute: () => Value): (() => Value) => {
  let value: Value | undefined;
  return () => (value ??= compute());
};

/** The place whose type `find` gives in the real program and in each twin. `nodeFor` leads to that side's syntax. */
export const rootPlace = (
  project: Project,
  context: readonly ts.Node[],
  find: (side: Side, nodeFor: Twin["nodeFor"]) => ts.Type | undefined,
): Place => ({
  types: constituentsOf(project, find(project, (node) => node) as ts.Type),
  witnesses: once(() =>
    twinsOf(project, undefined).flatMap((twin) => {
      const type = find(twin, twin.nodeFor);
      return type ? { twin, types: constituentsOf(twin, type) } : [];
    }),
  ),
  context,
});

/** The place of a type node or a declaration. */
export const placeOfNode = (project: Project, node: ts.Node): Place =>
  rootPlace(project, [node], ({ checker }, nodeFor) => checker.getTypeAtLocation(nodeFor(node)));

/** A place within the one object or list that `holder` has. `find` gives the types that make it up, on either side. */
export const placeWithin = (
  project: Project,
  holder: Place,
  find: (side: Side, type: ts.Type) => readonly (ts.Type | undefined)[],
): Place => {
  const typesIn = (side: Side, [type]: readonly ts.Type[]) =>
    find(side, type as ts.Type).flatMap((found) => (found ? constituentsOf(side, found) : []));
  return {
    types: typesIn(project, holder.types),
    witnesses: once(() => holder.witnesses().map(({ twin, types }) => ({ twin, types: typesIn(twin, types) }))),
    context: holder.context,
    within: holder.within,
    isUntagged: holder.isUntagged,
  };
};

/** The place of an object's member. */
export const placeOfMember = (project: Project, holder: Place, { escapedName }: ts.Symbol): Place =>
  placeWithin(project, holder, ({ checker }, type) => {
    const member = checker.getPropertyOfType(type, project.ts.unescapeLeadingUnderscores(escapedName));
    return [member && checker.getTypeOfSymbol(member)];
  });

/** Whether a declaration's annotation has the very type that a place has. If so, no type parameter is in it. */
export const isAnnotatedAs = (project: Project, declaration: ts.Node, { types }: Place): boolean => {
  const annotation = annotationOf(project, declaration);
  const type = annotation && project.checker.getTypeAtLocation(annotation);
  return !!type && haveSameMembers(project, constituentsOf(project, type), types);
};

/** `place`, known to be as `declaration` has it if its annotation is of that type. */
export const writtenAs = (project: Project, place: Place, declaration: ts.Node | undefined): Place =>
  declaration && isAnnotatedAs(project, declaration, place) ? { ...place, written: declaration } : place;

/** Whether a place has the type of a declaration in the twins too, and so has the same tags. */
export const isShownAs = (project: Project, declaration: ts.Node, place: Place): boolean => {
  if (!isAnnotatedAs(project, declaration, place)) return false;
  const annotation = annotationOf(project, declaration) as ts.TypeNode;
  const witnesses = place.witnesses();
  const isEnough = witnesses.length >= twinsOf(project, undefined).length - 1;
  return (
    isEnough &&
    witnesses.every(({ twin, types }) =>
      haveSameMembers(
        twin,
        constituentsOf(twin, twin.checker.getTypeAtLocation(twin.markedNodeFor(annotation))),
        types,
      ),
    )
  );
};
