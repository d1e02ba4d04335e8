import { BAD_YEAR, LACKS_OFFSET, wrongKind } from "../errors/complaints.js";
import { scanLooseDateTime } from "../rules/format.js";
import { isDate } from "../values.js";
import type { Codec } from "./codec.js";
import { explainText } from "./codec.js";

const validTime = (time: number): number | undefined => (Number.isNaN(time) ? undefined : time);

/** The time that a valid `Date` holds. */
export const timeOfDate = (value: unknown): number | undefined =>
  isDate(value) ? validTime(value.getTime()) : undefined;

/** The time that a valid `Date` or an RFC 3339 text names. */
export const timeOfInput = (value: unknown): number | undefined =>
  typeof value === "string" ? validTime(scanLooseDateTime(value)) : timeOfDate(value);

/** A fresh `Date`. */
export const dateOfTime = (time: number): Date => new Date(time);

/** RFC 3339 requires a year of four digits. */
export const whyTimeUnwritable: NonNullable<Codec<number>["whyUnwritable"]> = (time) =>
  time >= -62167219200000 && time < 253402300800000 ? undefined : BAD_YEAR;

/** What is wrong with a value that names no time. */
export const explainDate: Codec["explain"] = (value, strict) => {
  if (isDate(value)) return { complaint: wrongKind("Date", "Invalid Date") };
  const fault = explainText(value, strict, "Date", "date-time");
  return typeof value === "string" && !strict && timeOfInput(`${value}Z`) !== undefined
    ? { ...fault, complaint: LACKS_OFFSET }
    : fault;
};

const tensOf = (number: number): number => 48 + ((number / 10) | 0);
const onesOf = (number: number): number => 48 + (number % 10);

/** `toISOString`, which is several times slower. */
export const isoText = (time: number): string => {
  if (time < 0 || whyTimeUnwritable(time)) return new Date(time).toISOString();
  const days = Math.floor(time / 864e5);
  const clock = (time - days * 864e5) | 0;
  // Years that start in March, counted from the year 0, put the leap day last.
  const quarters = 4 * (days + 719468) + 3;
  const century = (quarters / 146097) | 0;
  const quartersOfCentury = (quarters % 146097) | 3;
  const dayOfYear = (quartersOfCentury % 1461) >> 2;
  const month = ((5 * dayOfYear + 2) / 153) | 0;
  const day = dayOfYear - (((153 * month + 2) / 5) | 0) + 1;
  const year = century * 100 + ((quartersOfCentury / 1461) | 0) + (month > 9 ? 1 : 0);
  const centuries = (year / 100) | 0;
  const years = year % 100;
  const months = month > 9 ? month - 9 : month + 3;
  const hours = (clock / 36e5) | 0;
  const minutes = ((clock / 6e4) | 0) % 60;
  const seconds = ((clock / 1000) | 0) % 60;
  const centiseconds = ((clock % 1000) / 10) | 0;
  // biome-ignore format: the date, then the time
  return String.fromCharCode(
    tensOf(centuries), onesOf(centuries), tensOf(years), onesOf(years), 45, tensOf(months), onesOf(months), 45, tensOf(day), onesOf(day), 84,
    tensOf(hours), onesOf(hours), 58, tensOf(minutes), onesOf(minutes), 58, tensOf(seconds), onesOf(seconds), 46,
    tensOf(centiseconds), onesOf(centiseconds), onesOf(clock), 90,
  );
};

/** A `Date`, which JSON carries as an RFC 3339 text. */
export const dateCodec: Codec<number> = {
  kind: "date",
  name: "Date",
  wire: ["string"],
  ofValue: timeOfDate,
  ofInput: timeOfInput,
  toValue: dateOfTime,
  toText: isoText,
  whyUnwritable: whyTimeUnwritable,
  explain: explainDate,
  schema: () => ({ type: "string", format: "date-time" }),
  blank: "1970-01-01T00:00:00Z",
};
