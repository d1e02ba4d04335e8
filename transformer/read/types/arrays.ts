import type ts from "typescript";
import { maxItems, minItems } from "../../../runtime-min/checks/constraints.js";
import { annotate } from "../../../runtime-min/derived.js";
import { listType, tupleType } from "../../../runtime-min/kinds/list.js";
import type { Model } from "../../../runtime-min/model.js";
import { isBuiltIn } from "../project.js";
import { arraysBehind, isBrand, itemTypesOf } from "../type-parts.js";
import { type Place, placeWithin, writtenAs } from "./place.js";
import { isPruned, refusalOf } from "./policy.js";
import type { Reader } from "./reader.js";
import { Refusal } from "./refusal.js";
import { lengthChecks } from "./scalars.js";

const readItem = (reader: Reader, list: Place, index: number, step: string): Model => {
  const { project } = reader;
  const place = placeWithin(project, list, (side, type) => [itemTypesOf(side, type)?.[index]]);
  const item = reader.read(writtenAs(project, place, list.items?.[index]), step);
  // An item cannot be left out, so its whole list is pruned.
  if (isPruned(reader, item)) throw refusalOf(item);
  return item;
};

const readTuple = (reader: Reader, place: Place, { elementFlags }: ts.TupleType): Model => {
  const { Variable, Optional } = reader.project.ts.ElementFlags;
  const items = elementFlags.map((flag, index) => {
    const item = readItem(reader, place, index, flag & Variable ? "[]" : `[${index}]`);
    return flag & Optional ? annotate(item, { omissible: true, flags: { ...item.flags, optional: true } }) : item;
  });
  const restAt = elementFlags.findIndex((flag) => flag & Variable);
  return restAt < 0 ? tupleType(items) : tupleType(items.slice(0, restAt), items[restAt], items.slice(restAt + 1));
};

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
  const checks = array === type || checker.isTupleType(array) ? [] : lengthChecks(project, type, minItems, maxItems);
  if (!checker.isTupleType(array)) return annotate(listType(readItem(reader, place, 0, "[]")), { checks });
  if (!arrays.every((other) => checker.isTypeAssignableTo(array, other)))
    throw new Refusal("it is an intersection of different array types", "Write it as one tuple");
  return annotate(readTuple(reader, place, (array as ts.TupleTypeReference).target), { checks });
};
