import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { isBuiltIn } from "../project.js";
import { Refusal } from "../refusal.js";
import { arraysBehind, isBrand, itemTypesOf } from "../type-parts.js";
import { annotate, nodeOf, optional } from "./nodes.js";
import { type Place, placeWithin, writtenAs } from "./place.js";
import { isPruned } from "./policy.js";
import type { Reader } from "./reader.js";
import { lengthSteps } from "./scalars.js";

const readItem = (reader: Reader, list: Place, index: number, step: string): Model => {
  const { project } = reader;
  const place = placeWithin(project, list, (side, type) => [itemTypesOf(side, type)?.[index]]);
  const item = reader.read(writtenAs(project, place, list.items?.[index]), step);
  // An item cannot be left out, so its whole list is pruned.
  if (isPruned(reader, item)) throw item.refusal;
  return item;
};

const readTuple = (reader: Reader, place: Place, { elementFlags }: ts.TupleType): Model => {
  const { Variable, Optional } = reader.project.ts.ElementFlags;
  const items = elementFlags.map((flag, index) => {
    const item = readItem(reader, place, index, flag & Variable ? "[]" : `[${index}]`);
    return flag & Optional ? annotate(optional(item), { omissible: true }) : item;
  });
  const restAt = elementFlags.findIndex((flag) => flag & Variable);
  return nodeOf(
    restAt < 0
      ? { kind: "tuple", head: items, tail: [] }
      : { kind: "tuple", head: items.slice(0, restAt), item: items[restAt], tail: items.slice(restAt + 1) },
  );
};

/** Reads an array or a tuple. */
export const readArray = (reader: Reader, type: ts.Type, place: Place): Model => {
  const { project } = reader;
  const { checker } = project;
  const arrays = arraysBehind(project, type);
  const array = arrays.find((candidate) => checker.isTupleType(candidate)) ?? (arrays[0] as ts.TypeReference);
  const extra =
    array !== type &&
    checker
      .getPropertiesOfType(type)
      .find((member) => !isBrand(member) && !checker.getPropertyOfType(array, member.name));
  if (extra && !extra.declarations?.every((node) => isBuiltIn(project, node) && project.ts.isMethodSignature(node))) {
    throw new Refusal(
      `JSON cannot carry an array with the member "${extra.name}"`,
      "Use a tuple, or an object that holds the array",
    );
  }
  const steps = array === type || checker.isTupleType(array) ? [] : lengthSteps(project, type, "minItems", "maxItems");
  if (!checker.isTupleType(array)) return nodeOf({ kind: "list", item: readItem(reader, place, 0, "[]") }, { steps });
  if (!arrays.every((other) => checker.isTypeAssignableTo(array, other)))
    throw new Refusal("it is an intersection of different array types", "Write it as one tuple");
  return readTuple(reader, place, (array as ts.TupleTypeReference).target);
};
