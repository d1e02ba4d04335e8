import path from "node:path";
import type ts from "typescript";
import type { TypeScript } from "../plan.js";
import { type Checker, checkerOf } from "./checker.js";
import { relativePath } from "./paths.js";

/** A program, with what has been worked out about it. */
export interface Project {
  readonly ts: TypeScript;
  readonly program: ts.Program;
  readonly checker: Checker;
}

/** The project for a program. */
export const createProject = (ts: TypeScript, program: ts.Program): Project => ({
  ts,
  program,
  checker: checkerOf(program),
});

/** Caches `compute` for each key, for the life of a project. */
export const perProject = <Key, Value>(
  compute: (project: Project, key: Key) => Value,
): ((project: Project, key: Key) => Value) => {
  const caches = new WeakMap<Project, Map<Key, Value>>();
  return (project, key) => {
    const cache = caches.get(project) ?? new Map<Key, Value>();
    caches.set(project, cache);
    if (!cache.has(key)) cache.set(key, compute(project, key));
    return cache.get(key) as Value;
  };
};

const ids = new WeakMap<object, number>();
let lastId = 0;

/** A number that stands for a node, symbol or type in a cache key. */
export const idOf = (object: object): number => {
  if (!ids.has(object)) ids.set(object, ++lastId);
  return ids.get(object) as number;
};

/** Whether a node is in an installed package. */
export const isInstalled = (node: ts.Node): boolean => node.getSourceFile().fileName.includes("/node_modules/");

/** The TypeScript modules of a program that are the user's own source. */
export const ownSources = perProject(({ ts, program }, _: undefined) =>
  program.getSourceFiles().filter((file) => isModuleSource(ts, file) && !isInstalled(file)),
);

/** Whether a file is the source of a TypeScript module. */
export const isModuleSource = (ts: TypeScript, file: ts.SourceFile): boolean =>
  !file.isDeclarationFile && /\.[cm]?tsx?$/.test(file.fileName) && ts.isExternalModule(file);

/** Whether a node is in one of the compiler's own declaration files. */
export const isBuiltIn = ({ program }: Project, node: ts.Node): boolean =>
  program.isSourceFileDefaultLibrary(node.getSourceFile());

interface Manifest {
  readonly directory: string;
  readonly exports?: unknown;
  readonly name?: string;
  readonly dependencies?: object;
  readonly peerDependencies?: object;
  readonly devDependencies?: object;
}

const manifestIn: (project: Project, directory: string) => Manifest | undefined = perProject(
  (project, directory: string) => {
    const { ts } = project;
    const file = `${directory}/package.json`;
    const manifest = ts.sys.fileExists(file) ? ts.readConfigFile(file, ts.sys.readFile).config : undefined;
    const parent = path.posix.dirname(directory);
    return manifest?.name ? { ...manifest, directory } : parent === directory ? undefined : manifestIn(project, parent);
  },
);

/** The package.json of the package that a file belongs to. */
export const manifestOf = (project: Project, file: ts.SourceFile): Manifest | undefined =>
  manifestIn(project, path.posix.dirname(file.fileName));

const packageNameOf = (project: Project, file: ts.SourceFile): string | undefined => manifestOf(project, file)?.name;

/** Whether two files belong to one package. */
export const sharePackage = (project: Project, first: ts.SourceFile, second: ts.SourceFile): boolean =>
  isInstalled(first) === isInstalled(second) && packageNameOf(project, first) === packageNameOf(project, second);

/** Whether a node is in an installed package that does not depend on typeseal, and so was not written for it. */
export const isForeign = (project: Project, node: ts.Node): boolean => {
  if (!isInstalled(node)) return false;
  const manifest = manifestOf(project, node.getSourceFile());
  return !("typeseal" in { ...manifest?.dependencies, ...manifest?.peerDependencies, ...manifest?.devDependencies });
};

/** Whether a file says at its top that a tool wrote it. */
export const isGenerated = perProject((_, { text }: ts.SourceFile) =>
  /auto-?generated|generated (by|via)|@generated/i.test(
    /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/.exec(text.slice(0, 1000))?.[0] ?? "",
  ),
);

/** A fault in a package or in generated code is not the user's to mend. */
export const isUneditable = (project: Project, node: ts.Node): boolean =>
  isInstalled(node) || isGenerated(project, node.getSourceFile());

/** Whether a file is part of typeseal's own runtime, however it was installed or linked. */
export const isTypesealFile = (project: Project, file: ts.SourceFile): boolean =>
  file.fileName.includes("/runtime-min/") && packageNameOf(project, file) === "typeseal";

/** The name that typeseal exports a symbol under, if it is typeseal's. */
export const typesealName = (project: Project, symbol: ts.Symbol | undefined): string | undefined => {
  const declaration = symbol?.declarations?.[0];
  if (!declaration || !isTypesealFile(project, declaration.getSourceFile())) return undefined;
  return symbol.name;
};

/** A file as `$defs` keys name it: its package, or its path from the tsconfig without the extension. */
export const moduleNameOf = (project: Project, file: ts.SourceFile): string => {
  const { program } = project;
  const isPackage = isInstalled(file) || program.isSourceFileFromExternalLibrary(file);
  const { configFilePath } = program.getCompilerOptions();
  const root = typeof configFilePath === "string" ? path.posix.dirname(configFilePath) : program.getCurrentDirectory();
  return (
    (isPackage && packageNameOf(project, file)) ||
    relativePath(root, file.fileName).replace(/(\.d)?\.[cm]?[jt]sx?$/, "")
  );
};

/** What a symbol stands for, through any imports. */
export const unaliased = ({ ts, checker }: Project, symbol: ts.Symbol): ts.Symbol =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** The symbol that a name stands for, through any imports. */
export const symbolAt = (project: Project, node: ts.Node): ts.Symbol | undefined => {
  const { ts, checker } = project;
  const symbol = ts.isShorthandPropertyAssignment(node.parent)
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  return symbol && unaliased(project, symbol);
};

/** Orders nodes as they were written: by file, then by position. */
export const byPosition = (a: ts.Node | undefined, b: ts.Node | undefined): number => {
  if (!a || !b) return Number(!a) - Number(!b);
  const [first, second] = [a.getSourceFile().fileName, b.getSourceFile().fileName];
  return first === second ? a.pos - b.pos : first < second ? -1 : 1;
};

/** Whether a node is declared by the language or by a JavaScript runtime. */
export const isPlatform = (project: Project, node: ts.Node): boolean =>
  isBuiltIn(project, node) ||
  /\/node_modules\/(@types\/node|undici-types|bun-types)\//.test(node.getSourceFile().fileName);
