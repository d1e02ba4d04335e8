/** `FUZZ_ROUNDS=100` makes each property test a hundred times as long, and `FUZZ_SEED` makes it new. */
export const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1);
export const SEED = Number(process.env.FUZZ_SEED ?? 1);

export const createRandom = (seed) => {
  let state = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(SEED, 0x85ebca6b) || 1;
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];
  const times = (least, most, make) =>
    Array.from({ length: least + below(most - least + 1) }, (_, index) => make(index));
  const shuffle = (items) =>
    items
      .map((item) => [below(1e6), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const text = (alphabet, most) => times(0, most, () => pick([...alphabet])).join("");
  /** The text with a few characters changed, added or removed. */
  const edit = (original, alphabet) =>
    times(0, 2, () => 0).reduce((edited) => {
      const at = below(edited.length + 1);
      return edited.slice(0, at) + text(alphabet, 1) + edited.slice(at + below(2));
    }, original);
  return { below, pick, times, shuffle, text, edit, chance: (share) => below(1000) < share * 1000 };
};
