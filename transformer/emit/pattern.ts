import { type Code, code, join, NOTHING } from "./code.js";
import type { Scope } from "./scope.js";

// An anchored row of character classes, with at most one of varying length, is tested character by
// character: calling the engine's matcher costs more than such a test does.

/** Past this length the engine's matcher is the faster one. */
const LONGEST_SCAN = 20;
const MOST_RANGES = 5;

const RUN = /(\[(?:\\[^c]|[^\\\]])*\]|\\[dw]|\\[^\dA-Za-z]|[^\\^$.*+?()[\]{}|])(?:([*+?])|\{(\d+)(,\d*)?\})?/y;

interface Run {
  readonly ranges: readonly (readonly [first: number, last: number])[];
  readonly least: number;
  readonly most: number;
}

let everyCodeUnit: string | undefined;

/** The engine itself says what a class matches. */
const rangesOf = (atom: string): Run["ranges"] => {
  everyCodeUnit ??= Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit)).join("");
  return [...everyCodeUnit.matchAll(new RegExp(`${atom}+`, "g"))].map(({ index, 0: text }) => [
    index,
    index + text.length - 1,
  ]);
};

const parseRuns = (source: string): Run[] | undefined => {
  if (!source.startsWith("^") || !source.endsWith("$")) return undefined;
  const body = source.slice(1, -1);
  const runs: Run[] = [];
  for (let at = 0; at < body.length; at = RUN.lastIndex) {
    RUN.lastIndex = at;
    const [, atom, sign, count = "1", upTo] = RUN.exec(body) ?? [];
    if (atom === undefined || runs.length > LONGEST_SCAN) return undefined;
    const isEndless = sign === "*" || sign === "+" || upTo === ",";
    runs.push({
      ranges: rangesOf(atom),
      least: sign === "*" || sign === "?" ? 0 : Number(count),
      most: isEndless ? Number.POSITIVE_INFINITY : Number(upTo?.slice(1) ?? count),
    });
  }
  return runs;
};

const isIn = ({ ranges }: Run, at: Code): Code => {
  const tests = ranges.map(([first, last]) =>
    first === last ? code`unit === ${first}` : code`(unit >= ${first} && unit <= ${last})`,
  );
  return code`unit = text.charCodeAt(${at});\nif (!(${join(tests, " || ")})) return false;`;
};

const scanner = (runs: readonly Run[], regex: () => Code): Code | undefined => {
  const varying = runs.filter(({ least, most }) => least !== most);
  const fixed = runs.reduce((length, run) => (varying.includes(run) ? length : length + run.least), 0);
  const [loop] = varying;
  const isSimple = runs.every(({ ranges }) => ranges.length > 0 && ranges.length <= MOST_RANGES);
  if (!isSimple || varying.length > 1 || fixed + (loop?.least ?? 0) > LONGEST_SCAN) return undefined;

  const tests: Code[] = [];
  let at = 0;
  let isPastLoop = false;
  for (const run of runs) {
    if (run === loop) {
      tests.push(code`for (let at = ${at}; at < length - ${fixed - at}; at++) {\n${isIn(run, code`at`)}\n}`);
      isPastLoop = true;
    } else
      for (const end = at + run.least; at < end; at++)
        tests.push(isIn(run, isPastLoop ? code`length - ${fixed - at}` : code`${at}`));
  }
  const most = fixed + (loop?.most ?? 0);
  return code`const { length } = text;
    ${most > LONGEST_SCAN ? code`if (length > ${LONGEST_SCAN}) return ${regex()}.test(text);` : NOTHING}
    if (${loop ? code`length < ${fixed + loop.least} || length > ${Math.min(most, LONGEST_SCAN)}` : code`length !== ${fixed}`}) return false;
    let unit;
    ${tests}
    return true;`;
};

export const patternTest = (scope: Scope, source: string, text: Code): Code => {
  const regex = () => scope.constant("regex", code`new RegExp(${source})`);
  const name = scope.declare(`pattern ${source}`, "fitsPattern", (own) => {
    const runs = parseRuns(source);
    return code`function ${own}(text) {\n${(runs && scanner(runs, regex)) ?? code`return ${regex()}.test(text);`}\n}`;
  });
  return code`${name}(${text})`;
};
