import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type typescript from "typescript";
import { hasTags } from "../../read/tags/stripped-comments.js";
import { inlineTagsBefore, tagImportsFor } from "../apply/declarations.js";
import { printWarnings, toDiagnostic } from "../apply/diagnostics.js";
import { configuredOptions, createPlanner, type Planner } from "../apply/planner.js";
import { sharedOutputOf } from "../apply/shared-output.js";
import { applyToText } from "../apply/to-text.js";
import { ts as bundled, system } from "../workspace/compiler.js";
import type { Config } from "../workspace/config.js";
import type { Recipe } from "./api.js";
import type { Native } from "./compiler.js";
import { fromRemote } from "./diagnostics.js";
import { type NativeProgram, programView } from "./program.js";

/** One project as TypeScript 7 has read it. */
export interface NativeBuild {
  readonly program: NativeProgram;
  readonly diagnostics: () => typescript.Diagnostic[];
  /** The text for each path of the output. A path without one is left from an earlier build. */
  readonly outputs: () => Map<string, string | undefined>;
}

const errorsOf = ({ remote, getCompilerOptions }: NativeProgram): typescript.Diagnostic[] => {
  const { declaration, composite } = getCompilerOptions();
  const early = [...remote.getProgramDiagnostics(), ...remote.getSyntacticDiagnostics()];
  if (early.length > 0) return fromRemote(early);
  const errors = [...remote.getSemanticDiagnostics(), ...remote.getGlobalDiagnostics()];
  return fromRemote([...errors, ...(declaration || composite ? remote.getDeclarationDiagnostics() : [])]);
};

const parse = (fileName: string, text: string): typescript.SourceFile =>
  bundled.createSourceFile(fileName, text, bundled.ScriptTarget.Latest);

/** A comment that has a line of its own is kept in the declarations. */
const withTagsOnOwnLines = ({ ts }: NativeProgram, file: typescript.SourceFile): string => {
  const starts: number[] = [];
  const visit = (node: typescript.Node): void => {
    starts.push(...inlineTagsBefore(ts, file.text, node).map(({ pos }) => pos));
    ts.forEachChild(node, visit);
  };
  visit(file);
  return [0, ...starts].map((start, index) => file.text.slice(start, starts[index])).join("\n");
};

/** The imports go last, where they move no line that a source map names. */
const withTagImports = (source: typescript.SourceFile, fileName: string, text: string): string => {
  const declarations = parse(fileName, text);
  const imports = tagImportsFor(bundled, parse(source.fileName, source.text), declarations).map(
    (node) => `${bundled.createPrinter().printNode(bundled.EmitHint.Unspecified, node, declarations)}\n`,
  );
  return text.replace(/(\/\/# sourceMappingURL=.*)?$/, (mapComment) => imports.join("") + mapComment);
};

/** Other projects read the tags from the declarations, so those of a file with tags keep their comments. */
const declarationsOf = (
  native: Native,
  program: NativeProgram,
  tagged: typescript.SourceFile[],
): [string, string][] => {
  const { OnlyDts } = native.emitOnly;
  const outputs = new Map(program.remote.emitToString(OnlyDts).outputFiles);
  const sources = new Map(tagged.map((file) => [file.fileName, file]));
  const texts = Object.fromEntries(tagged.map((file) => [file.fileName, withTagsOnOwnLines(program, file)]));
  const commented = tagged.length > 0 && program.variant(texts, { removeComments: false, noEmitOnError: false });
  for (const [name, { text, sourceFileName = "" }] of commented ? commented.emitToString(OnlyDts).outputFiles : []) {
    const source = sources.get(sourceFileName);
    if (source) outputs.set(name, { text: name.endsWith(".map") ? text : withTagImports(source, name, text) });
  }
  return [...outputs].map(([name, { text }]) => [name, text]);
};

/** Stands in for a prelude, which is JavaScript already, and slow to emit again. It keeps the prelude's imports. */
const PLACEHOLDER = "__typeseal_prelude";

/** The compiler takes no transformer, so it is given the changed texts. */
const scriptsOf = (native: Native, program: NativeProgram, planFor: Planner): [string, string][] => {
  const texts: Record<string, string> = {};
  const preludes = new Map<string | undefined, string>();
  for (const file of program.getSourceFiles()) {
    const plan = planFor(file);
    if (!plan?.replacements.length) continue;
    const prelude = `${PLACEHOLDER}(${[...plan.modules, ...plan.links].map(({ name }) => name)});`;
    texts[file.fileName] = applyToText(native.ts, file.text, { ...plan, prelude }).toString();
    preludes.set(file.fileName, plan.prelude);
  }
  const { outputFiles } = program.variant(texts, { noEmitOnError: false }).emitToString(native.emitOnly.OnlyJs);
  return [...outputFiles].map(([name, { text, sourceFileName }]) => {
    const at = name.endsWith(".map") || !preludes.has(sourceFileName) ? -1 : text.lastIndexOf(`\n${PLACEHOLDER}(`) + 1;
    return [
      name,
      at < 0 ? text : text.slice(0, at) + preludes.get(sourceFileName) + text.slice(text.indexOf(";", at) + 1),
    ];
  });
};

/** Reads a project. `readsSources` is for a check, which must not need the output of the projects that it refers to. */
export const openBuild = (native: Native, config: Config, readsSources: boolean): NativeBuild => {
  const { ts } = native;
  const recipe: Recipe = {
    rootFiles: config.fileNames,
    compilerOptions: { ...config.nativeOptions, disableSourceOfProjectReferenceRedirect: !readsSources },
    options: { projectReferences: config.projectReferences },
  };
  const snapshot = native.api.createSnapshot({ fileNotifications: { invalidateAll: true }, createPrograms: [recipe] });
  const program = programView(ts, config, recipe, snapshot);
  const options = configuredOptions(config.options);
  const output = sharedOutputOf(ts, program, options);
  const planFor = createPlanner(ts, program, options, { sharing: output?.sharing });

  const diagnostics = (): typescript.Diagnostic[] => {
    const errors = errorsOf(program);
    const plans = program.getSourceFiles().flatMap((file) => planFor(file) ?? []);
    printWarnings(plans.flatMap(({ warnings }) => warnings));
    return [...errors, ...plans.flatMap((plan) => plan.diagnostics.map((problem) => toDiagnostic(bundled, problem)))];
  };

  const outputs = (): Map<string, string | undefined> => {
    const { noEmit, emitDeclarationOnly, declaration, composite } = recipe.compilerOptions;
    if (noEmit) return new Map();
    const tagged = program.getSourceFiles().filter((file) => !file.isDeclarationFile && hasTags(file.text));
    return new Map([
      ...(emitDeclarationOnly ? [] : scriptsOf(native, program, planFor)),
      ...(declaration || composite ? declarationsOf(native, program, tagged) : []),
      ...(output?.modulesOf(planFor) ?? []),
    ]);
  };
  return { program, diagnostics, outputs };
};

/** Writes what has changed, so that a watcher of the output sees no more than that. */
export const writeOutputs = (outputs: ReadonlyMap<string, string | undefined>): void => {
  for (const [fileName, text] of outputs) {
    if (text === undefined) rmSync(fileName, { force: true });
    else if (system.readFile(fileName) !== text) {
      mkdirSync(path.dirname(fileName), { recursive: true });
      writeFileSync(fileName, text);
    }
  }
};
