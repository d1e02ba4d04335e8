// RFC 3339. A pattern checks the shape and the ranges, which is quicker than testing each character. It leaves the
// length of the month and the leap second to the code that reads the digits. NaN stands for text that is not valid.

const dateTimeShape =
  /^\d\d\d\d-(?!00|1[3-9])[01]\d-(?!00)[0-3]\d[Tt](?!2[4-9])[0-2]\d:[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-](?!2[4-9])[0-2]\d:[0-5]\d)$/;
const dateShape = /* @__PURE__ */ (() => new RegExp(dateTimeShape.source.replace(/\[Tt].*/, "$")))();
const timeShape = /* @__PURE__ */ (() => new RegExp(dateTimeShape.source.replace(/.*\[Tt]/, "^")))();

// Small enough for the engine to inline every time.
const digit = (text: string, at: number): number => text.charCodeAt(at) - 48;

/** The day before a month, in days since 1970. Month 13 is the next January. */
export const daysBefore = (year: number, month: number): number => {
  // Years that start in March put the leap day last; 400 more keep the divisions positive.
  const years = year + 400 + ((month - 3) >> 31);
  const centuries = (years / 100) | 0;
  return (
    years * 365 + (years >> 2) - centuries + (centuries >> 2) + (((153 * ((month + 9) % 12) + 2) / 5) | 0) - 865566
  );
};

/** The time that a text names, in milliseconds since 1970. */
export const scanDateTime = (text: string): number => {
  if (!dateTimeShape.test(text)) return NaN;
  const year = digit(text, 0) * 1000 + digit(text, 1) * 100 + digit(text, 2) * 10 + digit(text, 3);
  const month = digit(text, 5) * 10 + digit(text, 6);
  const day = digit(text, 8) * 10 + digit(text, 9);
  const days = daysBefore(year, month) + day;
  const second = digit(text, 17) * 10 + digit(text, 18);
  let minutes = digit(text, 11) * 600 + digit(text, 12) * 60 + digit(text, 14) * 10 + digit(text, 15);
  let zone = text.length - 1;
  if (digit(text, zone) < 10) {
    zone -= 5;
    // `+` reads as -5 and `-` as -3.
    minutes +=
      (digit(text, zone) + 4) *
      (digit(text, zone + 1) * 600 + digit(text, zone + 2) * 60 + digit(text, zone + 4) * 10 + digit(text, zone + 5));
  }
  if (day > 28 && days > daysBefore(year, month + 1)) return NaN;
  // A leap second can only end the UTC day. It is read as the second that follows.
  if (second > 59 && (minutes + 1) % 1440) return NaN;
  const fraction =
    (zone > 20 ? digit(text, 20) * 100 : 0) +
    (zone > 21 ? digit(text, 21) * 10 : 0) +
    (zone > 22 ? digit(text, 22) : 0);
  return days * 864e5 + (minutes * 60 + second) * 1000 + fraction;
};

/** As `scanDateTime`, but also with a space for the `T`, no seconds, or an offset such as `+0100` or `+01`. */
export const scanLooseDateTime = (text: string): number => {
  const time = scanDateTime(text);
  return Number.isNaN(time) ? scanDateTime(strictDateTime(text)) : time;
};

const strictDateTime = (text: string): string =>
  text
    .replace(/^(.{10}) /, "$1T")
    .replace(/^(.{16})(?=[Zz+-])/, "$1:00")
    .replace(/(?<=[+-]\d\d)(\d\d)?$/, (_, minutes = "00") => `:${minutes}`);

const isEarlyDay = (text: string): boolean => digit(text, 8) * 10 + digit(text, 9) < 29;

const namesTime = (text: string): boolean => !Number.isNaN(scanDateTime(text));

/** RFC 3339's `date-time`. */
export const isDateTime = (text: string): boolean =>
  dateTimeShape.test(text) && ((isEarlyDay(text) && digit(text, 17) < 6) || namesTime(text));

/** RFC 3339's `full-date`. */
export const isFullDate = (text: string): boolean =>
  dateShape.test(text) && (isEarlyDay(text) || namesTime(`${text}T00:00:00Z`));

/** RFC 3339's `full-time`. */
export const isFullTime = (text: string): boolean =>
  timeShape.test(text) && (digit(text, 6) < 6 || namesTime(`2000-01-01T${text}`));

/** A time of day with no offset, as a browser's `time` input sends it. The seconds may be left out. */
export const isLocalTime = (text: string): boolean => /^(?!2[4-9])[0-2]\d:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?$/.test(text);

/** A date and a time with no offset, as a browser's `datetime-local` input sends them. */
export const isLocalDateTime = (text: string): boolean =>
  text[10] === "T" && isFullDate(text.slice(0, 10)) && isLocalTime(text.slice(11));

/** An ISO 8601 duration, such as `P1DT12H` or `P2W`. Only the seconds may have a fraction. */
export const isDuration = (text: string): boolean =>
  /^P(?:\d+W|(?!$)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?!$)(?:\d+H)?(?:\d+M)?(?:\d+(?:[.,]\d+)?S)?)?)$/.test(text);
