import { type QuickPart, quickPartsOf } from "../../runtime-min/checks/quick-parts.js";
import { hasDefaults, isRecursive } from "../../runtime-min/graph.js";
import type { Model } from "../../runtime-min/model.js";
import { createType } from "../../runtime-min/type.js";
import { type Code, code, property } from "./code.js";
import { callFunction } from "./functions.js";
import { depthAt, guard, MODES, type Slot, type Walk } from "./walk.js";

const hasherCode = (parts: readonly QuickPart[]): Code => {
  const ends: Code[] = [];
  const hashes = parts.map(({ key, holds }) => {
    const part = key === undefined ? code`item` : property(code`item`, key);
    if (holds !== "text") return code`quickNumberHash(${holds === "date" ? code`${part}.getTime()` : part})`;
    ends.push(code`const ends${ends.length + 1} = sharedEnds(items, (item) => ${part});`);
    return code`quickTextHash(${part}, ends${ends.length})`;
  });
  return code`(items) => {\n${ends}\nreturn (item) => ${hashes.reduce((first, second) => code`joinHashes(${first}, ${second})`)};\n}`;
};

const searchFunction = ({ scope }: Walk, type: Model): Code => {
  const parts = quickPartsOf(type);
  const [first] = parts;
  if (!first) return code`firstDuplicate`;
  const search = code`firstDuplicate(items, search, ${scope.constant("hasher", hasherCode(parts))})`;
  const body =
    first.key === undefined && first.holds !== "date"
      ? code`items.length < 12 ? firstRepeat(items) : ${search}`
      : search;
  return scope.constant("findDuplicate", code`(items, search) => ${body}`);
};

export const emitUniqueness = (walk: Walk, type: Model, slot: Slot): Code => {
  const { mode, rules } = walk;
  const index = walk.local("duplicate");
  // A strict walk fills no defaults in, but items are compared as a result would hold them.
  const isFilled = mode.strict && hasDefaults(type);
  const filled = () => callFunction(walk, createType(type, { checks: [], flags: {} }), slot, MODES.attempt);
  const items = isFilled ? code`${filled()} || [null, null]` : slot.value;
  const depth = rules.tracksDepth ? depthAt({ ...slot, level: slot.level + 1 }) : code`0`;
  const memo = rules.usesMemo && isRecursive(type) ? code`memo` : code`undefined`;
  // Only the full hash remembers inner lists, which keeps a recursive type linear.
  const search = isFilled || isRecursive(type) ? code`firstDuplicate` : searchFunction(walk, type);
  return code`const ${index} = ${search}(${items}, { depth: ${depth}, maxDepth: ${rules.maxDepth}, memo: ${memo} });
    ${guard(walk, slot, code`${index} >= 0`, code`duplicateAt(${index})`).code}`;
};
