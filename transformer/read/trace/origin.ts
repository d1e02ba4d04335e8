import type ts from "typescript";
import { idOf, type Project, perProject } from "../project.js";

// The checker says what a type is, but it erases primitive aliases, and with them their tags; it
// also forgets the order that a union was written in. An origin is the same type as it was
// written, evaluated just far enough to keep both. The reader walks the two side by side.

/** A declaration whose doc comment speaks of the type that passes through it. */
export interface Note {
  readonly declaration: ts.Node;
  /** The type goes by this alias's name. */
  readonly names?: boolean;
  /** The comment was written for a whole union, of which this is one member. */
  readonly partial?: boolean;
  /** Declarations of the same member in subtypes. A tag that they restate is theirs alone. */
  readonly overriddenBy?: readonly ts.Node[];
}

export interface TupleElement {
  readonly origin: Origin;
  readonly rest: boolean;
}

/** What type parameters stand for. One that is missing came from somewhere in `lost`. */
export interface Scope {
  readonly bindings: ReadonlyMap<ts.Symbol, Origin>;
  readonly lost: readonly ts.Node[];
}

export type Form =
  | { readonly form: "noted"; readonly note: Note; readonly inner: () => Origin }
  /** A member that a mapped type made optional, which therefore has no default. */
  | { readonly form: "patch"; readonly inner: Origin }
  | { readonly form: "union"; readonly members: readonly Origin[] }
  | { readonly form: "intersection"; readonly parts: readonly Origin[] }
  /** A primitive, a literal or an enum: its `type` says everything. */
  | { readonly form: "leaf" }
  | { readonly form: "list"; readonly item: Origin }
  | { readonly form: "tuple"; readonly elements: readonly TupleElement[] }
  | { readonly form: "object"; readonly symbol: ts.Symbol; readonly scope: Scope }
  | { readonly form: "mapped"; readonly node: ts.MappedTypeNode; readonly scope: Scope }
  /** A form that cannot be followed. Tags that are reachable from its roots may have been lost. */
  | { readonly form: "opaque" };

export type Origin = Form & {
  /** Equal for origins that were written alike, so that recursion is seen to close. */
  readonly id: number;
  /** The checker's type, where no type parameter is in the way. */
  readonly type?: ts.Type;
  /** The syntax that it was evaluated from. */
  readonly roots: readonly ts.Node[];
};

export type OriginOf<Name extends Form["form"]> = Origin & { readonly form: Name };

export const EMPTY_SCOPE: Scope = { bindings: new Map(), lost: [] };

const keyId = perProject((_, __: string) => idOf({}));

export const mergeRoots = (lists: readonly (readonly ts.Node[])[]): readonly ts.Node[] =>
  lists.length === 1 ? (lists[0] as readonly ts.Node[]) : [...new Set(lists.flat())];

const idsOf = (origins: Iterable<Origin>): string => Array.from(origins, ({ id }) => id).join();

const rootsKey = (roots: readonly ts.Node[]): string => roots.map(idOf).sort().join();

export const scopeKey = ({ bindings, lost }: Scope): string => `${idsOf(bindings.values())};${rootsKey(lost)}`;

export const scopeRoots = (node: ts.Node, { bindings, lost }: Scope): readonly ts.Node[] =>
  mergeRoots([[node], lost, ...Array.from(bindings.values(), ({ roots }) => roots)]);

export const bind = (scope: Scope, symbol: ts.Symbol, origin: Origin): Scope => ({
  ...scope,
  bindings: new Map(scope.bindings).set(symbol, origin),
});

export const withType = (origin: Origin, type: ts.Type | undefined): Origin =>
  type && origin.form !== "leaf" ? { ...origin, type } : origin;

export const leaf = (project: Project, type: ts.Type): Origin => ({
  form: "leaf",
  id: keyId(project, `leaf ${idOf(type)}`),
  type,
  roots: [],
});

export const opaque = (project: Project, roots: readonly ts.Node[], type?: ts.Type): Origin => ({
  form: "opaque",
  id: keyId(project, `opaque ${rootsKey(roots)} ${type && idOf(type)}`),
  type,
  roots,
});

/** `within` tells apart the evaluations of one declaration. Its inner origin is made on first use. */
export const noted = (
  project: Project,
  note: Note,
  within: { key: string; roots: readonly ts.Node[] },
  evaluate: () => Origin,
): Origin => {
  let inner: Origin | undefined;
  const { declaration, names, partial, overriddenBy = [] } = note;
  return {
    form: "noted",
    id: keyId(project, `noted ${idOf(declaration)} ${names} ${partial} ${rootsKey(overriddenBy)} ${within.key}`),
    note,
    inner: () => (inner ??= evaluate()),
    roots: within.roots,
  };
};

/** `inner` under notes, the outermost first. */
export const withNotes = (project: Project, notes: readonly Note[], inner: Origin): Origin =>
  notes.reduceRight((origin, note) => {
    const within = { key: `=${origin.id}`, roots: mergeRoots([[note.declaration], origin.roots]) };
    return withType(
      noted(project, note, within, () => origin),
      origin.type,
    );
  }, inner);

export const patch = (project: Project, inner: Origin): Origin =>
  inner.form === "patch"
    ? inner
    : { form: "patch", id: keyId(project, `patch ${inner.id}`), inner, type: inner.type, roots: inner.roots };

const composed = (project: Project, form: Form, children: readonly Origin[], detail = ""): Origin => ({
  ...form,
  id: keyId(project, `${form.form} ${idsOf(children)} ${detail}`),
  roots: mergeRoots(children.map(({ roots }) => roots)),
});

export const unionOrigin = (project: Project, members: readonly Origin[]): Origin =>
  members.length === 1 ? (members[0] as Origin) : composed(project, { form: "union", members }, members);

export const intersection = (project: Project, parts: readonly Origin[]): Origin =>
  parts.length === 1 ? (parts[0] as Origin) : composed(project, { form: "intersection", parts }, parts);

export const listOrigin = (project: Project, item: Origin): Origin => composed(project, { form: "list", item }, [item]);

export const tupleOrigin = (project: Project, elements: readonly TupleElement[]): Origin =>
  composed(
    project,
    { form: "tuple", elements },
    elements.map(({ origin }) => origin),
    elements.map(({ rest }) => Number(rest)).join(""),
  );

export const objectOrigin = (project: Project, symbol: ts.Symbol, scope: Scope): Origin => ({
  form: "object",
  id: keyId(project, `object ${idOf(symbol)} ${scopeKey(scope)}`),
  symbol,
  scope,
  roots: mergeRoots((symbol.declarations ?? []).map((declaration) => scopeRoots(declaration, scope))),
});

export const mappedOrigin = (project: Project, node: ts.MappedTypeNode, scope: Scope): Origin => ({
  form: "mapped",
  id: keyId(project, `mapped ${idOf(node)} ${scopeKey(scope)}`),
  node,
  scope,
  roots: scopeRoots(node, scope),
});
