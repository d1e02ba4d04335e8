import type ts from "typescript";
import { constituentsOf, idOf, type Project, partsOf, perProject } from "../project.js";
import { branchesOf } from "./branches.js";
import { propertyOf } from "./members.js";
import type { Origin } from "./origin.js";

/** How far two instances of one generic are compared to tell them apart. */
const MAX_DEPTH = 6;

const knownFits = perProject((_, __: undefined) => new Map<string, boolean>());

/** Spares a look at each member of a big union that is just what was written. */
const isAsWritten = ({ checker }: Project, type: ts.Type, written: ts.Type | undefined): boolean =>
  written !== undefined &&
  !constituentsOf(type).includes(checker.getNullType()) &&
  checker.getNonNullableType(type) === checker.getNonNullableType(written);

const allFit = (project: Project, type: ts.Type | undefined, origin: Origin, open: Set<string>): boolean =>
  !type ||
  (type.isUnion() && isAsWritten(project, type, origin.type)) ||
  constituentsOf(type).every(
    (member) =>
      member.flags & (project.ts.TypeFlags.Undefined | project.ts.TypeFlags.Never) ||
      fits(project, member, origin, open),
  );

const membersFit = (project: Project, type: ts.Type, origin: Origin, open: Set<string>): boolean => {
  const { checker } = project;
  const pair = `${idOf(type)} ${origin.id}`;
  if (type === origin.type || open.has(pair) || open.size >= MAX_DEPTH) return true;
  const known = knownFits(project, undefined);
  if (known.has(pair)) return known.get(pair) as boolean;
  const deeper = new Set(open).add(pair);
  const doesFit = checker.getPropertiesOfType(type).every((property) => {
    if (property.flags & project.ts.SymbolFlags.Method || (property.escapedName as string).startsWith("__@"))
      return true;
    const member = propertyOf(project, [origin], property.name);
    return member !== undefined && allFit(project, checker.getTypeOfSymbol(property), member, deeper);
  });
  known.set(pair, doesFit);
  return doesFit;
};

const partFits = (project: Project, part: ts.Type, origin: Origin, open: Set<string>): boolean => {
  const { checker } = project;
  if (part === origin.type) return true;
  const items = () => checker.getTypeArguments(part as ts.TypeReference);
  switch (origin.form) {
    case "list":
      return checker.isArrayType(part) && allFit(project, items()[0], origin.item, open);
    case "tuple":
      return (
        checker.isTupleType(part) &&
        (part as ts.TupleTypeReference).target.elementFlags.length === origin.elements.length &&
        origin.elements.every((element, index) => allFit(project, items()[index], element.origin, open))
      );
    case "object":
    case "mapped": {
      const declaration = origin.form === "mapped" ? origin.node : origin.symbol.declarations?.[0];
      const isSame = declaration !== undefined && !!part.getSymbol()?.declarations?.includes(declaration);
      return isSame && membersFit(project, part, origin, open);
    }
    default:
      return false;
  }
};

/** Whether a terminal is a supertype, such as the type of the member that this one overrides. */
export const isWider = ({ checker }: Project, type: ts.Type, terminal: Origin): boolean =>
  !type.isIntersection() && terminal.type !== undefined && checker.isTypeAssignableTo(type, terminal.type);

/** Whether one member of a union, as the checker has it, is what an origin evaluates to. */
export const fits = (project: Project, type: ts.Type, origin: Origin, open = new Set<string>()): boolean => {
  const { checker } = project;
  if (origin.type && constituentsOf(origin.type).includes(type)) return true;
  return branchesOf(project, origin).some(({ terminals }) =>
    terminals.every((terminal, index) => {
      if (terminal.form === "leaf" || terminal.form === "opaque")
        return !terminal.type || checker.isTypeAssignableTo(type, terminal.type);
      return (
        partsOf(type).some((part) => partFits(project, part, terminal, open)) ||
        (index > 0 && isWider(project, type, terminal))
      );
    }),
  );
};
