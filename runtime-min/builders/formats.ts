import type { Rule } from "../model/runnable.js";
import type { JxType } from "../public/types.js";
import {
  dateFormat,
  dateTimeFormat,
  emailFormat,
  hostnameFormat,
  ipv4Format,
  ipv6Format,
  timeFormat,
  uriFormat,
  uuidFormat,
} from "../rules/format.js";
import { asType, withRule } from "./create.js";
import { str } from "./kinds.js";

// Each takes the user's own message for a string that is not in its format.

const formatted = (rule: Rule, message?: string): JxType<string> =>
  withRule(asType(str(), "str()"), rule, { message }) as unknown as JxType<string>;

/** An RFC 3339 date and time, kept as a string. `date()` gives a `Date`. */
export const dateTime = (message?: string): JxType<string> => formatted(dateTimeFormat, message);

/** A calendar date such as `2027-01-31`, kept as a string. */
export const isoDate = (message?: string): JxType<string> => formatted(dateFormat, message);

/** A time of day with its offset, such as `08:30:00Z`. */
export const time = (message?: string): JxType<string> => formatted(timeFormat, message);

/** An RFC 5321 email address. */
export const email = (message?: string): JxType<string> => formatted(emailFormat, message);

/** An RFC 3986 URI, with its scheme. */
export const uri = (message?: string): JxType<string> => formatted(uriFormat, message);

/** A UUID of any version. */
export const uuid = (message?: string): JxType<string> => formatted(uuidFormat, message);

/** An IPv4 address in dotted decimal. */
export const ipv4 = (message?: string): JxType<string> => formatted(ipv4Format, message);

/** An IPv6 address. */
export const ipv6 = (message?: string): JxType<string> => formatted(ipv6Format, message);

/** An RFC 1123 host name. */
export const hostname = (message?: string): JxType<string> => formatted(hostnameFormat, message);
