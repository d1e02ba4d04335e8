// Each format takes time linear in the text: lengths are bounded first, or the pattern has one way to match.

const hexDigits = /* @__PURE__ */ Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\da-f]/i.test(String.fromCharCode(code))),
);

const hexBit = (code: number): number => hexDigits[code] as number;

const areHexDigits = (text: string, at: number): number => {
  const a = text.charCodeAt(at);
  const b = text.charCodeAt(at + 1);
  const c = text.charCodeAt(at + 2);
  const d = text.charCodeAt(at + 3);
  return (a | b | c | d) < 128 ? hexBit(a) & hexBit(b) & hexBit(c) & hexBit(d) : 0;
};

export const isUuid = (text: string): boolean =>
  text.length === 36 &&
  text.charCodeAt(8) === 45 &&
  text.charCodeAt(13) === 45 &&
  text.charCodeAt(18) === 45 &&
  text.charCodeAt(23) === 45 &&
  (areHexDigits(text, 0) &
    areHexDigits(text, 4) &
    areHexDigits(text, 9) &
    areHexDigits(text, 14) &
    areHexDigits(text, 19) &
    areHexDigits(text, 24) &
    areHexDigits(text, 28) &
    areHexDigits(text, 32)) ===
    1;

const ipv4Pattern = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;

export const isIpv4 = (text: string): boolean => ipv4Pattern.test(text);

export const isIpv6 = (text: string): boolean => {
  if (text.length > 45) return false;
  const lastGroup = text.lastIndexOf(":") + 1;
  const groups = isIpv4(text.slice(lastGroup)) ? `${text.slice(0, lastGroup)}0:0` : text;
  const halves = groups.split("::");
  const written = halves.flatMap((half) => (half ? half.split(":") : []));
  return (
    (halves.length === 1 ? written.length === 8 : halves.length === 2 && written.length < 8) &&
    written.every((group) => /^[\da-fA-F]{1,4}$/.test(group))
  );
};

const hostnamePattern = /^(?:[a-zA-Z\d](?:[a-zA-Z\d-]{0,61}[a-zA-Z\d])?(?:\.(?!$)|$))+$/;

export const isHostname = (text: string): boolean => text.length <= 253 && hostnamePattern.test(text);

// RFC 5321: a dot-string or a quoted string, then a domain or an address literal.
const mailboxPattern =
  /^(?:[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*|"(?:[ !#-[\]-~]|\\[ -~])*")@(?:[a-zA-Z\d]+(?:(?:\.|-+)[a-zA-Z\d]+)*|\[[\w:.]+\])$/;

export const isEmail = (text: string): boolean => {
  const { length } = text;
  if (length > 254 || !mailboxPattern.test(text)) return false;
  if (length < 66 && text.charCodeAt(length - 1) !== 93) return true;
  const at = text.lastIndexOf("@");
  const domain = text.slice(at + 1);
  const address = domain.slice(1, -1);
  return (
    at <= 64 &&
    (domain[0] === "["
      ? isIpv4(address) || (/^IPv6:/i.test(address) && isIpv6(address.slice(5)))
      : !/[^.]{64}/.test(domain))
  );
};

// RFC 3986. Percent signs pass as plain characters here, and their digits are checked apart.
const uriPattern =
  /^[a-zA-Z][a-zA-Z\d+.-]*:(?:\/\/(?:[\w.~!$&'()*+,;=:%-]*@)?(?:\[([\w.~!$&'()*+,;=:-]*)\]|[\w.~!$&'()*+,;=%-]*)(?::\d*)?(?![^/?#])|(?!\/\/))[\w.~!$&'()*+,;=:@%/?-]*(?:#[\w.~!$&'()*+,;=:@%/?-]*)?$/;

export const isUri = (text: string): boolean => {
  const match = uriPattern.exec(text);
  if (!match || /%(?![\da-fA-F]{2})/.test(text)) return false;
  const address = match[1];
  return address === undefined || isIpv6(address) || /^[vV][\da-fA-F]+\../.test(address);
};
