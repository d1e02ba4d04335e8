import type ts from "typescript";
import type { PluginOptions } from "../../options.js";
import type { Plan, Sharing } from "../../plan.js";
import { findSites, jsonByValue } from "../../read/calls/sites.js";
import { isCommonSite } from "../../read/calls/uses.js";
import { idOf, isInstalled, type Project, perProject } from "../../read/project.js";
import { ambientFiles } from "../../read/references.js";

// From one program to the next, TypeScript keeps the tree of each file that did not change.

interface Entry {
  readonly plan: Plan;
  readonly setting: string;
  readonly files: readonly (ts.SourceFile | undefined)[];
}

const entries = new WeakMap<ts.SourceFile, Entry>();
const surroundings = new Map<string, number>();

/** Stands for all that can change a type from afar: the options, which files exist, packages and global declarations. */
const surroundingsOf = perProject((project, _: undefined) => {
  const { program } = project;
  const files = program.getSourceFiles().map((file) => (isInstalled(file) ? idOf(file) : file.fileName));
  const key = JSON.stringify([
    program.getCompilerOptions(),
    files,
    ambientFiles(project, undefined).map(idOf),
    jsonByValue(project, undefined),
  ]);
  if (surroundings.size > 20) surroundings.clear();
  if (!surroundings.has(key)) surroundings.set(key, idOf({}));
  return surroundings.get(key);
});

/** Made apart from the project, so that a kept plan does not hold on to its program. */
const giving = (names: string[]) => (): string[] => names;

/** The plan that an earlier program gave for a file, if nothing that it rests on has changed since. */
export const reusingPlan = (
  project: Project,
  file: ts.SourceFile,
  options: PluginOptions,
  sharing: Sharing | undefined,
  make: () => Plan,
): Plan => {
  const { program } = project;
  const sites = findSites(project, file).map((site) => [
    site.form,
    site.node.pos,
    site.node.end,
    sharing && (sharing.isForAll ? "all" : isCommonSite(project, site)),
  ]);
  if (sites.length === 0) return make();
  const setting = JSON.stringify([surroundingsOf(project, undefined), options, sites, sharing?.specifierOf(file, "")]);
  const known = entries.get(file);
  if (known?.setting === setting && known.files.every((used) => used && program.getSourceFile(used.fileName) === used))
    return known.plan;

  const made = make();
  const plan = { ...made, dependencies: giving(made.dependencies()) };
  if (plan.diagnostics.length === 0)
    entries.set(file, { plan, setting, files: plan.dependencies().map((name) => program.getSourceFile(name)) });
  return plan;
};
