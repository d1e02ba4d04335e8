import { gotText } from "../errors/complaints.js";
import type { Rule } from "../model/runnable.js";
import { addKeyword } from "../schema/keywords.js";
import { isBase64, isEmail, isHostname, isIpv4, isIpv6, isUlid, isUri, isUuid, isWebUrl } from "./formats/addresses.js";
import { isDateTime, isDuration, isFullDate, isFullTime, isLocalDateTime, isLocalTime } from "./formats/date-time.js";

export * from "./formats/addresses.js";
export * from "./formats/date-time.js";

/** Each format is a rule of its own, so that a bundle holds only those that it uses. */
const formatRule = (value: string, test: (text: string) => boolean, needsNoEscapes = true): Rule<string, string> => ({
  name: "format",
  on: "strings",
  takes: "format",
  value,
  test,
  needsNoEscapes,
  expects: () => `a valid ${value}`,
  detail: gotText,
  publish: (schema) => addKeyword(schema, "format", value),
});

/** `@format date-time` */
export const dateTimeFormat = /* @__PURE__ */ formatRule("date-time", isDateTime);
/** `@format date` */
export const dateFormat = /* @__PURE__ */ formatRule("date", isFullDate);
/** `@format time` */
export const timeFormat = /* @__PURE__ */ formatRule("time", isFullTime);
/** `@format email` */
export const emailFormat = /* @__PURE__ */ formatRule("email", isEmail, false);
/** `@format uri` */
export const uriFormat = /* @__PURE__ */ formatRule("uri", isUri);
/** `@format uuid` */
export const uuidFormat = /* @__PURE__ */ formatRule("uuid", isUuid);
/** `@format ipv4` */
export const ipv4Format = /* @__PURE__ */ formatRule("ipv4", isIpv4);
/** `@format ipv6` */
export const ipv6Format = /* @__PURE__ */ formatRule("ipv6", isIpv6);
/** `@format hostname` */
export const hostnameFormat = /* @__PURE__ */ formatRule("hostname", isHostname);
/** `@format byte` */
export const byteFormat = /* @__PURE__ */ formatRule("byte", isBase64);
/** `@format url` */
export const urlFormat = /* @__PURE__ */ formatRule("url", isWebUrl, false);
/** `@format duration` */
export const durationFormat = /* @__PURE__ */ formatRule("duration", isDuration);
/** `@format ulid` */
export const ulidFormat = /* @__PURE__ */ formatRule("ulid", isUlid);
/** `@format local-date-time` */
export const localDateTimeFormat = /* @__PURE__ */ formatRule("local-date-time", isLocalDateTime);
/** `@format local-time` */
export const localTimeFormat = /* @__PURE__ */ formatRule("local-time", isLocalTime);
