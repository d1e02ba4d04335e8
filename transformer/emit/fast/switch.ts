import { type Code, code, literal } from "../core/code.js";
import { type Walk, when } from "../core/walk.js";
import { FEW_VALUES, indexAmong } from "./lookup.js";

/** The statements for some values. */
export interface Case {
  readonly values: readonly unknown[];
  readonly statements: Code;
}

interface TextCase {
  readonly text: string;
  readonly statements: Code;
}

/** Cases by a number that is read from their text, in its order. */
type Groups = (readonly [number, TextCase[]])[];

const FURTHEST_OFFSET = 64;

const groupBy = (cases: readonly TextCase[], keyOf: (text: string) => number): Groups => {
  const groups = new Map<number, TextCase[]>();
  for (const own of cases) groups.set(keyOf(own.text), [...(groups.get(keyOf(own.text)) ?? []), own]);
  return [...groups].sort(([first], [second]) => first - second);
};

/** The length or the character that tells the most texts apart. */
const bestSplit = (value: Code, cases: readonly TextCase[]): { read: Code; groups: Groups } => {
  let best = { read: code`${value}.length`, groups: groupBy(cases, ({ length }) => length) };
  const shortest = best.groups[0]?.[0] ?? 0;
  const consider = (at: Code, keyOf: (text: string) => number): void => {
    const groups = groupBy(cases, keyOf);
    if (groups.length > best.groups.length) best = { read: code`${value}.charCodeAt(${at})`, groups };
  };
  for (let at = 0; at < shortest && (at < FURTHEST_OFFSET || best.groups.length === 1); at++) {
    consider(code`${at}`, (text) => text.charCodeAt(at));
    consider(code`${value}.length - ${at + 1}`, (text) => text.charCodeAt(text.length - at - 1));
  }
  return best;
};

/** Halves the cases until one is left, and compares only that. A jump table causes more branch mispredictions. */
const narrow = (walk: Walk, value: Code, cases: readonly TextCase[], done: Code): Code => {
  const { text, statements } = cases[0] as TextCase;
  if (cases.length === 1) return code`if (${value} === ${text}) {\n${statements}\nbreak ${done};\n}`;
  const { read, groups } = bestSplit(value, cases);
  const clue = walk.local("clue");
  const halve = (part: Groups): Code => {
    const middle = part.length >> 1;
    const [least, group] = part[middle] as Groups[number];
    return middle === 0
      ? narrow(walk, value, group, done)
      : when(code`${clue} < ${least}`, halve(part.slice(0, middle)), halve(part.slice(middle)));
  };
  return code`const ${clue} = ${read};\n${halve(groups)}`;
};

/** Runs the case for a value. The engine's own `switch` compares a text with each label in turn. */
export const emitSwitch = (walk: Walk, value: Code, cases: readonly Case[], otherwise: Code): Code => {
  const all = cases.flatMap(({ values }) => values);
  const isFew = all.length <= FEW_VALUES;
  if (isFew || all.length > cases.length || all.some((known) => typeof known !== "string")) {
    const clauses = cases.map(({ values, statements }) => {
      const labels = values.map((known) => code`case ${literal(isFew ? known : all.indexOf(known))}:`);
      return code`${labels} {\n${statements}\nbreak;\n}`;
    });
    return code`switch (${isFew ? value : indexAmong(walk.scope, all, value)}) {\n${clauses}\ndefault: ${otherwise}\n}`;
  }
  const done = walk.local("branches");
  const texts = cases.map(({ values, statements }) => ({ text: values[0] as string, statements }));
  return code`${done}: {\n${when(code`typeof ${value} === "string"`, narrow(walk, value, texts, done))}\n${otherwise}\n}`;
};
