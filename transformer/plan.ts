import type ts from "typescript";

/** The `typescript` module. It comes from ts-patch in one host, and from ts-morph in another. */
export type TypeScript = typeof ts;

/** The numbers of typeseal's compile errors. */
export const CODES = { underivable: 2002, badTag: 2012, badCriteria: 2015, setUp: 2020 } as const;

/** A compile error, or a warning about a file that the user cannot edit. */
export interface Problem {
  readonly code: (typeof CODES)[keyof typeof CODES];
  readonly message: string;
  readonly file: ts.SourceFile;
  readonly start: number;
  readonly length: number;
}

/** A problem that stands at a node. */
export const problemAt = (node: ts.Node, code: Problem["code"], message: string): Problem => ({
  code,
  message,
  file: node.getSourceFile(),
  start: node.getStart(),
  length: node.getWidth(),
});

/** A fault in typeseal itself, reported at the call that met it. */
export const ownFault = (call: ts.Node, name: string, error: unknown): Problem =>
  problemAt(
    call,
    CODES.underivable,
    `Cannot derive ${name}: typeseal has a fault of its own here (${error}). Please report it, with this type.`,
  );

/** One change to the user's code. The changes inside a kept argument still apply. */
export type Replacement =
  /** The node becomes `text`. */
  | { readonly form: "expression"; readonly node: ts.Expression; readonly text: string }
  /** The call becomes `text(argument)`. */
  | { readonly form: "call"; readonly node: ts.CallExpression; readonly text: string; readonly argument: ts.Expression }
  /** The node becomes `text(node)`. */
  | { readonly form: "wrap"; readonly node: ts.Expression; readonly text: string }
  /** The call gets `text` after its arguments. */
  | { readonly form: "append"; readonly node: ts.CallExpression | ts.NewExpression; readonly text: string };

/** Something outside the prelude that it needs under `name`. It has one of the other two fields. */
export interface Link {
  readonly name: string;
  /** A module, which is imported as a namespace. */
  readonly from?: string;
  /** A top-level name of the file, which a function returns. */
  readonly local?: string;
}

/** A function that several files need. */
export interface Unit {
  /** It is made from the text, so equal units have one name. */
  readonly name: string;
  /** The expression for the function. */
  readonly value: string;
  readonly helpers: readonly string[];
  /** The names of the units that it uses. */
  readonly needs: readonly string[];
}

/** How a host has files share their code. */
export interface Sharing {
  /** The specifier, from a file, of the module that holds a unit. */
  readonly specifierOf: (file: ts.SourceFile, unit: string) => string;
  /** Even a type that only one file uses is shared. */
  readonly isForAll?: boolean;
}

/** What must change in one file. A host only applies it. */
export interface Plan {
  /** Hoisted declarations, which may stand anywhere at the top level. */
  readonly prelude: string;
  /** The modules of helpers and of units that the file needs before all else. */
  readonly modules: readonly Required<Omit<Link, "local">>[];
  /** The units that it needs, each after those that it uses. */
  readonly units: readonly Unit[];
  /** The ways to the user's functions. */
  readonly links: readonly Link[];
  readonly replacements: readonly Replacement[];
  /** For each import of typeseal, the bindings that are still needed. */
  readonly imports: ReadonlyMap<ts.ImportDeclaration, ReadonlySet<ts.Node>>;
  /** The files that the generated code was derived from. */
  readonly dependencies: () => string[];
  readonly diagnostics: readonly Problem[];
  readonly warnings: readonly Problem[];
}
