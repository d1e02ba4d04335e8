import path from "node:path";
import type typescript from "typescript";
import type { PluginOptions } from "../../options.js";
import type { Plan } from "../../plan.js";
import { configuredOptions, createPlanner, type Planner } from "../apply/planner.js";
import { ts } from "./compiler.js";
import { type Config, fileNameOf, nearestConfigPath, referencedPaths } from "./config.js";
import { createService, type Service } from "./service.js";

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
  const lists = (service: Service) => service.config().fileNames.includes(fileName);
  return references.length === 0 || lists(nearest) ? nearest : (references.map(serviceAt).find(lists) ?? nearest);
};

/** The configuration that holds for a file. */
export const configFor = (file: string): Config => serviceFor(fileNameOf(file)).config();

const plannerFor = (program: typescript.Program, options: PluginOptions): Planner => {
  const byOptions = planners.get(program) ?? new Map<string, Planner>();
  const key = JSON.stringify(options);
  planners.set(program, byOptions);
  if (!byOptions.has(key)) byOptions.set(key, createPlanner(ts, program, options, true));
  return byOptions.get(key) as Planner;
};

/** The plan for a file, with what it was made from. */
export interface Planned {
  readonly plan: Plan | undefined;
  /** The files to watch: a change to any of them can change the plan. */
  readonly dependencies: string[];
}

/** The plan for a file whose text a host has, from the types as they are on the disk right now. */
export const planFile = (file: string, text: string, overrides: PluginOptions): Planned => {
  const fileName = fileNameOf(file);
  if (Date.now() - lastUse > PAUSE_MS) expectChanges();
  const service = serviceFor(fileName);
  const config = service.config();
  for (;;) {
    const program = service.programWith(fileName, text);
    const source = program.getSourceFile(fileName);
    const plan = source && plannerFor(program, { ...configuredOptions(config.options), ...overrides })(source);
    const types = plan?.dependencies().filter((dependency) => dependency !== fileName) ?? [];
    lastUse = Date.now();
    if (!service.recheck(types))
      return { plan, dependencies: plan?.replacements.length ? [...types, ...config.sources] : types };
  }
};
