// Hashes that read little of a value. Equal values agree, and unequal ones mostly differ.

/** How many characters the texts of a list share at their start, and at their end. */
export interface SharedEnds {
  readonly leading: number;
  readonly trailing: number;
}

/** Ids, links and addresses begin or end alike, so three samples say where they differ. */
export const sharedEnds = <Item>(items: Item[], textOf: (item: Item) => string): SharedEnds => {
  const [first, middle, last] = [0, items.length >> 1, items.length - 1].map((index) =>
    textOf(items[index] as Item),
  ) as [string, string, string];
  const countShared = (unitOf: (text: string, count: number) => unknown): number => {
    let count = 0;
    while (
      count < first.length &&
      unitOf(first, count) === unitOf(middle, count) &&
      unitOf(first, count) === unitOf(last, count)
    )
      count++;
    return count;
  };
  return {
    leading: countShared((text, count) => text[count]),
    trailing: countShared((text, count) => text[text.length - 1 - count]),
  };
};

/** The length, and two characters at each end of the part that differs. */
export const quickTextHash = (text: string, { leading, trailing }: SharedEnds): number => {
  const last = text.length - 1 - trailing;
  if (last <= leading) return last < leading ? last : text.charCodeAt(last) << 8;
  return (
    Math.imul(last, 0x85ebca6b) ^
    text.charCodeAt(leading) ^
    (text.charCodeAt(leading + 1) << 7) ^
    (text.charCodeAt(last - 1) << 14) ^
    (text.charCodeAt(last) << 21)
  );
};

export const quickNumberHash = (value: number): number => value ^ (value * 4099.37);

export const joinHashes = (first: number, second: number): number => Math.imul(first, 0x27d4eb2f) ^ second;
