import { slotTable } from "../../../runtime-min/unions/slot-table.js";
import { type Code, code, join, literal } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import { findPerfectHash, OFFSET_WEIGHT, type PerfectHash } from "./perfect-hash.js";

/** Up to this many values are simply compared in turn. */
const FEW_VALUES = 6;

const slotFunction = (scope: Scope, { offsets, multiplier, bits }: PerfectHash, shortest: number): Code => {
  const unitAt = (offset: number): Code => {
    const read = code`text.charCodeAt(${offset < 0 ? code`length - ${-offset}` : offset})`;
    const needed = offset < 0 ? -offset : offset + 1;
    return needed > shortest ? code`(length < ${needed} ? 0 : ${read})` : read;
  };
  const digest = offsets.reduce(
    (hash, offset) => code`Math.imul(${hash}, ${OFFSET_WEIGHT}) + ${unitAt(offset)}`,
    code`length`,
  );
  const slot = code`Math.imul(${digest}, ${multiplier}) >>> ${32 - bits}`;
  return scope.declare(
    `${slot}`,
    "slotOf",
    (name) => code`function ${name}(text) {\nconst { length } = text;\nreturn ${slot};\n}`,
  );
};

const writeIndexOf = (scope: Scope, values: readonly unknown[]): Code => {
  const list = scope.constant("values", literal(values));
  const hash = values.every((value) => typeof value === "string") && findPerfectHash(values);
  if (!hash) {
    const indexes = scope.constant("indexes", code`new Map(${list}.map((value, index) => [value, index + 1]))`);
    return code`return (${indexes}.get(value) || 0) - 1;`;
  }
  const shortest = Math.min(...values.map((value) => (value as string).length));
  const slotOf = slotFunction(scope, hash, shortest);
  const table = scope.constant("slots", code`${slotTable}(${list}, ${slotOf}, ${2 ** hash.bits})`);
  return code`if (typeof value !== "string" || value.length < ${shortest}) return -1;
    const index = ${table}[${slotOf}(value)];
    return ${list}[index] === value ? index : -1;`;
};

/** The place of a value among constants, or -1. */
export const indexAmong = (scope: Scope, values: readonly unknown[], value: Code): Code => {
  const key = `index ${literal(values)}`;
  const name = scope.declare(
    key,
    "indexOfValue",
    (own) => code`function ${own}(value) {\n${writeIndexOf(scope, values)}\n}`,
  );
  return code`${name}(${value})`;
};

/** Whether a value is one of some constants. */
export const isAmong = (scope: Scope, values: readonly unknown[], value: Code, few = FEW_VALUES): Code => {
  if (values.length > few) return code`${indexAmong(scope, values, value)} >= 0`;
  return values.length === 0
    ? code`false`
    : join(
        values.map((known) => code`${value} === ${literal(known)}`),
        " || ",
      );
};

/** Keys are interned, so that comparing two is as cheap as comparing numbers. */
export const isKeyAmong = (scope: Scope, keys: readonly string[], key: Code): Code => isAmong(scope, keys, key, 24);

/** Runs the case for a value. The engine's own `switch` compares a text with each label in turn, so many go by index. */
export const emitSwitch = (
  scope: Scope,
  value: Code,
  cases: readonly { readonly values: readonly unknown[]; readonly statements: Code }[],
  otherwise: Code,
): Code => {
  const all = cases.flatMap(({ values }) => values);
  const isFew = all.length <= FEW_VALUES;
  const clauses = cases.map(({ values, statements }) => {
    const labels = values.map((known) => code`case ${literal(isFew ? known : all.indexOf(known))}:`);
    return code`${labels} {\n${statements}\nbreak;\n}`;
  });
  return code`switch (${isFew ? value : indexAmong(scope, all, value)}) {\n${clauses}\ndefault: ${otherwise}\n}`;
};
