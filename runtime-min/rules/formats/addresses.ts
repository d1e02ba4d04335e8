// Each format takes time linear in the text: lengths are bounded first, or the pattern has one way to match.

// Written out, a row of classes is matched in a straight line. A count such as {8} makes a loop, at twice the time.
// The NUL makes the class one that V8 looks up in a table. Its tests of three ranges cause branch
// mispredictions on random digits, at four times the time.
const uuidPattern = /* @__PURE__ */ (() =>
  new RegExp("^xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx$".replace(/x/g, "[\\da-fA-F\\0]")))();

/** A UUID of any version. */
export const isUuid = (text: string): boolean => uuidPattern.test(text) && !text.includes("\0");

const ipv4Pattern = /* @__PURE__ */ (() =>
  new RegExp("^x\\.x\\.x\\.x$".replace(/x/g, "(?:1\\d\\d|[1-9]?\\d|2[0-4]\\d|25[0-5])")))();

/** Dotted decimal, with no leading zeros. */
export const isIpv4 = (text: string): boolean => ipv4Pattern.test(text);

/** RFC 4291, with no zone. */
export const isIpv6 = (text: string): boolean => {
  if (text.length > 45) return false;
  // A last part in dotted decimal stands for two groups. Each group then becomes one digit.
  const shape = text.replace(/[^:]+$/, (end) => (isIpv4(end) ? "0:0" : end)).replace(/[\da-fA-F]{1,4}/g, "0");
  return /^(0:){7}0$|^(?!(.*0){8})(0(:0)*)?::(0(:0)*)?$/.test(shape);
};

const hostnamePattern = /^(?:[a-zA-Z\d](?:[a-zA-Z\d-]{0,61}[a-zA-Z\d])?(?:\.(?!$)|$))+$/;

/** RFC 1123. */
export const isHostname = (text: string): boolean => text.length <= 253 && hostnamePattern.test(text);

// RFC 5321: a dot-string or a quoted string, then a domain, here one with a dot, or an address literal. Most have the first of each.
const commonMailbox =
  /^[\w!#-'*+/=?^`{-~-]+(?:\.[\w!#-'*+/=?^`{-~-]+)*@[a-zA-Z\d]+(?:-+[a-zA-Z\d]+)*\.[a-zA-Z\d]+(?:(?:\.|-+)[a-zA-Z\d]+)*$/;

/** An address with its quoted string and its address literal, where they are valid, as plain words. */
const plainMailbox = (text: string): string =>
  text
    .replace(/^"(?:[ !#-[\]-~]|\\[ -~])*"@/, "a@")
    .replace(/@\[(IPv6:)?(.*)\]$/i, (whole, isSix, address) => ((isSix ? isIpv6 : isIpv4)(address) ? "@a.a" : whole));

/** An RFC 5321 mailbox. */
export const isEmail = (text: string): boolean =>
  // The limits on the whole, on the local part and on a label of the domain. No shorter text can exceed one.
  (text.length < 66 || !/^(.{255}|.{65,}@|.*[.@][^.@]{64}[^@]*$)/s.test(text)) &&
  (commonMailbox.test(text) || (/["[]/.test(text) && commonMailbox.test(plainMailbox(text))));

// RFC 3986. Percent signs pass as plain characters here, and their digits are checked apart.
const uriPattern =
  /^[a-zA-Z][a-zA-Z\d+.-]*:(?:\/\/(?:[\w.~!$&'()*+,;=:%-]*@)?(?:\[([\w.~!$&'()*+,;=:-]*)\]|[\w.~!$&'()*+,;=%-]*)(?::\d*)?(?![^/?#])|(?!\/\/))[\w.~!$&'()*+,;=:@%/?-]*(?:#[\w.~!$&'()*+,;=:@%/?-]*)?$/;

/** An RFC 3986 URI, with its scheme. */
export const isUri = (text: string): boolean => {
  const match = uriPattern.exec(text);
  if (!match || /%(?![\da-fA-F]{2})/.test(text)) return false;
  const address = match[1];
  return address === undefined || isIpv6(address) || /^[vV][\da-fA-F]+\../.test(address);
};

/** RFC 4648, with its padding. */
export const isBase64 = (text: string): boolean => text.length % 4 === 0 && /^[a-zA-Z\d+/]*={0,2}$/.test(text);

/** The URL that a text names, as a browser reads it. */
export const parseUrl = (text: string): { readonly protocol: string; readonly href: string } | undefined => {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
};

/** A URL of the web. Any other scheme, such as `javascript:`, is refused. */
export const isWebUrl = (text: string): boolean => /^https?:$/.test(parseUrl(text)?.protocol ?? "");

/** A ULID, in either letter case. */
export const isUlid = (text: string): boolean => /^[0-7][\dA-HJKMNP-TV-Z]{25}$/i.test(text);
