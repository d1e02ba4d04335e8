import { notePace } from "../pace.js";
import { beginReading, bytesOfJson, endReading, loadBytes, roomFor, source, tokenAt } from "./source.js";

let encoder: InstanceType<typeof TextEncoder> | undefined;

const loadText = (text: string): number => {
  encoder ??= new TextEncoder();
  const { read, written } = encoder.encodeInto(text, roomFor(text.length));
  const { bytes } = source;
  if (read === text.length && roomFor(written) === bytes) return beginReading(written, true);
  return beginReading(encoder.encodeInto(text, roomFor(3 * text.length)).written, true);
};

/**
 * Makes a function that gives the value of some JSON, or nothing if anything in it is wrong or rare. `read` is
 * generated for a type. Whoever gets nothing goes the general way, so that errors have one source.
 */
export const jsonReader = (read: (at: number) => unknown): ((json: unknown) => unknown) => {
  const pace = { behind: 0, paused: 0 };
  return (json) => {
    if (pace.paused > 0) return void pace.paused--;
    try {
      const bytes = typeof json === "string" ? undefined : bytesOfJson(json);
      if (!bytes && typeof json !== "string") return undefined;
      const value = read(tokenAt(bytes ? loadBytes(bytes) : loadText(json as string)));
      if (value === undefined || tokenAt(source.at) !== source.length) return undefined;
      notePace(pace, 2 * source.slowBytes - source.length);
      return value;
    } catch {
      // The value is nested too deep.
      return undefined;
    } finally {
      endReading();
    }
  };
};
