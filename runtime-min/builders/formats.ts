import type { Rule } from "../model/runnable.js";
import type { JxType } from "../public/types.js";
import {
  dateFormat,
  dateTimeFormat,
  durationFormat,
  emailFormat,
  hostnameFormat,
  ipv4Format,
  ipv6Format,
  localDateTimeFormat,
  localTimeFormat,
  timeFormat,
  ulidFormat,
  uriFormat,
  urlFormat,
  uuidFormat,
} from "../rules/format.js";
import { asType, withRule } from "./create.js";
import { str } from "./kinds.js";

// Each takes the user's own message for a string that is not in its format.

const formatted = (rule: Rule, message?: string): JxType<string, string> =>
  withRule(asType(str(), "str()"), rule, { message }) as unknown as JxType<string, string>;

/** An RFC 3339 date and time, kept as a string. `date()` gives a `Date`. */
export const dateTime = (message?: string): JxType<string, string> => formatted(dateTimeFormat, message);

/** A calendar date such as `2027-01-31`, kept as a string. */
export const isoDate = (message?: string): JxType<string, string> => formatted(dateFormat, message);

/** A time of day with its offset, such as `08:30:00Z`. */
export const time = (message?: string): JxType<string, string> => formatted(timeFormat, message);

/** An RFC 5321 email address. */
export const email = (message?: string): JxType<string, string> => formatted(emailFormat, message);

/** An RFC 3986 URI, with its scheme. */
export const uri = (message?: string): JxType<string, string> => formatted(uriFormat, message);

/** A UUID of any version. */
export const uuid = (message?: string): JxType<string, string> => formatted(uuidFormat, message);

/** An IPv4 address in dotted decimal. */
export const ipv4 = (message?: string): JxType<string, string> => formatted(ipv4Format, message);

/** An IPv6 address. */
export const ipv6 = (message?: string): JxType<string, string> => formatted(ipv6Format, message);

/** An RFC 1123 host name. */
export const hostname = (message?: string): JxType<string, string> => formatted(hostnameFormat, message);

/** A URL that a browser takes, `http` or `https` only. */
export const url = (message?: string): JxType<string, string> => formatted(urlFormat, message);

/** An ISO 8601 duration, such as `P1DT12H`. */
export const duration = (message?: string): JxType<string, string> => formatted(durationFormat, message);

/** A ULID. */
export const ulid = (message?: string): JxType<string, string> => formatted(ulidFormat, message);

/** A date and time with no offset, as a `datetime-local` input sends it. */
export const localDateTime = (message?: string): JxType<string, string> => formatted(localDateTimeFormat, message);

/** A time with no offset, as a `time` input sends it. */
export const localTime = (message?: string): JxType<string, string> => formatted(localTimeFormat, message);
