import type ts from "typescript";
import { createAnalyzer } from "./analyze/index.js";
import { createEmitter, type EmitSettings, type Emitter } from "./emit/index.js";
import type { PluginOptions } from "./options.js";
import { CODES, ownFault, type Plan, type Problem, problemAt, type Replacement, type Sharing } from "./plan.js";
import { neededImports } from "./read/calls/imports.js";
import { readTasks } from "./read/calls/tasks.js";
import type { Project } from "./read/project.js";
import { filesBehind } from "./read/references.js";
import type { Need, Task } from "./request.js";

const unusedPrefix = ({ text }: ts.SourceFile): string => {
  let prefix = "__typeseal";
  while (text.includes(prefix)) prefix += "_";
  return prefix;
};

/** The text for a need, or the problems that stand in its way. */
const meet = (emitter: Emitter, need: Need, node: ts.Node): string | readonly Problem[] => {
  if ("problems" in need) return need.problems;
  if ("helper" in need) return emitter.helper(need.helper);

  try {
    return emitter.request(need);
  } catch (error) {
    // The runtime's own refusals, such as of a shape that a provider cannot express.
    const reason = error instanceof TypeError && /^typeseal: (.*)/s.exec(error.message)?.[1];
    if (!reason) throw error;
    return [problemAt(node, CODES.underivable, `Cannot derive ${need.name}: ${reason}.`)];
  }
};

const carryOut = (emitter: Emitter, { node, needs, replace }: Task, diagnostics: Problem[]): Replacement => {
  const texts = needs.map((need) => meet(emitter, need, node));
  const problems = texts.flatMap((text) => (typeof text === "string" ? [] : text));
  if (problems.length === 0) return replace(texts as string[]);
  diagnostics.push(...problems);
  const reason = problems.map(({ code, message }) => `NOLA${code}: ${message}`).join("\n");
  return { form: "expression", node, text: `${emitter.refusal(reason)}()` };
};

type Generated = Pick<Plan, "prelude" | "modules" | "units" | "links" | "replacements"> & { diagnostics: Problem[] };

const generate = (tasks: readonly Task[], settings: EmitSettings): Generated => {
  const requests = tasks.flatMap(({ needs }) => needs.filter((need) => "type" in need));
  const emitter = createEmitter(createAnalyzer(), requests, settings);
  const diagnostics: Problem[] = [];
  const replacements = tasks.map((task) => carryOut(emitter, task, diagnostics));
  return { ...emitter.finish(), replacements, diagnostics };
};

/** Calls share their code, so only generating each alone shows which of them met a fault of ours. */
const generateDespiteFaults = (tasks: readonly Task[], settings: EmitSettings): Generated => {
  const isolate = (task: Task): Task => {
    try {
      generate([task], settings);
      return task;
    } catch (error) {
      const name = task.needs.find((need) => "name" in need)?.name ?? "this type";
      return { ...task, needs: [{ problems: [ownFault(task.node, name, error)] }] };
    }
  };
  try {
    return generate(tasks, settings);
  } catch {
    return generate(tasks.map(isolate), settings);
  }
};

export { moduleOf } from "./emit/shared.js";

/** One file goes in, and the plan for changing it comes out. */
export const compile = (
  project: Project,
  file: ts.SourceFile,
  { helpers, ...defaults }: PluginOptions,
  sharing?: Sharing,
): Plan => {
  const { ts, checker } = project;
  const importsHelpers = helpers === "import";
  const { tasks, warnings, sources } = readTasks(project, file, defaults, importsHelpers, sharing);
  const specifierOf = sharing && ((unit: string) => sharing.specifierOf(file, unit));
  const isShadowed = (name: string) =>
    (file.text.includes(name) || file.text.includes("\\u")) &&
    checker.resolveName(name, file, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, true) !== undefined;
  const generated = generateDespiteFaults(tasks, {
    prefix: unusedPrefix(file),
    importsHelpers,
    isShadowed,
    specifierOf,
    sharesAll: sharing?.isForAll,
  });
  const { replacements, diagnostics } = generated;

  return {
    ...generated,
    imports: replacements.length > 0 ? neededImports(project, file, replacements) : new Map(),
    dependencies: () => (sources.length > 0 ? filesBehind(project, sources) : []),
    diagnostics: withoutRepeats(diagnostics),
    warnings: withoutRepeats(warnings),
  };
};

const withoutRepeats = (problems: readonly Problem[]): Problem[] => [
  ...new Map(
    problems.map((problem) => [`${problem.file.fileName} ${problem.start} ${problem.message}`, problem]),
  ).values(),
];
