import { isBuiltIn, type Project } from "../project.js";
import { type Branch, branchesOf, branchOrigin } from "./branches.js";
import { propertyOf } from "./members.js";
import { type Origin, opaque, unionOrigin } from "./origin.js";

const awaitedBranch = (project: Project, branch: Branch): Origin | undefined => {
  if (!propertyOf(project, branch.terminals, "then")) return undefined;
  const [terminal] = branch.terminals;
  const isPromise =
    terminal?.form === "object" && terminal.symbol.declarations?.some((node) => isBuiltIn(project, node));
  const [value] = isPromise ? terminal.scope.bindings.values() : [];
  return value ? awaited(project, value) : opaque(project, branchOrigin(project, branch).roots);
};

/** `Awaited` is written in terms of callbacks, which cannot be followed. For the platform's promises it is plain. */
export const awaited = (project: Project, origin: Origin): Origin => {
  const branches = branchesOf(project, origin);
  const values = branches.map((branch) => awaitedBranch(project, branch));
  if (!values.some(Boolean)) return origin;
  return unionOrigin(
    project,
    branches.map((branch, index) => values[index] ?? branchOrigin(project, branch)),
  );
};
