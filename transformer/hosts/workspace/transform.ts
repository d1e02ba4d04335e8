import { createHash } from "node:crypto";
import type { SourceMap } from "magic-string";
import type { Plan, Problem, TypeScript } from "../../plan.js";
import { formatDiagnostics, printWarnings, toDiagnostic } from "../apply/diagnostics.js";
import { applyToText } from "../apply/to-text.js";
import { system, ts } from "./compiler.js";
import { applyToComponent, problemsInComponent } from "./component-output.js";
import { isComponent, isTyped, realFileOf, scriptNameOf, scriptsIn, scriptTextOf } from "./components.js";
import { findsTypeseal } from "./packages.js";
import { strayCalls } from "./stray-calls.js";
import { type Asking, planFile } from "./workspace.js";

const isInstalled = (file: string): boolean => /[\\/]node_modules[\\/]/.test(file);

/** Whether a file is TypeScript source of the user's own. */
export const isOwnSource = (file: string): boolean =>
  /\.[cm]?tsx?$/.test(file) && !/\.d\.[cm]?ts$|^\0/.test(file) && !isInstalled(file);

/** Code with its source map. */
export interface Output {
  readonly code: string;
  readonly map: SourceMap;
}

/** What transforming one file gave. */
export interface Transformed {
  /** The changed text, unless the file has no call. */
  readonly output?: Output;
  readonly dependencies: readonly string[];
  /** The compile errors, with their code frames. */
  readonly errors?: string;
}

const outputs = new WeakMap<Plan, Output>();
const lastOutputs = new Map<string, string>();

const outputOf = (compiler: TypeScript, file: string, source: string, plan: Plan): Output => {
  const text = (isComponent(file) ? applyToComponent : applyToText)(compiler, source, plan);
  return { code: text.toString(), map: text.generateMap({ source: file, includeContent: true, hires: "boundary" }) };
};

/** An error in a component's script is shown in the component. */
const inRealFile = (problem: Problem): Problem => {
  const { fileName, text } = problem.file;
  const real = realFileOf(fileName);
  if (real === fileName) return problem;
  return { ...problem, file: ts.createSourceFile(real, system.readFile(real) ?? text, ts.ScriptTarget.Latest) };
};

const errorsOf = (problems: readonly Problem[]): string | undefined =>
  formatDiagnostics(
    ts,
    problems.map((problem) => toDiagnostic(ts, inRealFile(problem))),
  ) || undefined;

/** Why the calls of a file cannot be transformed, with the fix. Nothing if they can. */
const obstacleIn = (file: string, source: string): string | undefined => {
  if (isInstalled(file)) return "installed packages are not transformed. The package must publish compiled code";
  if (isComponent(file)) return isTyped(source) ? undefined : 'its script has no types. Write <script lang="ts">';
  return isOwnSource(file) ? undefined : "only TypeScript, Vue and Svelte files are transformed. Move it to a .ts file";
};

const UNRESOLVED = 'TypeScript cannot resolve "typeseal" from here. Add it to the dependencies of this package';

/** What a host asks for one file. */
export interface Transforming extends Omit<Asking, "alias"> {
  /** Set where the bundler's id has a query: the text may then be one that another plugin made from the file. */
  readonly query?: string;
}

/** What every host but tspc and the editor does with a file. */
export const transformText = (file: string, given: string, { query, ...asking }: Transforming): Transformed => {
  const source = given.replace(/^\uFEFF/, "");
  // Each way to typeseal or to a wrapper begins with an import. A plugin that is listed twice is given its own output.
  const isDone = !source.includes("import") || lastOutputs.get(file) === source;
  if (isDone || (isComponent(file) && scriptsIn(source).length === 0)) return { dependencies: [] };
  const [name, text] = isComponent(file) ? [scriptNameOf(file, source), scriptTextOf(source)] : [file, source];
  const obstacle = obstacleIn(file, source);
  if (obstacle) return { dependencies: [], errors: errorsOf(strayCalls(name, text, obstacle)) };

  const tag = query && source !== system.readFile(file) && createHash("sha256").update(query).digest("hex").slice(0, 8);
  const { plan, dependencies, compiler } = planFile(name, text, {
    ...asking,
    alias: tag ? name.replace(/(?=\.\w+$)/, `.${tag}`) : undefined,
    // What is declared in a component's script is made anew for each instance of it.
    ...(asking.shared && isComponent(file) && { shared: "all" }),
    // A package that only calls another's wrappers need not depend on typeseal.
    ...(!findsTypeseal(file) && { shared: "none", options: { ...asking.options, helpers: "inline" } }),
  });
  if (!plan || plan.replacements.length === 0)
    return { dependencies, errors: errorsOf(strayCalls(name, text, UNRESOLVED)) };
  printWarnings(plan.warnings);
  // A component's markup can change while its plan stays.
  if (!outputs.has(plan) || isComponent(file)) outputs.set(plan, outputOf(compiler, file, source, plan));
  const output = outputs.get(plan) as Output;
  lastOutputs.set(file, output.code);
  const problems = [...plan.diagnostics, ...(isComponent(file) ? problemsInComponent(compiler, source, plan) : [])];
  return { output, dependencies, errors: errorsOf(problems) };
};
