import type { Diagnostic } from '../model/outcome.ts';
import type { Distance } from './nearness.ts';

/** Up to `limit` findings, those nearest to the change first. */
export function pickNearest(diagnostics: readonly Diagnostic[], limit: number, distance: Distance): Diagnostic[] {
  // Measuring may take a fetch.
  if (diagnostics.length <= limit) return [...diagnostics];
  const distances = diagnostics.map(distance);
  const picked: Diagnostic[] = [];
  for (const nearest of [...new Set(distances)].sort((left, right) => left - right)) {
    const tier = diagnostics.filter((_, index) => distances[index] === nearest);
    picked.push(...pickVaried(tier, limit - picked.length));
  }
  return picked;
}

/**
 * Up to `limit` findings. Each is the one whose file and rule have been picked least so far, the earliest on a tie,
 * so that one noisy file or rule cannot hide the rest.
 */
function pickVaried(diagnostics: readonly Diagnostic[], limit: number): Diagnostic[] {
  const picked: Diagnostic[] = [];
  const left = new Set(diagnostics);
  while (picked.length < limit) {
    const next = leastAlike(left, picked);
    if (!next) break;
    picked.push(next);
    left.delete(next);
  }
  return picked;
}

function leastAlike(candidates: Iterable<Diagnostic>, picked: readonly Diagnostic[]): Diagnostic | undefined {
  let best: Diagnostic | undefined;
  let bestLikeness = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const likeness = picked.reduce((sum, other) => sum + likenessOf(candidate, other), 0);
    if (likeness < bestLikeness) {
      best = candidate;
      bestLikeness = likeness;
    }
  }
  return best;
}

function likenessOf(one: Diagnostic, other: Diagnostic): number {
  return Number(one.location.file === other.location.file) + Number(one.rule === other.rule);
}
