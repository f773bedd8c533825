/** The index from which a test holds, in a list that is sorted by it. */
export function firstWhere<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && holds(item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Of items in the order of their text, the last that starts at or before an offset. */
export function lastStartingBy<T>(items: readonly T[], offset: number, startOf: (item: T) => number): T | undefined {
  return items[firstWhere(items, (item) => startOf(item) > offset) - 1];
}
