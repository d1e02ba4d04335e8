import { isDateTime, isFullDate, isFullTime } from "./date-time.js";
import { isBase64, isEmail, isHostname, isIpv4, isIpv6, isUri, isUuid } from "./formats.js";

/** The test for each `@format`. Only the transformer reads the whole table; it copies a test by its name. */
export const formatTests: Readonly<Record<string, (text: string) => boolean>> = {
  "date-time": isDateTime,
  date: isFullDate,
  time: isFullTime,
  email: isEmail,
  uri: isUri,
  uuid: isUuid,
  ipv4: isIpv4,
  ipv6: isIpv6,
  hostname: isHostname,
  byte: isBase64,
};
