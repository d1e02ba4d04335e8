import { hasDefaults, isRecursive, targetOf } from "../../runtime-min/graph.js";
import { type Model, mayBeAbsent } from "../../runtime-min/model.js";
import { extend } from "../../runtime-min/type.js";
import { type Code, code, property } from "./code.js";
import { callFunction } from "./functions.js";
import { depthAt, guard, MODES, type Slot, type Walk } from "./walk.js";

const HASHED_MEMBERS = 4;

/** A cheap hash of a result, where its type says which parts are sure to be there. */
const quickHash = (reference: Model, value: Code, isItem: boolean): Code | undefined => {
  const type = targetOf(reference);
  if ([reference, type].some((own) => mayBeAbsent(own) || own.flags.nullable)) return undefined;
  if (type.kind === "str" || type.values?.every((known) => typeof known === "string"))
    return code`quickTextHash(${value})`;
  if (type.measure === "imum") return code`quickNumberHash(${value})`;
  if (type.kind === "date") return code`quickNumberHash(${value}.getTime())`;
  if (type.kind !== "obj" || !isItem) return undefined;
  const hashes = Object.entries(type.shape ?? {}).flatMap(([key, member]) =>
    member.values?.length === 1 ? [] : (quickHash(member, property(value, key), false) ?? []),
  );
  return hashes.length > 0
    ? hashes.slice(0, HASHED_MEMBERS).reduce((hash, next) => code`mix(mix(${hash}, 1), ${next})`)
    : undefined;
};

const searchFunction = ({ scope }: Walk, { kind, item }: Model): Code => {
  const hash = kind === "list" && item && quickHash(item, code`item`, true);
  if (!hash) return code`firstDuplicate`;
  const isPrimitive = !targetOf(item).nests && targetOf(item).kind !== "date";
  return scope.declare(
    `unique ${hash}`,
    "findDuplicate",
    (name) => code`function ${name}(items, search) {
    ${isPrimitive ? code`if (items.length < 12) return firstRepeat(items);` : code`if (items.length < 2) return -1;`}
    const hashes = new Int32Array(items.length);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      hashes[index] = ${hash};
    }
    return firstDuplicate(items, search, hashes);
  }`,
  );
};

export const emitUniqueness = (walk: Walk, type: Model, slot: Slot): Code => {
  const { mode, rules } = walk;
  const index = walk.local("duplicate");
  // A strict walk fills no defaults in, but items are compared as a result would hold them.
  const isFilled = mode.strict && hasDefaults(type);
  const filled = () => callFunction(walk, extend(type, { checks: [], flags: {} }), slot, MODES.attempt);
  const items = isFilled ? code`${filled()} || [null, null]` : slot.value;
  const depth = rules.tracksDepth ? depthAt({ ...slot, level: slot.level + 1 }) : code`0`;
  const memo = rules.usesMemo && isRecursive(type) ? code`memo` : code`undefined`;
  // Only the full hash remembers inner lists, which keeps a recursive type linear.
  const search = isFilled || isRecursive(type) ? code`firstDuplicate` : searchFunction(walk, type);
  return code`const ${index} = ${search}(${items}, { depth: ${depth}, maxDepth: ${rules.maxDepth}, memo: ${memo} });
    ${guard(walk, slot, code`${index} >= 0`, code`duplicateAt(${index})`).code}`;
};
