import { unicodePattern } from "../../../runtime-min/rules/pattern.js";
import { type Code, code, join, NOTHING } from "../core/code.js";
import type { Scope } from "../core/scope.js";

// An anchored row of character classes, with at most one of varying length, is tested character by
// character: calling the engine's matcher costs more than such a test does.

/** Past this length the engine's matcher is the faster one. */
const LONGEST_SCAN = 12;
const LONGEST_UNROLLED = 64;
const MOST_RANGES = 5;

const RUN = /(\[(?:\\[^c]|[^\\\]])*\]|\\[dw]|\\[^\dA-Za-z]|[^\\^$.*+?()[\]{}|])(?:([*+?])|\{(\d+)(,\d*)?\})?/y;

interface Run {
  readonly atom: string;
  readonly ranges: readonly (readonly [first: number, last: number])[];
  readonly least: number;
  readonly most: number;
}

let everyCodeUnit: string | undefined;
const knownRanges = new Map<string, Run["ranges"]>();

/** The engine itself says what a class matches. */
const rangesOf = (atom: string): Run["ranges"] => {
  everyCodeUnit ??= Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit)).join("");
  const ranges =
    knownRanges.get(atom) ??
    [...everyCodeUnit.matchAll(new RegExp(`${atom}+`, "g"))].map(
      ({ index, 0: text }) => [index, index + text.length - 1] as const,
    );
  knownRanges.set(atom, ranges);
  return ranges;
};

/** Any other class matches the same code units whether or not Unicode mode holds. */
const mayMatchSurrogates = (atom: string): boolean =>
  /\\([pP]|u\{)/.test(atom) || rangesOf(atom).some(([first, last]) => first <= 0xdfff && last >= 0xd800);

const parseRuns = (source: string): Run[] | undefined => {
  if (!source.startsWith("^") || !source.endsWith("$")) return undefined;
  const body = source.slice(1, -1);
  const runs: Run[] = [];
  for (let at = 0; at < body.length; at = RUN.lastIndex) {
    RUN.lastIndex = at;
    const [, atom, sign, count = "1", upTo] = RUN.exec(body) ?? [];
    if (atom === undefined || runs.length > LONGEST_UNROLLED) return undefined;
    if (mayMatchSurrogates(atom)) return undefined;
    const isEndless = sign === "*" || sign === "+" || upTo === ",";
    runs.push({
      atom,
      ranges: rangesOf(atom),
      least: sign === "*" || sign === "?" ? 0 : Number(count),
      most: isEndless ? Number.POSITIVE_INFINITY : Number(upTo?.slice(1) ?? count),
    });
  }
  return runs;
};

const isIn = ({ ranges }: Run, at: Code): Code => {
  const unit = code`text.charCodeAt(${at})`;
  const holds = (read: Code, [first, last]: Run["ranges"][number]) =>
    first === last ? code`${read} === ${first}` : code`(${read} - ${first}) >>> 0 <= ${last - first}`;
  const tests = ranges.map((range, index) =>
    holds(ranges.length === 1 ? unit : index === 0 ? code`(unit = ${unit})` : code`unit`, range),
  );
  return ranges.length === 1 ? (tests[0] as Code) : code`(${join(tests, " || ")})`;
};

/** The matcher takes a class that is written out in a straight line, and one with a count in a loop, at twice the time. */
const unrolled = (runs: readonly Run[]): string | undefined => {
  const written = runs.map(({ atom, least, most }) => {
    if (least === most) return atom.repeat(Math.min(least, LONGEST_UNROLLED));
    return most === Infinity
      ? `${atom.repeat(Math.min(least, LONGEST_UNROLLED))}(?:${atom.repeat(4)})*${atom}{0,3}`
      : `${atom}{${least},${most}}`;
  });
  const isShort = runs.reduce((length, { least }) => length + least, 0) <= LONGEST_UNROLLED;
  return isShort && runs.filter(({ least, most }) => least !== most).length <= 1 ? `^${written.join("")}$` : undefined;
};

const scanner = (runs: readonly Run[], regex: () => Code): Code | undefined => {
  const varying = runs.filter(({ least, most }) => least !== most);
  const fixed = runs.reduce((length, run) => (varying.includes(run) ? length : length + run.least), 0);
  const [loop] = varying;
  const isSimple = runs.every(({ ranges }) => ranges.length > 0 && ranges.length <= MOST_RANGES);
  if (!isSimple || varying.length > 1 || fixed + (loop?.least ?? 0) > LONGEST_SCAN) return undefined;

  const most = fixed + (loop?.most ?? 0);
  const tests = [
    loop
      ? code`length >= ${fixed + loop.least} && length <= ${Math.min(most, LONGEST_SCAN)}`
      : code`text.length === ${fixed}`,
  ];
  let middle: Code | undefined;
  let at = 0;
  for (const run of runs) {
    if (run === loop)
      middle = code`for (let at = ${at}; at < length - ${fixed - at}; at++) if (!(${isIn(run, code`at`)})) return false;`;
    else
      for (const end = at + run.least; at < end; at++)
        tests.push(isIn(run, middle ? code`length - ${fixed - at}` : code`${at}`));
  }
  return code`${loop ? code`const { length } = text;` : NOTHING}
    ${most > LONGEST_SCAN ? code`if (length > ${LONGEST_SCAN}) return ${regex()}.test(text);` : NOTHING}
    ${runs.some(({ ranges }) => ranges.length > 1) ? code`let unit;` : NOTHING}
    ${middle ?? NOTHING}
    return ${join(tests, " && ")};`;
};

/** Whether a text matches a pattern, as an expression. */
export const patternTest = (scope: Scope, written: string, text: Code): Code => {
  const source = unicodePattern(written);
  const name = scope.declare(`pattern ${source}`, "fitsPattern", (own) => {
    const runs = parseRuns(source);
    const regex = () =>
      scope.constant("regex", runs ? code`new RegExp(${unrolled(runs) ?? source})` : code`new RegExp(${source}, "u")`);
    return code`function ${own}(text) {\n${(runs && scanner(runs, regex)) ?? code`return ${regex()}.test(text);`}\n}`;
  });
  return code`${name}(${text})`;
};

/** Whether no text that matches a pattern has a character that JSON escapes. */
export const rulesOutEscapes = (source: string): boolean =>
  !!parseRuns(unicodePattern(source))?.every(({ ranges }) =>
    ranges.every(
      ([first, last]) => first >= 32 && last < 0xd800 && ![34, 92].some((unit) => first <= unit && unit <= last),
    ),
  );
