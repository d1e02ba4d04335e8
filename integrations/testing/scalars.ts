import type { Arbitrary } from "fast-check";
import * as fc from "fast-check";
import type { Model } from "../../runtime-min/model/node.js";
import { stepOf } from "../../runtime-min/model/traits.js";
import { unicodePattern } from "../../runtime-min/rules/pattern.js";

// These aim at a type's rules. Whether a value keeps all of them is judged afterwards, by the validator.

const limitsOf = ({ steps }: Model, ...rules: string[]): number[] =>
  steps.flatMap(({ rule, value }) => (rules.includes(rule) ? (value as number) : []));

/** The least and the greatest count that a type's rules allow. Nothing if they allow none. */
export const countsOf = (type: Model, unit: string, spread: number): [least: number, most: number] | undefined => {
  const least = Math.max(0, ...limitsOf(type, `min${unit}`));
  const most = Math.min(least + spread, ...limitsOf(type, `max${unit}`));
  return least <= most ? [least, most] : undefined;
};

/** The Dates that RFC 3339 can write. */
export const dates = (): Arbitrary<Date> =>
  fc.date({ min: new Date("0001-01-01T00:00:00Z"), max: new Date("9999-12-31T23:59:59Z"), noInvalidDate: true });

const partOfDate = (start: number, end?: number) => () => dates().map((date) => date.toISOString().slice(start, end));

const FORMATS: Readonly<Record<string, () => Arbitrary<string>>> = {
  "date-time": partOfDate(0),
  date: partOfDate(0, 10),
  time: partOfDate(11),
  "local-date-time": partOfDate(0, 16),
  "local-time": partOfDate(11, 16),
  duration: () => fc.stringMatching(/^P(\d{1,2}D|\d{1,2}W|T\d{1,2}H(\d{1,2}M)?)$/),
  email: () => fc.oneof(fc.stringMatching(/^[a-z]{1,6}@[a-z]{1,6}\.[a-z]{2,3}$/), fc.emailAddress()),
  uri: () => fc.webUrl({ withQueryParameters: true }),
  url: () => fc.webUrl(),
  uuid: () => fc.uuid(),
  ulid: () => fc.ulid(),
  ipv4: () => fc.ipV4(),
  ipv6: () => fc.ipV6(),
  hostname: () => fc.domain(),
  byte: () => fc.base64String(),
};

/** Addresses that `new URL` takes. */
export const urls = FORMATS.url as () => Arbitrary<string>;

/** fast-check writes no lookaround or word boundary, so those are left to chance. */
const matching = (pattern: string): Arbitrary<string>[] => {
  const plain = unicodePattern(pattern).replace(
    /\(\?<?[=!](?:\\.|\[(?:\\.|[^\]\\])*\]|\([^()]*\)|[^()[\\])*\)|\\[bB]/g,
    "",
  );
  try {
    return (["small", "medium"] as const).map((size) => fc.stringMatching(new RegExp(plain, "u"), { size }));
  } catch {
    return [];
  }
};

/** Candidates for a string type. */
export const strings = (type: Model): Arbitrary<string> | undefined => {
  const lengths = countsOf(type, "Length", 16);
  if (!lengths) return undefined;
  const aimed = type.steps.flatMap(({ rule, value }) =>
    rule === "pattern" ? matching(value as string) : rule === "format" ? (FORMATS[value as string]?.() ?? []) : [],
  );
  const [minLength, maxLength] = lengths;
  // A pattern such as `^[a-f]+$` seldom gives a long text by itself, but a repeated one fits it too.
  const stretched = (minLength > 1 ? aimed : []).map((texts) =>
    fc
      .tuple(texts, fc.integer({ min: minLength, max: maxLength }))
      .map(([text, length]) => text.padEnd(length, text).slice(0, length)),
  );
  const anyUnit = fc.string({ minLength, maxLength, unit: "binary" });
  return fc.oneof(
    ...(aimed.length > 0
      ? [...aimed, ...stretched]
      : [{ arbitrary: fc.string({ minLength, maxLength }), weight: 4 }, anyUnit]),
  );
};

/** Candidates for a number type. */
export const numbers = (type: Model): Arbitrary<number> | undefined => {
  const [least, most] = [limitsOf(type, "minimum", "exclusiveMinimum"), limitsOf(type, "maximum", "exclusiveMaximum")];
  const [min, max] = [Math.max(-Number.MAX_VALUE, ...least), Math.min(Number.MAX_VALUE, ...most)];
  if (min > max) return undefined;
  const multiplesOf = (step: number): Arbitrary<number>[] => {
    // Far from zero, a multiple of a decimal has more digits than a double holds. Rounding lets a bound be reached.
    const [from, to] = [min, max].map((bound) => Number((bound / step).toPrecision(15))) as [number, number];
    const first = Math.max(Math.ceil(from), Math.min(to, 0) - 2 ** 31, Number.MIN_SAFE_INTEGER);
    const last = Math.min(Math.floor(to), Math.max(from, 0) + 2 ** 31, Number.MAX_SAFE_INTEGER);
    const scaled = (count: number) => (Number.isInteger(step) ? count * step : Number((count * step).toPrecision(15)));
    return first > last ? [] : [fc.integer({ min: Math.ceil(first) + 0, max: Math.floor(last) }).map(scaled)];
  };
  const steps = [...limitsOf(type, "multipleOf"), ...(type.kind !== "num" || stepOf(type, "integer") ? [1] : [])];
  const aimed = steps.length > 0 ? steps.flatMap(multiplesOf) : [...multiplesOf(1), ...multiplesOf(0.01)];
  const any = fc.double({ min, max, noNaN: true });
  // JSON writes -0 as 0.
  return fc.oneof(...aimed, ...(steps.length === 0 || aimed.length === 0 ? [any] : [])).map((number) => number + 0);
};

/** Candidates for a `File` or a `Blob`. */
export const files = (type: Model): Arbitrary<Blob> => {
  const accepted = `${stepOf(type, "accept")?.value ?? "text/plain"}`.split(/[\s,]+/);
  const bytes = fc.uint8Array({ maxLength: Math.min(64, ...limitsOf(type, "maxSize")) });
  return fc
    .tuple(bytes, fc.constantFrom(...accepted))
    .map(([content, wanted]) =>
      wanted.startsWith(".")
        ? new File([content], `sample${wanted}`)
        : new File([content], "sample", { type: wanted.replaceAll("*", "sample") }),
    );
};
