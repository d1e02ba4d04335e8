import { numberEnd } from "./numbers.js";
import { faultAt, source, tokenAt } from "./source.js";
import { stringEnd } from "./strings.js";

/** The four bytes of `true`, of `null`, and of the end of `false`, as one word. */
export const WORDS = { true: 0x65757274, null: 0x6c6c756e, false: 0x65736c61 } as const;

const scalarEnd = (at: number): number => {
  const { bytes, view } = source;
  const byte = bytes[at] as number;
  if (byte === 45 || (byte >= 48 && byte <= 57)) return numberEnd(at);
  const word = view.getInt32(at, true);
  if (word === WORDS.true || word === WORDS.null) return at + 4;
  return byte === 102 && view.getInt32(at + 1, true) === WORDS.false ? at + 5 : faultAt(at, "expected a value");
};

/** The place of the value after a key that ends at `at`. */
export const valueAfterKey = (at: number): number => {
  const colon = tokenAt(at);
  return source.bytes[colon] === 58 ? tokenAt(colon + 1) : faultAt(colon, "expected a colon");
};

const skipKey = (at: number): number => {
  const end = source.bytes[at] === 34 ? stringEnd(at + 1) : faultAt(at, "expected a key in double quotes");
  return end < 0 ? end : valueAfterKey(end);
};

/** The closing byte of each container around the one that is being skipped. */
const closers: number[] = [];
const DEEPEST_KEPT = 1024;

/** The place after the value at `start`, whose syntax is checked. It takes no stack, however deep the value is. */
export const skipValue = (start: number): number => {
  const { bytes } = source;
  let at = start;
  let depth = 0;
  let closer = 0;
  while (at >= 0) {
    const byte = bytes[at] as number;
    if (byte === 34) at = stringEnd(at + 1);
    else if ((byte | 32) === 123) {
      at = tokenAt(at + 1);
      if (bytes[at] !== byte + 2) {
        closers[depth++] = closer;
        closer = byte + 2;
        if (byte === 123) at = skipKey(at);
        continue;
      }
      at++;
    } else at = scalarEnd(at);

    while (at >= 0 && depth > 0) {
      at = tokenAt(at);
      if (bytes[at] !== closer) break;
      closer = closers[--depth] as number;
      at++;
    }
    if (at < 0 || depth === 0) break;
    if (bytes[at] !== 44) at = faultAt(at, `expected a comma or a closing ${closer === 125 ? "brace" : "bracket"}`);
    else at = closer === 125 ? skipKey(tokenAt(at + 1)) : tokenAt(at + 1);
  }
  if (closers.length > DEEPEST_KEPT) closers.length = 0;
  return at;
};
