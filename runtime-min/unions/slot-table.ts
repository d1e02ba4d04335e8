/** For each slot of a perfect hash, the index of the one value that falls in it. */
export const slotTable = (values: readonly string[], slotOf: (value: string) => number, size: number): Uint16Array => {
  const table = new Uint16Array(size);
  values.forEach((value, index) => {
    table[slotOf(value)] = index;
  });
  return table;
};
