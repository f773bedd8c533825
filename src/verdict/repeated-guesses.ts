import { groupBy } from '../model/collections.ts';
import { isFieldSite } from '../model/finding.ts';
import { stringifyJson } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { kindKey } from '../model/resource.ts';
import type { PlacedFinding } from './scopes.ts';

/** Fewer may be a slip that was copied, and then each line needs its own warning. */
const FEWEST_FOLDED = 5;

/** Keeps the first of the warnings that a guessed schema gives for one habit, such as a field of a forked operator. */
export function foldRepeatedGuesses(all: readonly PlacedFinding[]): readonly PlacedFinding[] {
  const guesses = all.filter(({ finding, severity }) => finding.isFromGuessedSchema && severity !== 'error');
  const habits = [...groupBy(guesses, habitOf).values()].filter((same) => same.length >= FEWEST_FOLDED);
  if (habits.length === 0) return all;
  const repeats = new Map(habits.map(([first, ...others]) => [first, others]));
  const folded = new Set([...repeats.values()].flat());
  return all.flatMap((one) => {
    const others = repeats.get(one);
    if (!others) return folded.has(one) ? [] : one;
    const message = `${one.finding.message}; ${others.length} more lines do the same`;
    return { ...one, finding: { ...one.finding, message } };
  });
}

function habitOf({ finding: { rule, at }, severity, isOlder = false }: PlacedFinding): string {
  if (!isFieldSite(at)) return rule;
  const { resource, path, isKey } = at;
  const value = isKey ? null : (valueAt(resource.written, path) ?? null);
  const keys = path.filter((step) => typeof step === 'string');
  return stringifyJson([rule, severity, isOlder, kindKey(resource.id), keys, value]);
}
