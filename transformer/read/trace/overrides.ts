import type ts from "typescript";
import type { Project } from "../project.js";
import { branchesOf, branchOrigin } from "./branches.js";
import { inherited } from "./members.js";
import { intersection, type Origin, unionOrigin, withNotes, withType } from "./origin.js";
import { suspectsOf } from "./suspects.js";

const isOrExtends = (project: Project, origin: Origin, base: Origin): boolean =>
  origin.id === base.id ||
  (origin.form === "object" && inherited(project, origin).some((parent) => isOrExtends(project, parent, base)));

/** A member under a wider type that its values are also of, if that type has any tags to add. */
export const alsoOf = (project: Project, member: Origin, wider: Origin): Origin => {
  if (suspectsOf(project, wider).length === 0) return member;
  const own = branchesOf(project, member).flatMap(({ terminals }) => terminals);
  const addsTags = branchesOf(project, wider).some(
    ({ notes, terminals }) =>
      notes.length > 0 ||
      terminals.some((base) => base.form !== "leaf" && !own.some((terminal) => isOrExtends(project, terminal, base))),
  );
  return addsTags ? withType(intersection(project, [member, wider]), member.type) : member;
};

/** A subtype's value is also its base's, so the base member's tags hold, unless `declarations` state them again. */
export const overriding = (
  project: Project,
  member: Origin,
  base: Origin,
  declarations: readonly ts.Node[],
): Origin => {
  const branches = branchesOf(project, base);
  const onAll = (branches[0]?.notes ?? []).filter((note) =>
    branches.every(({ notes }) => notes.some(({ declaration }) => declaration === note.declaration)),
  );
  const within = branches.map((branch) =>
    branchOrigin(project, { ...branch, notes: branch.notes.slice(onAll.length) }),
  );
  const notes = onAll
    .filter(({ declaration }) => !project.ts.isEnumDeclaration(declaration))
    .map(({ declaration, overriddenBy = [] }) => ({
      declaration,
      partial: true,
      overriddenBy: [...overriddenBy, ...declarations],
    }));
  return withNotes(project, notes, alsoOf(project, member, unionOrigin(project, within)));
};
