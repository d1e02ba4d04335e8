import type ts from "typescript";
import { constituentsOf, type Project, symbolAt } from "../project.js";
import { type Branch, branchesOf, branchOrigin } from "./branches.js";
import { evaluate, isArraySymbol } from "./evaluate.js";
import { carryNotes } from "./mapped.js";
import { isSymbolKey, itemsOf, keysOf, propertyOf } from "./members.js";
import {
  bind,
  EMPTY_SCOPE,
  type Origin,
  opaque,
  type Scope,
  scopeRoots,
  tupleOrigin,
  unionOrigin,
  withType,
} from "./origin.js";

/** Yes, no, or `undefined` where only the checker could say, and it has no type to ask about. */
type Verdict = boolean | undefined;

const every = (verdicts: Verdict[]): Verdict =>
  verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
const some = (verdicts: Verdict[]): Verdict =>
  verdicts.includes(true) ? true : verdicts.includes(undefined) ? undefined : false;

const isArrayBranch = (project: Project, { terminals, type }: Branch): Verdict => {
  if (terminals.some(({ form }) => form === "list" || form === "tuple")) return true;
  if (type) return project.checker.isArrayType(type) || project.checker.isTupleType(type);
  return terminals.some(({ form }) => form === "opaque") ? undefined : false;
};

/** False if the branch lacks a member or a call signature that `wanted` requires. */
const couldBe = (project: Project, branch: Branch, wanted: ts.Type): Verdict => {
  const { ts, checker } = project;
  const { type } = branch;
  const isCallable = (candidate: ts.Type) =>
    candidate.getCallSignatures().length + candidate.getConstructSignatures().length > 0;
  if (isCallable(wanted) && (type ? !isCallable(type) : branch.terminals.every(({ form }) => form !== "opaque")))
    return false;
  const names = type
    ? checker.getPropertiesOfType(checker.getApparentType(type)).map(({ name }) => name)
    : isArrayBranch(project, branch)
      ? Object.getOwnPropertyNames(Array.prototype)
      : keysOf(project, branch.terminals);
  const required = checker
    .getPropertiesOfType(wanted)
    .filter((key) => !(key.flags & ts.SymbolFlags.Optional) && !isSymbolKey(key));
  return names && required.some(({ name }) => !names.includes(name)) ? false : undefined;
};

/** Whether a branch that has no checker type extends one that has. */
const extendsType = (project: Project, branch: Branch, wanted: ts.Type): Verdict => {
  const { ts, checker } = project;
  if (wanted.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return true;
  if (branch.terminals.some(({ type }) => type && checker.isTypeAssignableTo(type, wanted))) return true;
  if (branch.terminals.some(({ form }) => form === "opaque")) return undefined;
  if (wanted.flags & ts.TypeFlags.NonPrimitive) return branch.terminals.some(({ form }) => form !== "leaf");
  if (!(wanted.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return false;
  const item = checker.isArrayType(wanted) ? checker.getTypeArguments(wanted as ts.TypeReference)[0] : undefined;
  if (item && item.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return isArrayBranch(project, branch);
  if (couldBe(project, branch, wanted) === false) return false;
  if (checker.getIndexInfosOfType(wanted).length > 0 || isArrayBranch(project, branch)) return undefined;
  return every(
    checker.getPropertiesOfType(wanted).map((property) => {
      const member = propertyOf(project, branch.terminals, property.name);
      return member && extendsOrigin(project, member, opaque(project, [], checker.getTypeOfSymbol(property)));
    }),
  );
};

const branchExtends = (project: Project, branch: Branch, wanted: Origin): Verdict => {
  const { checker } = project;
  if (branch.type && wanted.type) return checker.isTypeAssignableTo(branch.type, wanted.type);
  if (wanted.type) return some(constituentsOf(wanted.type).map((type) => extendsType(project, branch, type)));
  return some(
    branchesOf(project, wanted).map(({ type, terminals }) => {
      if (type) return branchExtends(project, branch, opaque(project, [], type));
      return every(
        terminals.map((terminal): Verdict => {
          if (terminal.form === "list") {
            const items = branch.terminals.flatMap((own) => itemsOf(project, own));
            return (
              isArrayBranch(project, branch) && every(items.map((item) => extendsOrigin(project, item, terminal.item)))
            );
          }
          const names =
            terminal.form === "object" || terminal.form === "mapped" ? keysOf(project, [terminal]) : undefined;
          const verdicts = names?.map((name) => {
            const [own, other] = [propertyOf(project, branch.terminals, name), propertyOf(project, [terminal], name)];
            return own && other && extendsOrigin(project, own, other);
          });
          return verdicts?.length ? every(verdicts) : undefined;
        }),
      );
    }),
  );
};

const extendsOrigin = (project: Project, origin: Origin, wanted: Origin): Verdict =>
  origin.type && wanted.type
    ? project.checker.isTypeAssignableTo(origin.type, wanted.type)
    : origin.id === wanted.id ||
      every(branchesOf(project, origin).map((branch) => branchExtends(project, branch, wanted)));

const hasInfer = (project: Project, node: ts.Node): boolean =>
  project.ts.isInferTypeNode(node) || project.ts.forEachChild(node, (child) => hasInfer(project, child)) === true;

/** Matches an origin against an `extends` clause, and binds what it infers in `found`. */
const match = (
  project: Project,
  origin: Origin,
  pattern: ts.TypeNode,
  scope: Scope,
  found: Map<ts.Symbol, Origin>,
): Verdict => {
  const { ts, checker } = project;
  const inner = (child: Origin, node: ts.TypeNode) => match(project, child, node, scope, found);
  if (!hasInfer(project, pattern)) return extendsOrigin(project, origin, evaluate(project, pattern, scope));
  if (ts.isParenthesizedTypeNode(pattern) || ts.isTypeOperatorNode(pattern)) return inner(origin, pattern.type);
  if (ts.isInferTypeNode(pattern)) {
    const { name, constraint } = pattern.typeParameter;
    const symbol = checker.getSymbolAtLocation(name) as ts.Symbol;
    const earlier = found.get(symbol);
    found.set(symbol, earlier ? unionOrigin(project, [earlier, origin]) : origin);
    return constraint ? inner(origin, constraint) : true;
  }
  const branches = branchesOf(project, origin);
  return every(branches.map((branch) => matchBranch(project, branch, pattern, inner)));
};

type Matcher = (origin: Origin, pattern: ts.TypeNode) => Verdict;

const matchTuple = (project: Project, branch: Branch, pattern: ts.TupleTypeNode, inner: Matcher): Verdict => {
  const { ts } = project;
  const [terminal] = branch.terminals;
  const restAt = pattern.elements.findIndex(ts.isRestTypeNode);
  const isPlain = pattern.elements.every((node) => !ts.isNamedTupleMember(node) && !ts.isOptionalTypeNode(node));
  if (terminal?.form === "list" && isPlain && pattern.elements.length > 1) return false;
  if (terminal?.form !== "tuple" || !isPlain || terminal.elements.some(({ rest }) => rest)) {
    return isArrayBranch(project, branch) === false ? false : undefined;
  }
  const { elements } = terminal;
  const spare = elements.length - pattern.elements.length;
  if (restAt < 0 ? spare !== 0 : spare < -1) return false;
  return every(
    pattern.elements.map((node, index) => {
      if (ts.isRestTypeNode(node))
        return inner(tupleOrigin(project, elements.slice(index, index + spare + 1)), node.type);
      const element = elements[restAt >= 0 && index > restAt ? index + spare : index];
      return element && inner(element.origin, node);
    }),
  );
};

const matchBranch = (project: Project, branch: Branch, pattern: ts.TypeNode, inner: Matcher): Verdict => {
  const { ts, checker } = project;
  const symbol = ts.isTypeReferenceNode(pattern) ? symbolAt(project, pattern.typeName) : undefined;
  const patternArguments = (pattern as ts.TypeReferenceNode).typeArguments ?? [];
  const item = ts.isArrayTypeNode(pattern)
    ? pattern.elementType
    : symbol && isArraySymbol(project, symbol)
      ? patternArguments[0]
      : undefined;
  if (item) {
    const items = branch.terminals.flatMap((terminal) => itemsOf(project, terminal));
    // A readonly array does not extend a mutable one.
    const isMutable = !ts.isTypeOperatorNode(pattern.parent) && symbol?.name !== "ReadonlyArray";
    if (isMutable && branch.type && !checker.getPropertyOfType(branch.type, "push")) return false;
    return isArrayBranch(project, branch) && inner(unionOrigin(project, items), item);
  }
  if (ts.isTupleTypeNode(pattern)) return matchTuple(project, branch, pattern, inner);

  const own = branch.terminals.find((terminal) => terminal.form === "object" && terminal.symbol === symbol);
  if (own?.form === "object" && own.scope.bindings.size === patternArguments.length) {
    return every(
      [...own.scope.bindings.values()].map((argument, index) =>
        inner(argument, patternArguments[index] as ts.TypeNode),
      ),
    );
  }
  const written = checker.getTypeFromTypeNode(pattern);
  if (written.flags & ts.TypeFlags.Object && couldBe(project, branch, written) === false) return false;
  if (ts.isFunctionTypeNode(pattern) && !pattern.parameters.some((parameter) => hasInfer(project, parameter))) {
    const signature = branch.type?.getCallSignatures().at(-1);
    const returned = signature && !signature.typeParameters && signature.declaration?.type;
    const scope = { ...EMPTY_SCOPE, lost: branch.terminals.flatMap(({ roots }) => roots) };
    return returned && ts.isTypeNode(returned)
      ? inner(withType(evaluate(project, returned, scope), signature.getReturnType()), pattern.type)
      : undefined;
  }
  if (!ts.isTypeLiteralNode(pattern)) return undefined;
  return every(
    pattern.members.map((member) => {
      if (!ts.isPropertySignature(member) || !member.type) return undefined;
      const name = checker.getSymbolAtLocation(member.name)?.name ?? "";
      const isOptional =
        branch.type && (checker.getPropertyOfType(branch.type, name)?.flags ?? 0) & ts.SymbolFlags.Optional;
      if (isOptional && !member.questionToken) return false;
      const property = propertyOf(project, branch.terminals, name);
      return property && inner(property, member.type);
    }),
  );
};

/** The result for one checked type, and the node that gave it. */
const decide = (
  project: Project,
  node: ts.ConditionalTypeNode,
  checked: Origin,
  scope: Scope,
): [Origin, ts.TypeNode?] => {
  const found = new Map<ts.Symbol, Origin>();
  const isAny = checked.type && checked.type.flags & project.ts.TypeFlags.Any;
  const verdict = isAny ? undefined : match(project, checked, node.extendsType, scope, found);
  if (verdict === undefined) return [opaque(project, scopeRoots(node, scope))];
  if (!verdict) return [evaluate(project, node.falseType, scope), node.falseType];
  const inferred = [...found].reduce((outer, [symbol, origin]) => bind(outer, symbol, origin), scope);
  return [evaluate(project, node.trueType, inferred), node.trueType];
};

/** Whether a result is built anew from the checked type, and is not a part that was taken out of it. */
const isRebuilt = (project: Project, node: ts.TypeNode | undefined): boolean => {
  const { ts } = project;
  if (!node || ts.isConditionalTypeNode(node) || ts.isIndexedAccessTypeNode(node)) return false;
  return !ts.isTypeReferenceNode(node) || node.typeArguments !== undefined;
};

export const evaluateConditional = (project: Project, node: ts.ConditionalTypeNode, scope: Scope): Origin => {
  const { ts, checker } = project;
  const checked = evaluate(project, node.checkType, scope);
  const parameter = ts.isTypeReferenceNode(node.checkType)
    ? checker.getSymbolAtLocation(node.checkType.typeName)
    : undefined;
  if (!parameter || !scope.bindings.has(parameter)) return decide(project, node, checked, scope)[0];

  const branches = branchesOf(project, checked).filter(({ type }) => !type || !(type.flags & ts.TypeFlags.Never));
  const results = branches.map((branch) => {
    const origin = branchOrigin(project, branch);
    const isUndistributed = branch.type?.isUnion();
    const [result, source] = isUndistributed
      ? [opaque(project, scopeRoots(node, scope))]
      : decide(project, node, origin, bind(scope, parameter, origin));
    if (branch.notes.length === 0 || !isRebuilt(project, source)) return result;
    const isArray = isArrayBranch(project, branch);
    const staysArray = isArray && branchesOf(project, result).every((own) => isArrayBranch(project, own));
    return staysArray ? carryNotes(project, branch, result, true) : result;
  });
  return unionOrigin(project, results);
};
