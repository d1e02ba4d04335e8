import { brokenRule, gotNumber, REQUIRED, unwritable } from "../../../runtime-min/errors/complaints.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { filledLength, isWorded, kindName, tupleLengths } from "../../../runtime-min/model/traits.js";
import { maxItemsRule, minItemsRule } from "../../../runtime-min/rules/bounds.js";
import { LONG_LIST } from "../../../runtime-min/values.js";
import { arrayOf, type Code, code, literal, NOTHING } from "../core/code.js";
import { concatenate, either, splitEnd } from "../core/pieces.js";
import { emitValue, mayStayAbsent, takesAbsence } from "../core/value.js";
import {
  childSlot,
  errorLimit,
  fail,
  guard,
  inPlace,
  type Slot,
  type Walk,
  type Written,
  when,
  withTextStored,
} from "../core/walk.js";
import { formWithin } from "../fast/form.js";
import { type Hashing, hashingFor } from "../fast/unique.js";
import { aroundContents } from "./rules.js";

interface Item extends Written {
  readonly value: Code;
}

/** `length` is given where the array may be a huge one of holes. */
const emitItem = (walk: Walk, type: Model, list: Slot, index: Code | number, length?: Code): Item => {
  const value = walk.local("item");
  const isThere = code`${index} in ${list.value}`;
  const slot = childSlot(list, value, typeof index === "number" ? index : { index }, type.exact ? isThere : undefined);
  let step = emitValue(walk, type, { ...slot, form: formWithin(list) });
  if (walk.mode.writes && mayStayAbsent(type, walk.mode)) {
    const checks = withTextStored(slot, step);
    step = inPlace(
      walk,
      slot,
      when(code`${value} === undefined`, fail(walk, slot, { complaint: code`${unwritable}(${value})` }), checks),
    );
  }
  const read = code`let ${value} = ${list.value}[${index}];`;
  if (!length || !(takesAbsence(type, walk.mode) || isWorded(type)))
    return { ...step, value, code: code`${read}\n${step.code}` };
  const isHole = code`${value} === undefined && ${length} > ${LONG_LIST} && !(${isThere})`;
  return {
    ...step,
    value,
    code: code`${read}\n${when(isHole, code`${fail(walk, slot, { complaint: REQUIRED })}\ncontinue;`)}\n${step.code}`,
  };
};

const loop = (walk: Walk, from: number, end: Code, body: (index: Code) => Code): Code => {
  const index = walk.local("index");
  return code`for (let ${index} = ${from}; ${index} < ${end}; ${index}++) {\n${errorLimit(walk)}\n${body(index)}\n}`;
};

// Written out at each place, so that the engine learns what each array will hold.
const newArray = (length: Code): Code => code`new Array(${length} > ${LONG_LIST} ? 0 : ${length})`;

const asArray = (walk: Walk, type: Model, slot: Slot, contents: Written, hashing?: Hashing): Written =>
  guard(
    walk,
    slot,
    code`!Array.isArray(${slot.value})`,
    { kind: kindName(type) },
    aroundContents(walk, type, slot, contents, hashing),
  );

const listText = (walk: Walk, itemType: Model, slot: Slot, length: Code): Written => {
  const result = walk.local("text");
  let closing = "";
  const items = loop(walk, 0, length, (index) => {
    const { code: checks, text = [] } = emitItem(walk, itemType, slot, index, length);
    // Each concatenation costs, so an item's end is written with the start of the next.
    const [pieces, end] = splitEnd(text);
    closing = end;
    return code`${checks}\n${result} += ${concatenate([either(code`${index} === 0`, [], [end, ","]), ...pieces])};`;
  });
  return {
    code: code`let ${result} = "";\n${items}`,
    text: ["[", result, closing && either(code`${length} === 0`, [], [closing]), "]"],
  };
};

const listItems = (walk: Walk, itemType: Model, slot: Slot, length: Code, hashing?: Hashing): Written => {
  const copy = walk.mode.builds === "copy" && walk.local("copy");
  const items = loop(walk, 0, length, (index) => {
    const { code: checks, value } = emitItem(walk, itemType, slot, index, length);
    return code`${[checks, copy ? code`${copy}[${index}] = ${value};` : NOTHING, hashing?.add(index, value) ?? NOTHING]}`;
  });
  return { code: copy ? code`const ${copy} = ${newArray(length)};\n${items}\n${slot.value} = ${copy};` : items };
};

/** Checks an array of one type. */
export const emitList = (walk: Walk, type: Model, slot: Slot): Written => {
  const length = walk.local("length");
  const hashing = hashingFor(walk, type, slot, length);
  const itemType = type.item as Model;
  const items =
    walk.mode.builds === "text"
      ? listText(walk, itemType, slot, length)
      : listItems(walk, itemType, slot, length, hashing);
  const start = code`const ${length} = ${slot.value}.length;\n${hashing?.start ?? NOTHING}`;
  return asArray(walk, type, slot, { ...items, code: code`${start}\n${items.code}` }, hashing);
};

const emitTupleItems = (walk: Walk, type: Model, slot: Slot, length: Code): Code => {
  const { head = [], item: rest, tail = [] } = type;
  const [least, most] = tupleLengths(type);
  const copy = walk.mode.builds === "copy" && walk.local("copy");
  if (least === most) {
    const items = head.map((item, index) => emitItem(walk, item, slot, index));
    return code`${items.map((item) => item.code)}\n${copy ? code`${slot.value} = ${arrayOf(items.map(({ value }) => value))};` : NOTHING}`;
  }
  const place = (item: Model, index: Code | number, within?: Code): Code => {
    const { code: checks, value } = emitItem(walk, item, slot, index, within);
    return copy ? code`${checks}\n${copy}[${index}] = ${value};` : checks;
  };
  const sure = Math.max(least, filledLength(type, walk.mode.strict));
  return code`${copy ? code`const ${copy} = ${newArray(length)};` : NOTHING}
    ${head.map((item, index) => (index < sure ? place(item, index) : when(code`${length} > ${index}`, place(item, index))))}
    ${rest ? loop(walk, head.length, code`${length} - ${tail.length}`, (index) => place(rest, index, length)) : NOTHING}
    ${tail.map((item, index) => place(item, code`(${length} - ${tail.length - index})`))}
    ${copy ? code`${slot.value} = ${copy};` : NOTHING}`;
};

/** Checks an array with a type for each position. */
export const emitTuple = (walk: Walk, type: Model, slot: Slot): Written => {
  const [least, most] = tupleLengths(type);
  const length = walk.local("length");
  const isShort = code`${length} < ${least}`;
  const tooShort = literal(brokenRule(minItemsRule, { value: least }));
  const [bad, complaint] = type.item
    ? [isShort, tooShort]
    : [
        code`${isShort} || ${length} > ${most}`,
        code`${isShort} ? ${tooShort} : ${literal(brokenRule(maxItemsRule, { value: most }))}`,
      ];
  const items = guard(
    walk,
    slot,
    bad,
    { complaint, detail: code`${gotNumber}(${length})` },
    {
      code: emitTupleItems(walk, type, slot, length),
    },
  );
  return asArray(walk, type, slot, { code: code`const ${length} = ${slot.value}.length;\n${items.code}` });
};
