import { type Code, code, literal, NOTHING } from "./code.js";
import { FEW_VALUES, indexAmong } from "./lookup.js";
import type { Walk } from "./walk.js";

export interface Case {
  readonly values: readonly unknown[];
  readonly statements: Code;
}

interface TextCase {
  readonly text: string;
  readonly statements: Code;
}

const switchOn = (
  subject: Code,
  cases: readonly (readonly [labels: readonly unknown[], statements: Code])[],
  otherwise: Code,
): Code => {
  const clauses = cases.map(
    ([labels, statements]) => code`${labels.map((label) => code`case ${literal(label)}:`)} {\n${statements}\nbreak;\n}`,
  );
  return code`switch (${subject}) {\n${clauses}\n${otherwise}\n}`;
};

const groupBy = (cases: readonly TextCase[], keyOf: (text: string) => number): [number, TextCase[]][] => {
  const groups = new Map<number, TextCase[]>();
  for (const own of cases) groups.set(keyOf(own.text), [...(groups.get(keyOf(own.text)) ?? []), own]);
  return [...groups];
};

/** Tells texts of one length apart by the character that differs most, and compares only the one that is left. */
const byCharacters = (value: Code, cases: readonly TextCase[], done: Code): Code => {
  const { text, statements } = cases[0] as TextCase;
  if (cases.length === 1) return code`if (${value} === ${text}) {\n${statements}\nbreak ${done};\n}`;
  const splits = Array.from({ length: text.length }, (_, at) => ({
    at,
    groups: groupBy(cases, (own) => own.charCodeAt(at)),
  }));
  const { at, groups } = splits.reduce((best, split) => (split.groups.length > best.groups.length ? split : best));
  return switchOn(
    code`${value}.charCodeAt(${at})`,
    groups.map(([unit, group]) => [[unit], byCharacters(value, group, done)]),
    NOTHING,
  );
};

/** Runs the case for a value. The engine's own `switch` compares a text with each label in turn. */
export const emitSwitch = (walk: Walk, value: Code, cases: readonly Case[], otherwise: Code): Code => {
  const all = cases.flatMap(({ values }) => values);
  const isFew = all.length <= FEW_VALUES;
  if (isFew || all.length > cases.length || all.some((known) => typeof known !== "string")) {
    const labelled = cases.map(
      ({ values, statements }) => [isFew ? values : values.map((known) => all.indexOf(known)), statements] as const,
    );
    return switchOn(isFew ? value : indexAmong(walk.scope, all, value), labelled, code`default: ${otherwise}`);
  }
  const done = walk.local("branches");
  const texts = cases.map(({ values, statements }) => ({ text: values[0] as string, statements }));
  const byLength = groupBy(texts, ({ length }) => length).map(
    ([length, group]) => [[length], byCharacters(value, group, done)] as const,
  );
  return code`${done}: {\nif (typeof ${value} === "string") ${switchOn(code`${value}.length`, byLength, NOTHING)}\n${otherwise}\n}`;
};
