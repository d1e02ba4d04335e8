import path from "node:path";
import type typescript from "typescript";
import type { PluginOptions } from "../../options.js";
import type { Plan, TypeScript } from "../../plan.js";
import { calledDeclarations } from "../../read/calls/wrappers.js";
import { fileNameOf } from "../../read/paths.js";
import { createProject } from "../../read/project.js";
import { filesOf } from "../../read/references.js";
import { configuredOptions, createPlanner, type Planner } from "../apply/planner.js";
import { compilerOf } from "../native/program.js";
import { realFileOf } from "./components.js";
import { type Config, nearestConfigPath, referencedPaths } from "./config.js";
import { createService, type Service } from "./service.js";
import { keepUnits, virtualSharing, virtualText } from "./virtual.js";

/** After a pause this long a new build has begun, and anything may have changed. */
const PAUSE_MS = 200;

const services = new Map<string | undefined, Service>();
const configPaths = new Map<string, string | undefined>();
const planners = new WeakMap<typescript.Program, Map<string, Planner>>();
const refreshed = new Set<Service>();
let lastUse = 0;

/** Says that a new build begins. */
export const expectChanges = (): void => {
  refreshed.clear();
  configPaths.clear();
};

const serviceAt = (configPath: string | undefined): Service => {
  let service = services.get(configPath);
  if (!service) {
    service = createService(configPath);
    services.set(configPath, service);
  } else if (!refreshed.has(service)) service.refresh();
  refreshed.add(service);
  return service;
};

/** The service of the nearest tsconfig, or of the project it refers to that lists the file. */
export const serviceFor = (fileName: string): Service => {
  const directory = path.dirname(fileName);
  if (!configPaths.has(directory)) configPaths.set(directory, nearestConfigPath(directory));
  const nearest = serviceAt(configPaths.get(directory));
  const references = referencedPaths(nearest.config());
  const lists = (service: Service) => service.roots().includes(fileName);
  return references.length === 0 || lists(nearest) ? nearest : (references.map(serviceAt).find(lists) ?? nearest);
};

/** The configuration that holds for a file. */
export const configFor = (file: string): Config => serviceFor(fileNameOf(file)).config();

/** Which types go into virtual modules, for a host that has those. */
export type Shared = "none" | "common" | "all";

const plannerFor = (
  program: typescript.Program,
  options: PluginOptions,
  directory: string,
  shared: Shared,
): Planner => {
  const byOptions = planners.get(program) ?? new Map<string, Planner>();
  const key = JSON.stringify([options, shared]);
  planners.set(program, byOptions);
  const sharing = shared === "none" ? undefined : virtualSharing(directory, shared === "all");
  if (!byOptions.has(key))
    byOptions.set(key, createPlanner(compilerOf(program), program, options, { lives: true, sharing }));
  return byOptions.get(key) as Planner;
};

/** The plan for a file, with what it was made from. */
export interface Planned {
  readonly plan: Plan | undefined;
  /** The compiler whose nodes the plan names. */
  readonly compiler: TypeScript;
  /** The files to watch: a change to any of them can change the plan. */
  readonly dependencies: string[];
}

/** What a host asks for. */
export interface Asking {
  readonly options: PluginOptions;
  readonly shared?: Shared;
  /** The name for a text that was made from the file, and so must not take the file's place among the types. */
  readonly alias?: string;
}

/** The plan for a file whose text a host has, from the types as they are on the disk right now. */
export const planFile = (
  file: string,
  text: string | undefined,
  { options, shared = "none", alias }: Asking,
): Planned => {
  if (Date.now() - lastUse > PAUSE_MS) expectChanges();
  const service = serviceFor(fileNameOf(file));
  const fileName = fileNameOf(alias ?? file);
  const config = service.config();
  const directory = config.sources[0] ? path.posix.dirname(config.sources[0]) : fileNameOf(".");
  for (;;) {
    const program = service.programWith(fileName, text);
    const compiler = compilerOf(program);
    const source = program.getSourceFile(fileName);
    const plan =
      source && plannerFor(program, { ...configuredOptions(config.options), ...options }, directory, shared)(source);
    keepUnits(directory, plan);
    const project = createProject(compiler, program);
    const callees = source && plan ? filesOf(project, calledDeclarations(project, source)) : [];
    const types = [...new Set([...(plan?.dependencies() ?? []), ...callees])].filter((own) => own !== fileName);
    lastUse = Date.now();
    if (!service.recheck(types)) {
      const dependencies = [...types.map(realFileOf), ...(plan?.replacements.length ? config.sources : [])];
      return { plan, compiler, dependencies };
    }
  }
};

/** The text of a virtual module. A bundler's cache may hold a file that needs one, so each file may have to be planned for it. */
export const loadVirtual = (id: string, overrides: PluginOptions): string | undefined => {
  if (virtualText(id) === undefined) {
    const nearest = serviceFor(fileNameOf(id));
    for (const service of [nearest, ...referencedPaths(nearest.config()).map(serviceAt)])
      for (const file of service.roots()) planFile(file, undefined, { options: overrides, shared: "all" });
  }
  return virtualText(id);
};
