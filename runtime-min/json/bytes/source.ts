import { isWithin } from "../../values.js";

// The JSON that is being read stands in one buffer, with zeros after it. No JSON has a zero byte, so every loop stops
// there without a test of its position, and never comes to the bytes of an earlier call.

/** Room for the zeros, and for a look ahead that begins just before them. */
const MARGIN = 32;
const USUAL_SIZE = 2 ** 16;
/** A larger buffer is let go after its call. */
const LARGEST_KEPT = 2 ** 21;

/** The state of the one reading that is under way. No function of the user's is called during one. */
export const source = /* @__PURE__ */ (() => {
  const bytes = new Uint8Array(USUAL_SIZE);
  return {
    bytes,
    view: new DataView(bytes.buffer),
    length: 0,
    /** Where the last value that was read ends. */
    at: 0,
    /** The bytes were made from a text, whose lone surrogates they have lost. */
    isText: false,
    /** How many bytes have been met that `JSON.parse` reads faster. */
    slowBytes: 0,
    /** How many bytes have been passed in search of a union's tag. */
    searchedBytes: 0,
    /** What the last fault of syntax was. */
    cause: "",
  };
})();

const resize = (size: number): void => {
  source.bytes = new Uint8Array(size);
  source.view = new DataView(source.bytes.buffer);
};

/** The buffer, with room for so many bytes. */
export const roomFor = (length: number): Uint8Array => {
  if (length + MARGIN > source.bytes.length) resize(length + MARGIN + (length >> 2));
  return source.bytes;
};

/** Begins a reading of the bytes that have been put in the buffer. Gives the place after any BOM. */
export const beginReading = (length: number, isText: boolean): number => {
  const { view } = source;
  view.setInt32(length, 0);
  source.length = length;
  source.isText = isText;
  source.slowBytes = source.searchedBytes = 0;
  return view.getUint32(0) >>> 8 === 0xefbbbf && length > 2 ? 3 : 0;
};

/** Begins a reading of a copy of some bytes. */
export const loadBytes = (bytes: Uint8Array): number => {
  roomFor(bytes.length).set(bytes);
  return beginReading(bytes.length, false);
};

/** The bytes that JSON is given as, unless it is given as something else. */
export const bytesOfJson = (json: unknown): Uint8Array | undefined => {
  if (json instanceof Uint8Array) return json;
  if (ArrayBuffer.isView(json)) return new Uint8Array(json.buffer, json.byteOffset, json.byteLength);
  return isWithin(json, "ArrayBuffer") ? new Uint8Array(json as ArrayBuffer) : undefined;
};

/** Ends a reading. */
export const endReading = (): void => {
  if (source.bytes.length > LARGEST_KEPT) resize(USUAL_SIZE);
};

/** Notes a fault of syntax. Functions that give a place give its complement instead, which is negative. */
export const faultAt = (at: number, cause: string): number => {
  source.cause = cause;
  return ~at;
};

/** The first place from `at` on that holds no white space. */
export const skipSpace = (from: number): number => {
  const { bytes, view } = source;
  for (let at = from; ; at++) {
    const byte = bytes[at] as number;
    if (byte === 10) {
      // Indentation is passed four spaces at a time.
      while (view.getInt32(at + 1, true) === 0x20202020) at += 4;
      at += firstByteOf(view.getInt32(at + 1, true) ^ 0x20202020);
    } else if (byte > 32 || (byte !== 32 && byte !== 13 && byte !== 9)) return at;
  }
};

/** As `skipSpace`, in few enough steps for the engine to inline. */
export const tokenAt = (at: number): number => ((source.bytes[at] as number) > 32 ? at : skipSpace(at));

/** Which of the four bytes of a word is the first with a bit set. */
export const firstByteOf = (word: number): number => (31 - Math.clz32(word & -word)) >> 3;
