/** A comparison costs the square of the length, and each of many findings may ask about each of many candidates. */
const LONGEST_WORD = 320;

const MOST_CANDIDATES = 1000;

/** The candidate that `word` is most likely a typo for, if any is close enough to suggest. */
export function nearest(word: string, candidates: readonly string[] | ReadonlySet<string>): string | undefined {
  const size = 'size' in candidates ? candidates.size : candidates.length;
  if (word.length > LONGEST_WORD || size > MOST_CANDIDATES) return undefined;
  const lower = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = allowedDistance(word.length) + 1;
  for (const candidate of candidates) {
    const distance = editDistance(lower, candidate.toLowerCase(), bestDistance);
    if (distance < bestDistance) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best;
}

/** The only candidate that `word` can be a typo for: the same but for case, `-` and `_`, or else one edit away. */
export function clearlyMeant(word: string, candidates: readonly string[]): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const bare = (text: string): string => text.toLowerCase().replaceAll(/[-_]/g, '');
  const written = bare(word);
  const close = candidates.filter((candidate) => editDistance(written, bare(candidate), 2) < 2);
  const same = close.filter((candidate) => bare(candidate) === written);
  const meant = same.length > 0 ? same : close;
  return meant.length === 1 ? meant[0] : undefined;
}

/** Whether `word` is as close to some candidate as `clearlyMeant` asks, and so is hardly a name of its own. */
export function isNearMiss(word: string, candidates: readonly string[]): boolean {
  return candidates.some((candidate) => clearlyMeant(word, [candidate]));
}

function allowedDistance(length: number): number {
  if (length <= 2) return 0;
  if (length <= 5) return 1;
  return length <= 11 ? 2 : 3;
}

/** Insertions, deletions, replacements and swaps of neighbours each cost one. Counting may stop at `tooFar`. */
function editDistance(from: string, to: string, tooFar: number): number {
  if (Math.abs(from.length - to.length) >= tooFar) return tooFar;
  let twoBack: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const isSwap = row > 1 && column > 1 && from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      current[column] = Math.min(
        (previous[column] ?? 0) + 1,
        (current[column - 1] ?? 0) + 1,
        (previous[column - 1] ?? 0) + (from[row - 1] === to[column - 1] ? 0 : 1),
        isSwap ? (twoBack[column - 2] ?? 0) + 1 : Number.POSITIVE_INFINITY,
      );
    }
    if (current.every((distance) => distance >= tooFar)) return tooFar;
    twoBack = previous;
    previous = current;
  }
  return previous[to.length] ?? 0;
}
