import { type QuickPart, quickPartsOf } from "../../runtime-min/checks/quick-parts.js";
import { hasDefaults, isRecursive } from "../../runtime-min/graph.js";
import type { Model } from "../../runtime-min/model.js";
import { createType } from "../../runtime-min/type.js";
import { LONG_LIST } from "../../runtime-min/values.js";
import { type Code, code, literal, NOTHING, property } from "./code.js";
import { callFunction } from "./functions.js";
import { depthAt, guard, MODES, type Slot, type Walk } from "./walk.js";

/** Up to this length a list of strings or numbers is compared pair by pair. */
const FEW_ITEMS = 11;

/** Items are hashed as they are checked, while they are at hand. */
export interface Filer {
  readonly start: Code;
  readonly add: (index: Code, item: Code) => Code;
  /** The index of the first duplicate among the results. */
  readonly finish: (search: Code) => Code;
}

const partHash = ({ key, holds }: QuickPart, item: Code, ends: Code | undefined): Code => {
  const part = key === undefined ? item : property(item, key);
  return ends
    ? code`quickTextHash(${part}, ${ends})`
    : code`quickNumberHash(${holds === "date" ? code`${part}.getTime()` : part})`;
};

/** A strict walk fills no defaults in, but items are compared as a result would hold them. */
const needsFilling = ({ mode }: Walk, type: Model): boolean => mode.strict && hasDefaults(type);

export const filerFor = (walk: Walk, type: Model, { value }: Slot, length: Code): Filer | undefined => {
  if (!type.checks.some(({ keyword }) => keyword === "uniqueItems")) return undefined;
  const parts = quickPartsOf(type);
  const [first] = parts;
  // Only the full hash remembers inner lists, which keeps a recursive type linear.
  if (!first || needsFilling(walk, type) || isRecursive(type)) return undefined;
  const isFew = code`${length} <= ${first.key === undefined && first.holds !== "date" ? FEW_ITEMS : 1}`;
  const [filing, before] = [walk.local("filing"), walk.local("before")];
  const ends = parts.map(({ holds }) => (holds === "text" ? walk.local("ends") : undefined));
  const samples = parts.flatMap(({ key }, at) =>
    ends[at] ? code`const ${ends[at]} = ${filing} && sharedEnds(${value}, ${literal(key)});` : [],
  );
  const hashOf = (item: Code) =>
    parts
      .map((part, at) => partHash(part, item, ends[at]))
      .reduce((earlier, next) => code`joinHashes(${earlier}, ${next})`);
  const { reports } = walk.mode;
  const isFiled = reports
    ? code`${filing} !== undefined && errors.length === ${before}`
    : code`${filing} !== undefined`;
  return {
    start: code`const ${filing} = ${isFew} || ${length} > ${LONG_LIST} ? undefined : startFiling(${length});
      ${samples}
      ${reports ? code`const ${before} = errors.length;` : NOTHING}`,
    add: (index, item) => code`if (${isFiled}) fileHash(${filing}, ${index}, ${hashOf(item)});`,
    finish: (search) => code`${isFew} ? firstRepeat(${value}) : firstDuplicate(${value}, ${search}, ${filing})`,
  };
};

export const emitUniqueness = (walk: Walk, type: Model, slot: Slot, filer?: Filer): Code => {
  const { rules } = walk;
  const index = walk.local("duplicate");
  const filled = () => callFunction(walk, createType(type, { checks: [], flags: {} }), slot, MODES.attempt);
  const items = needsFilling(walk, type) ? code`${filled()} || [null, null]` : slot.value;
  const depth = rules.tracksDepth ? depthAt({ ...slot, level: slot.level + 1 }) : code`0`;
  const memo = rules.usesMemo && isRecursive(type) ? code`memo` : code`undefined`;
  const search = code`{ depth: ${depth}, maxDepth: ${rules.maxDepth}, memo: ${memo} }`;
  return code`const ${index} = ${filer?.finish(search) ?? code`firstDuplicate(${items}, ${search})`};
    ${guard(walk, slot, code`${index} >= 0`, code`duplicateAt(${index})`).code}`;
};
