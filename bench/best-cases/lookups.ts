import type { Spec } from "../spec.js";

type Case = readonly [tag: string, code: string];

const halving = (clue: string, groups: [number, string][]): string => {
  const middle = groups.length >> 1;
  if (middle === 0) return groups[0][1];
  return `if (${clue} < ${groups[middle][0]}) { ${halving(clue, groups.slice(0, middle))} } else { ${halving(clue, groups.slice(middle))} }`;
};

const byUnit = (clue: string, cases: Case[], at: number, inner: (cases: Case[]) => string): string => {
  const unitOf = ([tag]: Case) => (tag.at(at) as string).charCodeAt(0);
  const units = [...new Set(cases.map(unitOf))].sort((first, second) => first - second);
  return halving(
    clue,
    units.map((unit) => [unit, inner(cases.filter((own) => unitOf(own) === unit))]),
  );
};

/**
 * The union's member is picked by the two characters that name its noun and its verb, and its tag is confirmed.
 * `finish` writes what is done with the member's keys. The 30 branches are written out from the workload.
 */
export const dispatcher = ({ members }: any, finish: (keys: string[]) => string): ((value: any) => unknown) => {
  const cases = members.map(({ members: own }: any): Case => {
    const [tag] = own.type.values;
    return [tag, `return type === "${tag}" && ${finish(Object.keys(own).slice(1))};`];
  });
  return new Function(
    "value",
    `const { type } = value, noun = type.charCodeAt(0), verb = type.charCodeAt(type.length - 5);
    ${byUnit("noun", cases, 0, (group) => byUnit("verb", group, -5, ([[, code]]) => code))}`,
  ) as never;
};

/** A property look-up interns its key, which makes it the quickest test of a string that comes again. */
export const internedTest = (spec: Spec): ((texts: string[]) => boolean) => {
  const known = Object.create(null);
  for (const value of (spec as any).item.values) known[value] = true;
  return (texts) => {
    for (let index = 0; index < texts.length; index++) if (known[texts[index]] !== true) return false;
    return true;
  };
};

const sampleHash = (text: string, multiplier: number): number => {
  const { length } = text;
  const sample =
    length ^ (text.charCodeAt(0) << 5) ^ (text.charCodeAt(length - 2) << 12) ^ (text.charCodeAt(length - 1) << 19);
  return Math.imul(sample, multiplier) >>> 19;
};

/** Three characters find the one value that a string can be. */
export const hashedTest = (spec: Spec): ((texts: string[]) => boolean) => {
  const { values } = (spec as any).item as { values: string[] };
  const isPerfect = (multiplier: number) =>
    new Set(values.map((value) => sampleHash(value, multiplier))).size === values.length;
  const multiplier = Array.from({ length: 999 }, (_, count) => Math.imul(count, 0x9e3779b1) | 1).find(
    isPerfect,
  ) as number;
  const places = new Uint8Array(2 ** 13);
  for (const [place, value] of values.entries()) places[sampleHash(value, multiplier)] = place;
  return (texts) => {
    for (let index = 0; index < texts.length; index++) {
      if (values[places[sampleHash(texts[index], multiplier)]] !== texts[index]) return false;
    }
    return true;
  };
};

const buckets = new Uint16Array(2 ** 13);
const earlier = new Uint16Array(1000);

/** Copies the strings and files them by three characters. It never compares those that meet. */
export const fileTexts = (texts: string[]): string[] => {
  const copy = new Array(texts.length);
  buckets.fill(0);
  for (let index = 0; index < texts.length; index++) {
    const bucket = sampleHash(texts[index], 0x9e3779b1);
    earlier[index] = buckets[bucket];
    buckets[bucket] = index + 1;
    copy[index] = texts[index];
  }
  return copy;
};
