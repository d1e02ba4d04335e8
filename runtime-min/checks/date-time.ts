// RFC 3339. Each scanner gives milliseconds, or NaN for text that is not valid, so that a Date is
// built from the digits that were just checked.

/** Two digits as a number; a value over any field's limit if they are not digits. */
const twoDigits = (text: string, at: number): number => {
  const tens = (text.charCodeAt(at) - 48) >>> 0;
  const ones = (text.charCodeAt(at + 1) - 48) >>> 0;
  return tens < 10 && ones < 10 ? tens * 10 + ones : 100;
};

/** The first ten characters as a full-date, in days since 1970. */
const scanDays = (text: string): number => {
  const century = twoDigits(text, 0);
  const yearOfCentury = twoDigits(text, 2);
  const month = twoDigits(text, 5);
  const day = twoDigits(text, 8);
  if (century > 99 || yearOfCentury > 99 || month < 1 || month > 12 || day < 1) return Number.NaN;
  if (text.charCodeAt(4) !== 45 || text.charCodeAt(7) !== 45) return Number.NaN;
  const isLeap = ((yearOfCentury || century) & 3) === 0;
  if (day > (month === 2 ? (isLeap ? 29 : 28) : 30 + ((month + (month >> 3)) & 1))) return Number.NaN;

  // Years that start in March put the leap day last; 400 more keep the divisions positive.
  const year = century * 100 + yearOfCentury + (month > 2 ? 400 : 399);
  const centuries = (year / 100) | 0;
  const dayOfYear = (((153 * (month > 2 ? month - 3 : month + 9) + 2) / 5) | 0) + day;
  return year * 365 + (year >> 2) - centuries + (centuries >> 2) + dayOfYear - 865566;
};

/** The rest of the text, from `at`, as a full-time: milliseconds since midnight UTC. */
const scanTime = (text: string, at: number): number => {
  const { length } = text;
  if (length < at + 9) return Number.NaN;
  const hour = twoDigits(text, at);
  const minute = twoDigits(text, at + 3);
  const second = twoDigits(text, at + 6);
  if (hour > 23 || minute > 59 || second > 60) return Number.NaN;
  if (text.charCodeAt(at + 2) !== 58 || text.charCodeAt(at + 5) !== 58) return Number.NaN;

  let end = at + 8;
  let next = text.charCodeAt(end);
  let milliseconds = 0;
  if (next === 46) {
    for (let weight = 100; ++end < length; weight = (weight / 10) | 0) {
      next = text.charCodeAt(end);
      if (next < 48 || next > 57) break;
      milliseconds += (next - 48) * weight;
    }
    if (end === at + 9) return Number.NaN;
  }

  let minutes = hour * 60 + minute;
  if ((next | 32) !== 122 || end + 1 !== length) {
    if ((next !== 43 && next !== 45) || end + 6 !== length) return Number.NaN;
    const offsetHour = twoDigits(text, end + 1);
    const offsetMinute = twoDigits(text, end + 4);
    if (offsetHour > 23 || offsetMinute > 59 || text.charCodeAt(end + 3) !== 58) return Number.NaN;
    minutes += (next - 44) * (offsetHour * 60 + offsetMinute);
  }
  // A leap second can only end the UTC day. It is read as the second that follows.
  if (second === 60 && (minutes + 1440) % 1440 !== 1439) return Number.NaN;
  return (minutes * 60 + second) * 1000 + milliseconds;
};

export const scanDateTime = (text: string): number =>
  text.length > 19 && (text.charCodeAt(10) | 32) === 116 ? scanDays(text) * 864e5 + scanTime(text, 11) : Number.NaN;

export const isDateTime = (text: string): boolean => !Number.isNaN(scanDateTime(text));

export const isFullDate = (text: string): boolean => text.length === 10 && !Number.isNaN(scanDays(text));

export const isFullTime = (text: string): boolean => !Number.isNaN(scanTime(text, 0));
