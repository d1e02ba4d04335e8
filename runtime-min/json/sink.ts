import { notePace } from "./pace.js";
import { escaped, hundredthsOf } from "./write.js";

// A list of objects is text of many small parts. Joining those as strings costs more than writing them as bytes and
// decoding once. Only ASCII goes into the buffer: any other string, and any long one, is joined to the text so far.

const SINK_SIZE = 2 ** 15;
/** Between two tests for room, generated code writes no more than this. */
export const SINK_MARGIN = 512;
/** Past this length, the engine tests and copies a string sooner. */
const LONGEST_COPIED = 96;
/** What it takes to empty the buffer, and to copy one character, as the gain on so many bytes of other text. */
const FLUSH_COST = 256;
const COPY_COST = 3;

/** The state of the one writing that is under way. Functions take the place to write at, and give the next. */
export const sink = /* @__PURE__ */ (() => {
  const bytes = new Uint8Array(SINK_SIZE + 2 * SINK_MARGIN);
  return { bytes, view: new DataView(bytes.buffer), text: "", slowBytes: 0, isBusy: false };
})();

let asciiDecoder: { decode: (bytes: Uint8Array) => string } | undefined;

/** Moves the bytes before a place to the text, and then adds a further text. */
const flush = (at: number, more: string): number => {
  asciiDecoder ??= new TextDecoder();
  sink.text += asciiDecoder.decode(sink.bytes.subarray(0, at)) + more;
  sink.slowBytes += FLUSH_COST + more.length;
  return 0;
};

/** A place that has `SINK_MARGIN` bytes of room after it. */
export const withRoom = (at: number): number => (at > SINK_SIZE ? flush(at, "") : at);

/** Writes a text that is JSON already. */
export const putJson = (at: number, json: string): number => {
  const { bytes } = sink;
  const { length } = json;
  if (length > LONGEST_COPIED || at > SINK_SIZE) return flush(at, json);
  for (let index = 0; index < length; index++) {
    const unit = json.charCodeAt(index);
    if (unit > 127) return flush(at, json);
    bytes[at + index] = unit;
  }
  sink.slowBytes += COPY_COST * length;
  return at + length;
};

/** Writes a string, in its quotes. */
export const putString = (at: number, text: string): number => {
  const { bytes } = sink;
  const { length } = text;
  if (length > LONGEST_COPIED || at > SINK_SIZE) return flush(at, `"${escaped(text)}"`);
  bytes[at] = 34;
  for (let index = 0; index < length; index++) {
    const unit = text.charCodeAt(index);
    if (unit < 32 || unit > 127 || unit === 34 || unit === 92) return putJson(at, JSON.stringify(text));
    bytes[at + index + 1] = unit;
  }
  bytes[at + length + 1] = 34;
  sink.slowBytes += COPY_COST * length;
  return at + length + 2;
};

const putWhole = (at: number, whole: number): number => {
  const { bytes } = sink;
  let end = at + 1;
  for (let bound = 10; whole >= bound; bound *= 10) end++;
  for (let place = end - 1, rest = whole; place >= at; place--) {
    const tens = (rest / 10) | 0;
    bytes[place] = 48 + rest - 10 * tens;
    rest = tens;
  }
  return end;
};

/** Writes a finite number. */
export const putNumber = (from: number, value: number): number => {
  const scaled = hundredthsOf(value);
  if (scaled < 0) return putJson(from, `${value}`);
  const whole = (scaled / 100) | 0;
  const at = putWhole(withRoom(from), whole);
  const fraction = scaled - 100 * whole;
  if (fraction === 0) return at;
  const tenths = (fraction / 10) | 0;
  const last = fraction - 10 * tenths;
  sink.view.setInt32(at, 0x30302e + (tenths << 8) + (last << 16), true);
  return at + (last === 0 ? 2 : 3);
};

/** Makes a function that gives the JSON of a value, or nothing. `write` is generated for a type, and gives no place for a value that it refuses. */
export const jsonWriter = (
  write: (value: unknown, at: number) => number | undefined,
): ((value: unknown) => string | undefined) => {
  const pace = { behind: 0, paused: 0 };
  return (value) => {
    // A getter of the value may write JSON too.
    if (sink.isBusy) return undefined;
    if (pace.paused > 0) return void pace.paused--;
    sink.isBusy = true;
    sink.slowBytes = 0;
    try {
      const at = write(value, 0);
      if (at === undefined) return undefined;
      flush(at, "");
      notePace(pace, sink.slowBytes - sink.text.length);
      return sink.text;
    } catch {
      return undefined;
    } finally {
      sink.isBusy = false;
      sink.text = "";
    }
  };
};
