import { type QuickPart, quickPartsOf } from "../../runtime-min/checks/quick-parts.js";
import { hasDefaults, isRecursive } from "../../runtime-min/graph.js";
import type { Model } from "../../runtime-min/model.js";
import { extend } from "../../runtime-min/type.js";
import { type Code, code, property } from "./code.js";
import { callFunction } from "./functions.js";
import { depthAt, guard, MODES, type Slot, type Walk } from "./walk.js";

const partHash = ({ key, holds }: QuickPart): Code => {
  const part = key === undefined ? code`item` : property(code`item`, key);
  return holds === "text"
    ? code`quickTextHash(${part})`
    : code`quickNumberHash(${holds === "date" ? code`${part}.getTime()` : part})`;
};

const searchFunction = ({ scope }: Walk, type: Model): Code => {
  const parts = quickPartsOf(type);
  const [first] = parts;
  if (!first) return code`firstDuplicate`;
  const hash = parts.map(partHash).reduce((earlier, next) => code`mix(mix(${earlier}, 1), ${next})`);
  const hashOf = scope.constant("hashOfItem", code`(item) => ${hash}`);
  const search = code`firstDuplicate(items, search, ${hashOf})`;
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
  const filled = () => callFunction(walk, extend(type, { checks: [], flags: {} }), slot, MODES.attempt);
  const items = isFilled ? code`${filled()} || [null, null]` : slot.value;
  const depth = rules.tracksDepth ? depthAt({ ...slot, level: slot.level + 1 }) : code`0`;
  const memo = rules.usesMemo && isRecursive(type) ? code`memo` : code`undefined`;
  // Only the full hash remembers inner lists, which keeps a recursive type linear.
  const search = isFilled || isRecursive(type) ? code`firstDuplicate` : searchFunction(walk, type);
  return code`const ${index} = ${search}(${items}, { depth: ${depth}, maxDepth: ${rules.maxDepth}, memo: ${memo} });
    ${guard(walk, slot, code`${index} >= 0`, code`duplicateAt(${index})`).code}`;
};
