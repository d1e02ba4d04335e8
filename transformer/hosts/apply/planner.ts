import type ts from "typescript";
import { compile } from "../../compile.js";
import { type PluginOptions, readPluginOptions } from "../../options.js";
import type { Plan, Sharing, TypeScript } from "../../plan.js";
import { createProject, isModuleSource, type Project } from "../../read/project.js";
import { reusingPlan } from "./plan-cache.js";

/** The name that a plugin entry gives the transformer. */
export const TRANSFORMER = "typeseal/transformer";

/** Gives the plan for a file of one program, or nothing for a file that is not the user's own source. */
export type Planner = (file: ts.SourceFile) => Plan | undefined;

/** What a planner must know of its host. */
export interface Hosting {
  /** More programs will follow this one, so plans are worth keeping. */
  readonly lives?: boolean;
  readonly sharing?: Sharing;
}

/** The planner for a program. */
export const createPlanner = (
  ts: TypeScript,
  program: ts.Program,
  options: PluginOptions,
  { lives, sharing }: Hosting = {},
): Planner => {
  let project: Project | undefined;
  const plans = new Map<ts.SourceFile, Plan>();
  return (file) => {
    if (!isModuleSource(ts, file)) return undefined;
    if (plans.has(file)) return plans.get(file);
    project ??= createProject(ts, program);
    const make = compile.bind(undefined, project, file, options, sharing);
    plans.set(file, lives ? reusingPlan(project, file, options, sharing, make) : make());
    return plans.get(file);
  };
};

/** The options in a tsconfig's plugin entry, which hold in every host. */
export const configuredOptions = ({ plugins }: ts.CompilerOptions): PluginOptions => {
  const entries = Array.isArray(plugins) ? (plugins as { transform?: string }[]) : [];
  return readPluginOptions(entries.find((entry) => entry?.transform === TRANSFORMER) ?? {});
};
