import path from "node:path";
import type ts from "typescript";
import type { TypeScript } from "../plan.js";

/** A program, with what has been worked out about it. */
export interface Project {
  readonly ts: TypeScript;
  readonly program: ts.Program;
  readonly checker: ts.TypeChecker;
}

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

export const isInstalled = (node: ts.Node): boolean => node.getSourceFile().fileName.includes("/node_modules/");

export const isBuiltIn = ({ program }: Project, node: ts.Node): boolean =>
  program.isSourceFileDefaultLibrary(node.getSourceFile());

const packageNameIn: (project: Project, directory: string) => string | undefined = perProject(
  (project, directory: string) => {
    const { ts } = project;
    const manifest = `${directory}/package.json`;
    const name = ts.sys.fileExists(manifest) ? ts.readConfigFile(manifest, ts.sys.readFile).config?.name : undefined;
    const parent = path.posix.dirname(directory);
    return name ?? (parent === directory ? undefined : packageNameIn(project, parent));
  },
);

const packageNameOf = (project: Project, file: ts.SourceFile): string | undefined =>
  packageNameIn(project, path.posix.dirname(file.fileName));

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
  const root = typeof configFilePath === "string" ? path.dirname(configFilePath) : program.getCurrentDirectory();
  return (
    (isPackage && packageNameOf(project, file)) ||
    path
      .relative(root, file.fileName)
      .replaceAll(path.sep, "/")
      .replace(/(\.d)?\.[cm]?[jt]sx?$/, "")
  );
};

/** The symbol that a name stands for, through any imports. */
export const symbolAt = ({ ts, checker }: Project, node: ts.Node): ts.Symbol | undefined => {
  const symbol = ts.isShorthandPropertyAssignment(node.parent)
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
};

export const constituentsOf = (type: ts.Type): readonly ts.Type[] => (type.isUnion() ? type.types : [type]);

export const partsOf = (type: ts.Type): readonly ts.Type[] => (type.isIntersection() ? type.types : [type]);

/** The checker stands in for what it could not resolve with an `any` of its own. */
export const isUnresolved = ({ ts, checker }: Project, type: ts.Type): boolean =>
  (type.flags & ts.TypeFlags.Any) !== 0 &&
  type !== checker.getAnyType() &&
  /error|unresolved/.test((type as { intrinsicName?: string }).intrinsicName ?? "");

/** Orders nodes as they were written: by file, then by position. */
export const byPosition = (a: ts.Node | undefined, b: ts.Node | undefined): number => {
  if (!a || !b) return Number(!a) - Number(!b);
  const [first, second] = [a.getSourceFile().fileName, b.getSourceFile().fileName];
  return first === second ? a.pos - b.pos : first < second ? -1 : 1;
};
