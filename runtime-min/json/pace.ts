// Reading and writing by bytes is slower than the engine's own way for some data, such as long texts. The values that
// come to one call site are mostly alike, so after a few such it goes the engine's way for a while.

/** How far a quick way has fallen behind, in bytes, and how many calls it is to sit out. */
export interface Pace {
  behind: number;
  paused: number;
}

const MOST_BEHIND = 4096;
const PAUSED_CALLS = 255;

/** Notes how far one call was behind the engine's way, or ahead of it. */
export const notePace = (pace: Pace, behind: number): void => {
  pace.behind = Math.max(pace.behind + behind, 0);
  if (pace.behind > MOST_BEHIND) Object.assign(pace, { behind: 0, paused: PAUSED_CALLS });
};
