import { hasChanges } from '../model/diff.ts';
import { SEVERITIES } from '../model/finding.ts';
import type { Comparison, Location, Outcome, Weakening } from '../model/outcome.ts';
import type { Unchecked } from '../model/project.ts';
import { count } from '../model/wording.ts';
import { describeDiffTotals } from './diff.ts';

/** Something that is no finding, and that a reader must know before trusting the verdict. */
export interface Caveat {
  readonly kind: 'missing-base' | 'weakening' | 'not-checked';
  readonly title: string;
  readonly message: string;
  readonly location?: Location;
}

/** `Failed: 2 errors, 1 warning in 7 objects (3 files, Kubernetes 1.34); 1 object not checked`. */
export function verdictLine(outcome: Outcome): string {
  const leftOut = [describeUncheckedChange(outcome), describeLeftOut(outcome)].filter(Boolean).join(', ');
  return `${describeVerdict(outcome)} in ${describeScope(outcome)}${leftOut ? `; ${leftOut}` : ''}`;
}

/** The verdict line as a short heading and a sentence. A change that was not checked stays in the heading. */
export function verdictInTwo(outcome: Outcome): { readonly heading: string; readonly scope: string } {
  return {
    heading: [describeVerdict(outcome), describeUncheckedChange(outcome)].filter(Boolean).join('; '),
    scope: `${[describeScope(outcome), describeLeftOut(outcome)].filter(Boolean).join('; ')}.`,
  };
}

function describeVerdict({ summary, passed }: Outcome): string {
  const found = SEVERITIES.flatMap((severity) => countIfAny(summary[`${severity}s`], severity));
  return `${passed ? 'Passed' : 'Failed'}: ${found.join(', ') || 'no findings'}`;
}

function describeScope({ summary, kubernetesVersion, newestKubernetesVersion, shard }: Outcome): string {
  const part = shard ? `, shard ${shard.index}/${shard.total}` : '';
  const releases = kubernetesVersion + (newestKubernetesVersion ? ` to ${newestKubernetesVersion}` : '');
  return `${count(summary.objects, 'object')} (${count(summary.files, 'file')}, Kubernetes ${releases}${part})`;
}

function describeUncheckedChange({ change }: Outcome): string {
  return change?.commit !== undefined && change.unchecked.length > 0 ? 'part of the change was not checked' : '';
}

/** `3 objects and 1 source`. A source is something whose objects could not be counted. */
export function countUnchecked({ summary, unchecked }: Outcome): string {
  const uncounted = unchecked.filter(({ objects }) => objects === 0).length;
  return [countIfAny(summary.unchecked, 'object'), countIfAny(uncounted, 'source')].flat().join(' and ');
}

function describeLeftOut(outcome: Outcome): string {
  const { summary, older = [], change } = outcome;
  const comparison = change?.commit === undefined ? undefined : change;
  const notChecked = countUnchecked(outcome);
  return [
    notChecked ? `${notChecked} not checked` : [],
    countIfAny(summary.byCatalogue, 'object').map((objects) => `${objects} checked against a public catalogue`),
    countIfAny(summary.skipped, 'other file').map((files) => `${files} skipped`),
    countIfAny(summary.ignored, 'finding').map((findings) => `${findings} ignored`),
    countIfAny(older.length, 'older finding'),
    countIfAny(comparison?.unchanged?.length ?? 0, 'unchanged target').map((targets) => `${targets} left out`),
    countIfAny(comparison?.weakenings.length ?? 0, 'weakening').map((all) => `${all} of the gate`),
    change && change.commit === undefined ? 'no base to compare with' : [],
  ]
    .flat()
    .join(', ');
}

function countIfAny(amount: number, noun: string): string[] {
  return amount > 0 ? [count(amount, noun)] : [];
}

export function describeUnchecked({ subject, reason, objects }: Unchecked): string {
  return `${subject}: ${reason}${objects > 0 ? ` (${count(objects, 'object')})` : ''}`;
}

export function describeWeakening({ message, deferred }: Weakening): string {
  return deferred ? `${message} (this counts only once it is merged)` : message;
}

export function shortCommit({ commit }: Comparison): string {
  return commit.slice(0, 7);
}

/** `2 objects changed, 1 added`. Where none is known to, what could not be read may have changed all the same. */
export function describeTotals({ diff, unchecked }: Comparison, { summary }: Outcome): string {
  if (hasChanges(diff) || diff.totals.moved > 0) return describeDiffTotals(diff);
  return unchecked.length > 0 || diff.notCompared.length > 0 || summary.errors > 0
    ? 'No object that could be checked has changed'
    : 'No object has changed';
}

export function caveatsOf({ change, unchecked }: Outcome): Caveat[] {
  const notChecked = unchecked.map(
    (one): Caveat => ({ kind: 'not-checked', title: 'Not checked', message: describeUnchecked(one) }),
  );
  if (!change) return notChecked;
  if (change.commit === undefined) {
    const message = `every finding counts and no update was judged: ${change.reason}`;
    return [{ kind: 'missing-base', title: 'No base to compare with', message }, ...notChecked];
  }
  const title = 'This change may weaken the gate';
  return [
    ...change.weakenings.map((one): Caveat => ({ ...one, kind: 'weakening', title, message: describeWeakening(one) })),
    ...notChecked,
  ];
}
