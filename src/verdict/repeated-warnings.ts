import { groupBy } from '../model/collections.ts';
import { type FieldSite, isFieldSite } from '../model/finding.ts';
import { scalarText, stringifyJson } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { kindKey } from '../model/resource.ts';
import { fractionalBytes, isOnlyRounded } from '../rules/builtin/warnings/fractional-bytes.ts';
import { tooLargeToApply } from '../rules/builtin/warnings/size.ts';
import type { PlacedFinding } from './scopes.ts';

/** Fewer may be a slip that was copied, and then each line needs its own warning. */
const FEWEST_FOLDED = 5;

/**
 * Keeps the first of the warnings about one habit, such as a field of a forked operator, or CRDs that need server-side
 * apply. One decision answers them all.
 */
export function foldRepeatedWarnings(all: readonly PlacedFinding[]): readonly PlacedFinding[] {
  const byHabit = groupBy(all, (one) => {
    const habit = one.severity === 'error' ? undefined : habitOf(one);
    return habit === undefined ? undefined : [one.finding.rule, one.severity, Boolean(one.isOlder), habit].join(' ');
  });
  byHabit.delete(undefined);
  const habits = [...byHabit.values()].filter((same) => same.length >= FEWEST_FOLDED);
  if (habits.length === 0) return all;
  const repeats = new Map(habits.map(([first, ...others]) => [first, others]));
  const folded = new Set([...repeats.values()].flat());
  return all.flatMap((one) => {
    const others = repeats.get(one);
    if (!others) return folded.has(one) ? [] : one;
    const rest = one.finding.rule === tooLargeToApply.id ? 'objects are too large as well' : 'lines do the same';
    const message = `${one.finding.message}; ${others.length} more ${rest}`;
    return { ...one, finding: { ...one.finding, message } };
  });
}

/** What a finding has in common with the others of its rule that one warning may stand for. */
function habitOf({
  finding: { rule, at, isFromGuessedSchema, isRefusedByDeployer },
}: PlacedFinding): string | undefined {
  if (isFromGuessedSchema) return isFieldSite(at) ? usageAt(at) : 'text';
  if (rule === tooLargeToApply.id) return isRefusedByDeployer ? undefined : 'large';
  if (rule !== fractionalBytes.id || !isFieldSite(at)) return undefined;
  return isOnlyRounded(scalarText(valueAt(at.resource.written, at.path))) ? 'rounded' : undefined;
}

function usageAt({ resource, path, isKey }: FieldSite): string {
  const value = isKey ? null : (valueAt(resource.written, path) ?? null);
  return stringifyJson([kindKey(resource.id), path.filter((step) => typeof step === 'string'), value]);
}
