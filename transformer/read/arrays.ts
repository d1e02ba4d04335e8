import type ts from "typescript";
import { maxItems, minItems } from "../../runtime-min/checks/constraints.js";
import { annotate } from "../../runtime-min/derived.js";
import { listType, tupleType } from "../../runtime-min/kinds/list.js";
import type { Check, Model } from "../../runtime-min/model.js";
import { type Project, partsOf } from "./project.js";
import type { Reader } from "./reader.js";
import { Refusal } from "./refusal.js";
import { inherited, isSymbolKey, itemsOf } from "./trace/members.js";
import { intersection, mergeRoots, type Origin, opaque } from "./trace/origin.js";
import { readPosition } from "./types.js";

/** The array or tuple that a type is, or that an interface extends. */
export const arrayBehind = (project: Project, type: ts.Type): ts.TypeReference | undefined => {
  const { ts, checker } = project;
  if (checker.isArrayType(type) || checker.isTupleType(type)) return type as ts.TypeReference;
  const isInterface =
    type.flags & ts.TypeFlags.Object && type.getSymbol()?.declarations?.some(ts.isInterfaceDeclaration);
  if (!isInterface || !checker.isArrayLikeType(type)) return undefined;
  const declared = ((type as ts.TypeReference).target ?? type) as ts.InterfaceType;
  return checker
    .getBaseTypes(declared)
    .map((base) => arrayBehind(project, base))
    .find(Boolean);
};

/** A member that only marks a type: its key is a symbol, or a name such as `__brand`. */
export const isBrand = (property: ts.Symbol): boolean => isSymbolKey(property) || /^_|brand$/i.test(property.name);

const tupleItems = (project: Project, terminal: Origin, count: number): Origin[] | undefined => {
  if (terminal.form === "object") {
    return inherited(project, terminal)
      .map((base) => tupleItems(project, base, count))
      .find(Boolean);
  }
  const items = itemsOf(project, terminal);
  if (terminal.form === "list") return Array(count).fill(items[0]);
  return items.length === count ? items : undefined;
};

const readTuple = (reader: Reader, tuple: ts.TupleTypeReference, terminals: readonly Origin[]): Model => {
  const { project } = reader;
  const { ElementFlags } = project.ts;
  const flags = tuple.target.elementFlags;
  const types = project.checker.getTypeArguments(tuple);
  const written = terminals
    .map((terminal) => tupleItems(project, terminal, flags.length))
    .filter((items) => items !== undefined);
  const lost = opaque(project, mergeRoots(terminals.map(({ roots }) => roots)));

  const items = flags.map((flag, index) => {
    const origin =
      written.length > 0
        ? intersection(
            project,
            written.map((origins) => origins[index] as Origin),
          )
        : lost;
    const item = readPosition(
      reader,
      types[index] as ts.Type,
      origin,
      flag & ElementFlags.Variable ? "[]" : `[${index}]`,
    );
    return flag & ElementFlags.Optional
      ? annotate(item, { omissible: true, flags: { ...item.flags, optional: true } })
      : item;
  });
  const restAt = flags.findIndex((flag) => flag & ElementFlags.Variable);
  return annotate(
    restAt < 0 ? tupleType(items) : tupleType(items.slice(0, restAt), items[restAt], items.slice(restAt + 1)),
  );
};

/** The checks for a `length` that the type narrows, as `number[] & { length: 3 }` does. */
const lengthChecks = ({ ts, checker }: Project, type: ts.Type, array: ts.Type): Check[] => {
  const [own, usual] = [type, array].map((holder) =>
    checker.getTypeOfSymbol(checker.getPropertyOfType(holder, "length") as ts.Symbol),
  );
  if (!own || own === usual || own.flags & ts.TypeFlags.Number) return [];
  if (own.isNumberLiteral()) return [minItems(own.value), maxItems(own.value)];
  throw new Refusal(
    `its length is narrowed to ${checker.typeToString(own)}`,
    "Use a tuple, or @minItems and @maxItems",
  );
};

export const readArray = (reader: Reader, type: ts.Type, terminals: readonly Origin[]): Model => {
  const { project } = reader;
  const { checker } = project;
  const arrays = partsOf(type).flatMap((part) => arrayBehind(project, part) ?? []);
  const array = arrays.find((candidate) => checker.isTupleType(candidate)) ?? (arrays[0] as ts.TypeReference);
  const extra = checker
    .getPropertiesOfType(type)
    .find((property) => !isBrand(property) && !checker.getPropertyOfType(array, property.name));
  const isArrayMethod = extra?.declarations?.every((node) =>
    project.program.isSourceFileDefaultLibrary(node.getSourceFile()),
  );
  if (extra && !isArrayMethod) {
    throw new Refusal(
      `JSON cannot carry an array with the member "${extra.name}"`,
      "Use a tuple, or an object that holds the array",
    );
  }
  const checks = lengthChecks(project, type, array);
  if (checker.isTupleType(array)) {
    const isNarrowest = arrays.every((other) => checker.isTypeAssignableTo(array, other));
    if (!isNarrowest) throw new Refusal("it is an intersection of different array types", "Write it as one tuple");
    return annotate(readTuple(reader, array as ts.TupleTypeReference, terminals), { checks });
  }
  const items = terminals.flatMap((terminal) => itemsOf(project, terminal));
  const origin =
    items.length > 0 ? intersection(project, items) : opaque(project, mergeRoots(terminals.map(({ roots }) => roots)));
  return annotate(listType(readPosition(reader, type.getNumberIndexType() as ts.Type, origin, "[]")), { checks });
};
