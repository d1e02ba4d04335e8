// RFC 3339. A pattern checks the shape, which is quicker than testing each character. The digits are then
// read once, for their ranges and for the time that they name. NaN stands for text that is not valid.

const dateShape = /^\d\d\d\d-\d\d-\d\d$/;
const timeShape = /^\d\d:[0-5]\d:\d\d(?:\.\d+)?(?:[Zz]|[+-]\d\d:[0-5]\d)$/;
const dateTimeShape = /^\d\d\d\d-\d\d-\d\d[Tt]\d\d:[0-5]\d:\d\d(?:\.\d+)?(?:[Zz]|[+-]\d\d:[0-5]\d)$/;

const twoDigits = (text: string, at: number): number => text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 528;

/** The first ten characters, in days since 1970. */
const scanDays = (text: string): number => {
  const century = twoDigits(text, 0);
  const yearOfCentury = twoDigits(text, 2);
  const month = twoDigits(text, 5);
  const day = twoDigits(text, 8);
  const isLeap = ((yearOfCentury || century) & 3) === 0;
  const isPastEnd = day > 28 && day > (month === 2 ? (isLeap ? 29 : 28) : 30 + ((month + (month >> 3)) & 1));
  if (month < 1 || month > 12 || day < 1 || isPastEnd) return Number.NaN;

  // Years that start in March put the leap day last; 400 more keep the divisions positive.
  const year = century * 100 + yearOfCentury + 400 + ((month - 3) >> 31);
  const centuries = (year / 100) | 0;
  const dayOfYear = (((153 * ((month + 9) % 12) + 2) / 5) | 0) + day;
  return year * 365 + (year >> 2) - centuries + (centuries >> 2) + dayOfYear - 865566;
};

/** The rest of the text, from `at`, in milliseconds since midnight UTC. */
const scanTime = (text: string, at: number): number => {
  const hour = twoDigits(text, at);
  const second = twoDigits(text, at + 6);
  let minutes = hour * 60 + twoDigits(text, at + 3);
  let zone = text.length - 1;
  if (text.charCodeAt(zone) < 58) {
    zone -= 5;
    const offset = twoDigits(text, zone + 1) * 60 + twoDigits(text, zone + 4);
    if (offset > 1439) return Number.NaN;
    minutes += (text.charCodeAt(zone) - 44) * offset;
  }
  // A leap second can only end the UTC day. It is read as the second that follows.
  if (hour > 23 || (second > 59 && (second > 60 || (minutes + 1440) % 1440 !== 1439))) return Number.NaN;
  const digits = zone - at - 9;
  const hundredths = digits > 1 ? twoDigits(text, at + 9) : digits > 0 ? text.charCodeAt(at + 9) * 10 - 480 : 0;
  return (minutes * 60 + second) * 1000 + hundredths * 10 + (digits > 2 ? text.charCodeAt(at + 11) - 48 : 0);
};

export const scanDateTime = (text: string): number =>
  dateTimeShape.test(text) ? scanDays(text) * 864e5 + scanTime(text, 11) : Number.NaN;

export const isDateTime = (text: string): boolean => !Number.isNaN(scanDateTime(text));

export const isFullDate = (text: string): boolean => dateShape.test(text) && !Number.isNaN(scanDays(text));

export const isFullTime = (text: string): boolean => timeShape.test(text) && !Number.isNaN(scanTime(text, 0));
