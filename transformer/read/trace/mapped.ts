import type ts from "typescript";
import { docOf } from "../comments.js";
import type { Project } from "../project.js";
import { isOwnTag } from "../tag-table.js";
import { type Branch, branchesOf, branchOrigin } from "./branches.js";
import { evaluate } from "./evaluate.js";
import { type IndexOrigin, keyType, literalText } from "./members.js";
import {
  bind,
  leaf,
  listOrigin,
  mappedOrigin,
  type Origin,
  type OriginOf,
  opaque,
  patch,
  type Scope,
  tupleOrigin,
  unionOrigin,
  withNotes,
} from "./origin.js";

type Mapped = Pick<OriginOf<"mapped">, "node" | "scope">;

const keyScope = (project: Project, { node, scope }: Mapped, key: Origin): Scope =>
  bind(scope, project.checker.getSymbolAtLocation(node.typeParameter.name) as ts.Symbol, key);

const valueFor = (project: Project, mapped: Mapped, key: Origin): Origin => {
  const { type, questionToken, typeParameter } = mapped.node;
  const written = type
    ? evaluate(project, type, keyScope(project, mapped, key))
    : leaf(project, project.checker.getAnyType());
  const isNoted = docOf(project, typeParameter).tags.some(({ name }) => isOwnTag(name));
  const value = isNoted ? withNotes(project, [{ declaration: typeParameter }], written) : written;
  return questionToken && questionToken.kind !== project.ts.SyntaxKind.MinusToken ? patch(project, value) : value;
};

const keyBranches = (project: Project, { node, scope }: Mapped): readonly Branch[] =>
  branchesOf(project, evaluate(project, node.typeParameter.constraint as ts.TypeNode, scope));

/** The keys that a source key becomes: itself, or what the `as` clause makes of it. */
const renamed = (project: Project, mapped: Mapped, key: Branch): Branch[] => {
  const { nameType } = mapped.node;
  const names = nameType
    ? branchesOf(project, evaluate(project, nameType, keyScope(project, mapped, branchOrigin(project, key))))
    : [key];
  return names.filter(({ type }) => !type || !(type.flags & project.ts.TypeFlags.Never));
};

const knownKeys = new WeakMap<Scope, Map<ts.Node, MappedKey[] | undefined>>();

interface MappedKey {
  readonly name: string;
  readonly source: Origin;
}

const findKeys = (project: Project, mapped: Mapped): MappedKey[] | undefined => {
  const keys: MappedKey[] = [];
  for (const written of keyBranches(project, mapped)) {
    const type = keyType(project, written);
    const key = type && !written.type ? { ...written, type, terminals: [leaf(project, type)] } : written;
    for (const branch of renamed(project, mapped, key)) {
      const target = keyType(project, branch);
      if (!target || target.isUnion()) return undefined;
      const name = literalText(project, target);
      if (name !== undefined) keys.push({ name, source: branchOrigin(project, key) });
    }
  }
  return keys;
};

/** The named members of a mapped type with the key that each came from, if all of them are known. */
export const mappedKeys = (project: Project, mapped: Mapped): MappedKey[] | undefined => {
  // A closed mapped type shares the one empty scope, which outlives any project.
  if (mapped.scope.bindings.size === 0) return findKeys(project, mapped);
  const known = knownKeys.get(mapped.scope) ?? new Map<ts.Node, MappedKey[] | undefined>();
  knownKeys.set(mapped.scope, known);
  if (!known.has(mapped.node)) known.set(mapped.node, findKeys(project, mapped));
  return known.get(mapped.node);
};

export const mappedProperty = (project: Project, origin: OriginOf<"mapped">, name: string): Origin | undefined => {
  const { checker } = project;
  const keys = mappedKeys(project, origin);
  if (keys) {
    const values = keys.filter((key) => key.name === name).map(({ source }) => valueFor(project, origin, source));
    return values.length > 0 ? unionOrigin(project, values) : undefined;
  }
  const property = origin.type && checker.getPropertyOfType(origin.type, name);
  if (origin.type && !property) return undefined;
  // The checker records the key that a renamed member came from, but has no call that gives it.
  const source = origin.node.nameType
    ? (property as { links?: { keyType?: ts.Type } } | undefined)?.links?.keyType
    : checker.getStringLiteralType(name);
  return valueFor(project, origin, source ? leaf(project, source) : opaque(project, origin.roots));
};

export const mappedIndexes = (project: Project, mapped: Mapped): IndexOrigin[] =>
  keyBranches(project, mapped)
    .filter((key) => literalText(project, keyType(project, key)) === undefined)
    .flatMap((key) =>
      renamed(project, mapped, key).map((name) => ({
        key: branchOrigin(project, name),
        value: valueFor(project, mapped, branchOrigin(project, key)),
      })),
    );

/**
 * The notes of a type that a mapped or conditional type rebuilt still speak of the result: all of
 * them for an array, and for an object those of the member that held it.
 */
export const carryNotes = (project: Project, from: Branch, result: Origin, isArray: boolean): Origin => {
  const notes = from.notes.filter(({ declaration }) => isArray || !project.ts.isTypeAliasDeclaration(declaration));
  return withNotes(
    project,
    notes.map((note) => ({ ...note, names: false, partial: true })),
    result,
  );
};

/** A mapped type over `keyof T` leaves primitives alone, and maps the items of arrays. */
const mapBranch = (project: Project, mapped: Mapped, branch: Branch): Origin => {
  const { ts, checker } = project;
  const [terminal] = branch.terminals;
  const isPrimitive = ({ form, type }: Origin) =>
    form === "leaf" && type && !(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Unknown));
  if (branch.terminals.some(isPrimitive)) return branchOrigin(project, branch);
  if (terminal?.form === "list" && !mapped.node.nameType) {
    const item = valueFor(project, mapped, leaf(project, checker.getNumberType()));
    return carryNotes(project, branch, listOrigin(project, item), true);
  }
  if (terminal?.form === "tuple" && !mapped.node.nameType) {
    const elements = terminal.elements.map(({ rest }, index) => ({
      rest,
      origin: valueFor(project, mapped, leaf(project, checker.getStringLiteralType(`${index}`))),
    }));
    return carryNotes(project, branch, tupleOrigin(project, elements), true);
  }
  return carryNotes(project, branch, mappedOrigin(project, mapped.node, mapped.scope), false);
};

export const evaluateMapped = (project: Project, node: ts.MappedTypeNode, scope: Scope): Origin => {
  const { ts, checker } = project;
  const { constraint } = node.typeParameter;
  const operand =
    constraint && ts.isTypeOperatorNode(constraint) && ts.isTypeReferenceNode(constraint.type) && constraint.type;
  const parameter = operand ? checker.getSymbolAtLocation(operand.typeName) : undefined;
  const source = parameter && scope.bindings.get(parameter);
  if (!source) return mappedOrigin(project, node, scope);
  const branches = branchesOf(project, source);
  return unionOrigin(
    project,
    branches.map((branch) => {
      const bare = branchOrigin(project, { ...branch, notes: [] });
      return mapBranch(project, { node, scope: bind(scope, parameter, bare) }, branch);
    }),
  );
};
