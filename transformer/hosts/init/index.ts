import { existsSync, realpathSync, writeFileSync } from "node:fs";
import path from "node:path";
import { getPackagesSync } from "@manypkg/get-packages";
import { SetUpError } from "../../options.js";
import { relativePath } from "../../read/paths.js";
import { findsTypeseal } from "../workspace/packages.js";
import { setUpBundlers } from "./bundlers.js";
import { setUpJest } from "./jest.js";
import { contentsOf } from "./json-file.js";
import { setUpNest } from "./nest.js";
import { type Manifest, openPackage, type Package } from "./package.js";
import { setUpScripts } from "./scripts.js";
import { setUpTsconfig } from "./tsconfig.js";

/** The packages of the workspace that has its root here, if one has. */
const membersOf = (root: Package): Package[] | undefined => {
  if (!root.entries.includes("pnpm-workspace.yaml") && !contentsOf<Manifest>(root.manifest).workspaces)
    return undefined;
  const { packages, rootDir } = getPackagesSync(root.directory);
  const members = packages.filter(({ dir }) => dir !== rootDir);
  return rootDir === root.directory && members.length > 0 ? members.map(({ dir }) => openPackage(dir)) : undefined;
};

const setUp = (own: Package, isWorkspaceRoot: boolean): void => {
  const isBundled = [setUpBundlers(own), setUpNest(own)].includes(true);
  setUpJest(own);
  // The root of a workspace has no sources of its own, unless it has a tsconfig for them.
  if (!isWorkspaceRoot || own.entries.includes("tsconfig.json")) setUpTsconfig(own, isBundled);
  setUpScripts(own, isBundled || isWorkspaceRoot);
};

const setUpMember = (own: Package): void => {
  if (!own.entries.includes("tsconfig.json") && !own.dependencies.has("typeseal")) return;
  if (findsTypeseal(own.manifest.path)) setUp(own, false);
  else
    own.toDo.push(
      "If it has calls, or bundles sources that have, add typeseal to its dependencies and run this again.",
    );
};

/** `typeseal init`: sets a project up, and says what it did and what it could not. */
export const init = (folder: string): void => {
  const directory = realpathSync(folder);
  if (!existsSync(path.join(directory, "package.json")))
    throw new SetUpError("there is no package.json in this folder. Run `npm init` first.");
  const root = openPackage(directory);
  const members = membersOf(root);
  setUp(root, members !== undefined);
  for (const member of members ?? []) setUpMember(member);

  const packages = [root, ...(members ?? [])];
  for (const { path: file, original, text } of packages.flatMap(({ changed }) => changed))
    if (text !== original) writeFileSync(file, text);
  const linesOf = (kind: "done" | "notes" | "toDo", label: string) =>
    packages.flatMap((own) => {
      const place = own === root ? "" : `${relativePath(directory, own.directory)}: `;
      return [...new Set(own[kind])].map((line) => label + place + line);
    });
  const [done, toDo] = [linesOf("done", ""), linesOf("toDo", "To do: ")];
  const isUnchanged = done.length + toDo.length === 0;
  console.log([...(isUnchanged ? ["Nothing to change."] : done), ...linesOf("notes", "Note: "), ...toDo].join("\n"));
};
