import type ts from "typescript";
import { idOf, type Project, perProject } from "../project.js";
import { intersection, leaf, type Note, type Origin, opaque, withNotes, withType } from "./origin.js";

/** One member of a union, with its aliases and intersections laid flat. */
export interface Branch {
  readonly notes: readonly Note[];
  /** Origins that are none of noted, patch, union and intersection. */
  readonly terminals: readonly Origin[];
  readonly type?: ts.Type;
}

/** Past these the checker has given up too. */
const MAX_ALIAS_CHAIN = 300;
const MAX_BRANCHES = 100_000;

const terminalBranch = (origin: Origin): Branch => ({ notes: [], terminals: [origin], type: origin.type });

const enumOrder = (a: ts.Type, b: ts.Type): number =>
  (a.symbol?.valueDeclaration?.pos ?? 0) - (b.symbol?.valueDeclaration?.pos ?? 0);

const spread = (project: Project, origin: Origin, depth: number): readonly Branch[] => {
  if (depth > MAX_ALIAS_CHAIN) return [terminalBranch(opaque(project, origin.roots, origin.type))];
  switch (origin.form) {
    case "patch":
      return branchesOf(project, origin.inner, depth + 1);
    case "noted": {
      const inner = branchesOf(project, origin.inner(), depth + 1);
      const note = inner.length > 1 ? { ...origin.note, names: false, partial: true } : origin.note;
      return inner.map((branch) => ({ ...branch, notes: [note, ...branch.notes] }));
    }
    case "union":
      return origin.members.flatMap((member) => branchesOf(project, member, depth + 1));
    case "intersection": {
      let product: Branch[] = [{ notes: [], terminals: [] }];
      for (const part of origin.parts) {
        const branches = branchesOf(project, part, depth + 1);
        if (product.length * branches.length > MAX_BRANCHES) return [terminalBranch(opaque(project, origin.roots))];
        product = product.flatMap(({ notes, terminals }) =>
          branches.map((branch) => ({
            notes: [...notes, ...branch.notes.map((note) => ({ ...note, names: false }))],
            terminals: [...terminals, ...branch.terminals],
          })),
        );
      }
      return product;
    }
    case "leaf":
      return origin.type?.isUnion()
        ? [...origin.type.types].sort(enumOrder).map((type) => terminalBranch(leaf(project, type)))
        : [terminalBranch(origin)];
    default:
      return [terminalBranch(origin)];
  }
};

const knownBranches = perProject((_, __: undefined) => new Map<string, readonly Branch[]>());

/** The members of the union that an origin comes to, in written order. */
export const branchesOf = (project: Project, origin: Origin, depth = 0): readonly Branch[] => {
  const known = knownBranches(project, undefined);
  const key = `${origin.id} ${origin.type && idOf(origin.type)}`;
  let branches = known.get(key);
  if (!branches) {
    // A base member may be written in terms of the members that override it, which then ask for its notes.
    const notes = origin.form === "noted" ? [origin.note] : [];
    known.set(key, [{ notes, terminals: [opaque(project, origin.roots, origin.type)] }]);
    try {
      branches = spread(project, origin, depth);
    } finally {
      known.delete(key);
    }
    known.set(key, branches);
  }
  const [only] = branches;
  return only && branches.length === 1 && !only.type && origin.type && !origin.type.isUnion()
    ? [{ ...only, type: origin.type }]
    : branches;
};

export const branchOrigin = (project: Project, { notes, terminals, type }: Branch): Origin =>
  withNotes(project, notes, withType(intersection(project, terminals), type));
