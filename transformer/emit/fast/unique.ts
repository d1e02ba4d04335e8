import { brokenRule, showsDetail } from "../../../runtime-min/errors/complaints.js";
import { hasCalls, hasDefaults, isRecursive } from "../../../runtime-min/model/graph.js";
import type { Model, Step } from "../../../runtime-min/model/node.js";
import { stepOf } from "../../../runtime-min/model/traits.js";
import { addHash, firstDuplicate, firstRepeat, startTable } from "../../../runtime-min/rules/unique/hash-table.js";
import { type HashedPart, hashedPartsOf } from "../../../runtime-min/rules/unique/hashed-parts.js";
import {
  joinHashes,
  quickNumberHash,
  quickTextHash,
  sharedEnds,
} from "../../../runtime-min/rules/unique/quick-hash.js";
import { duplicateAt } from "../../../runtime-min/rules/unique-items.js";
import { LONG_LIST } from "../../../runtime-min/values.js";
import { ruleOf } from "../../toolkit.js";
import { type Code, code, literal, NOTHING, property } from "../core/code.js";
import { callFunction } from "../core/functions.js";
import { depthAt, guard, MODES, type Slot, type Walk } from "../core/walk.js";

/** Up to this length a list of strings or numbers is compared pair by pair. */
const FEW_ITEMS = 11;

/** Items are hashed as they are checked, while they are at hand. */
export interface Hashing {
  readonly start: Code;
  readonly add: (index: Code, item: Code) => Code;
  /** The index of the first duplicate among the results. */
  readonly finish: (search: Code) => Code;
}

const partHash = ({ key, holds }: HashedPart, item: Code, ends: Code | undefined): Code => {
  const part = key === undefined ? item : property(item, key);
  return ends
    ? code`${quickTextHash}(${part}, ${ends})`
    : code`${quickNumberHash}(${holds === "date" ? code`${part}.getTime()` : part})`;
};

/** A strict walk fills no defaults in, but items are compared as a result would hold them. */
const needsFilling = ({ mode }: Walk, type: Model): boolean =>
  mode.strict && !mode.skipsRefinements && hasDefaults(type);

/** How a list's items are hashed, if they must be unique and have parts that are quick to hash. */
export const hashingFor = (walk: Walk, type: Model, { value }: Slot, length: Code): Hashing | undefined => {
  if (!stepOf(type, "uniqueItems")) return undefined;
  // A walk that writes has made texts of the Dates.
  const parts = hashedPartsOf(type).filter(({ holds }) => holds !== "date" || !walk.mode.writes);
  const [first] = parts;
  // Only the full hash remembers inner lists, which keeps a recursive type linear.
  if (!first || needsFilling(walk, type) || isRecursive(type)) return undefined;
  const isFew = code`${length} <= ${first.key === undefined && first.holds !== "date" ? FEW_ITEMS : 1}`;
  const [table, before] = [walk.local("table"), walk.local("before")];
  const ends = parts.map(({ holds }) => (holds === "text" ? walk.local("ends") : undefined));
  const samples = parts.flatMap(({ key }, at) =>
    ends[at] ? code`const ${ends[at]} = ${table} && ${sharedEnds}(${value}, ${literal(key)});` : [],
  );
  const hashOf = (item: Code) =>
    parts
      .map((part, at) => partHash(part, item, ends[at]))
      .reduce((earlier, next) => code`${joinHashes}(${earlier}, ${next})`);
  const { reports } = walk.mode;
  const isHashed = reports ? code`${table} !== undefined && errors.length === ${before}` : code`${table} !== undefined`;
  return {
    start: code`const ${table} = ${isFew} || ${length} > ${LONG_LIST} ? undefined : ${startTable}(${length});
      ${samples}
      ${reports ? code`const ${before} = errors.length;` : NOTHING}`,
    add: (index, item) => code`if (${isHashed}) ${addHash}(${table}, ${index}, ${hashOf(item)});`,
    finish: (search) => code`${isFew} ? ${firstRepeat}(${value}) : ${firstDuplicate}(${value}, ${search}, ${table})`,
  };
};

/** Reports the first item of a result that equals an earlier one. */
export const emitUniqueness = (walk: Walk, type: Model, step: Step, slot: Slot, hashing?: Hashing): Code => {
  const { settings } = walk;
  const index = walk.local("duplicate");
  const filled = () =>
    callFunction(walk, { ...type, steps: [], flags: {} }, slot, {
      ...MODES.attempt,
      ...(hasCalls(type) && { skipsRefinements: true }),
      isResult: true,
    });
  const items = needsFilling(walk, type) ? code`${filled()} || [null, null]` : slot.value;
  const depth = settings.tracksDepth ? depthAt({ ...slot, level: slot.level + 1 }) : code`0`;
  const memo = settings.usesMemo && isRecursive(type) ? code`memo` : code`undefined`;
  const search = code`{ depth: ${depth}, maxDepth: ${settings.maxDepth}, memo: ${memo} }`;
  const broken = brokenRule(ruleOf(step), step);
  const complaint = showsDetail(step)
    ? literal({ ...broken, message: code`${broken.message} + ${duplicateAt}(${index})` })
    : broken;
  return code`const ${index} = ${hashing?.finish(search) ?? code`${firstDuplicate}(${items}, ${search})`};
    ${guard(walk, slot, code`${index} >= 0`, { complaint }).code}`;
};
