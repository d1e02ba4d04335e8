/** A hash of a text's length and a few of its characters, under which no two of some texts meet. */
export interface PerfectHash {
  /** Offsets from the start, or from the end if negative. */
  readonly offsets: readonly number[];
  readonly multiplier: number;
  readonly bits: number;
}

/** What the hash so far is multiplied by, before the next character is added. */
export const OFFSET_WEIGHT = 131;

const MOST_OFFSETS = 6;
const MOST_BITS = 15;
const TRIES = 2000;

const digest = (text: string, offsets: readonly number[]): number =>
  offsets.reduce(
    (hash, offset) =>
      (Math.imul(hash, OFFSET_WEIGHT) + (text.charCodeAt(offset < 0 ? text.length + offset : offset) || 0)) | 0,
    text.length,
  );

/** Greedily takes the offset that tells the most texts apart, the nearest to an end first. */
const chooseOffsets = (texts: readonly string[]): number[] | undefined => {
  const longest = texts.reduce((most, { length }) => Math.max(most, length), 0);
  const candidates = Array.from({ length: Math.min(longest, 32) }, (_, at) => [at, -1 - at]).flat();
  const distinct = (offsets: number[]) => new Set(texts.map((text) => digest(text, offsets))).size;
  const offsets: number[] = [];
  while (distinct(offsets) < texts.length) {
    if (offsets.length === MOST_OFFSETS) return undefined;
    const counts = candidates.map((offset) => distinct([...offsets, offset]));
    offsets.push(candidates[counts.indexOf(Math.max(...counts))] as number);
  }
  return offsets;
};

/** A perfect hash for some texts, unless a bounded search finds none. */
export const findPerfectHash = (texts: readonly string[]): PerfectHash | undefined => {
  // With fewer slots than this, a multiplier that works is too rare to find.
  const fewestBits = Math.ceil(Math.log2(Math.max(texts.length, texts.length ** 2 / 14)));
  const offsets = fewestBits <= MOST_BITS ? chooseOffsets(texts) : undefined;
  if (!offsets) return undefined;
  const digests = texts.map((text) => digest(text, offsets));
  for (let bits = fewestBits; bits <= MOST_BITS; bits++) {
    const lastTry = new Uint16Array(2 ** bits);
    for (let attempt = 1; attempt <= TRIES; attempt++) {
      const multiplier = Math.imul(attempt, 0x9e3779b1) | 1;
      const isPerfect = digests.every((hash) => {
        const slot = Math.imul(hash, multiplier) >>> (32 - bits);
        const isFree = lastTry[slot] !== attempt;
        lastTry[slot] = attempt;
        return isFree;
      });
      if (isPerfect) return { offsets, multiplier, bits };
    }
  }
  return undefined;
};
