import { SEVERITIES } from '../model/finding.ts';
import type { Comparison, Location, Outcome, Weakening } from '../model/outcome.ts';
import type { Unchecked } from '../model/project.ts';
import { count } from '../model/wording.ts';

/** Something that is no finding, and that a reader must know before trusting the verdict. */
export interface Caveat {
  readonly kind: 'missing-base' | 'weakening' | 'not-checked';
  readonly title: string;
  readonly message: string;
  readonly location?: Location;
}

/** `Failed: 2 errors, 1 warning in 7 objects (3 files, Kubernetes 1.34); 1 object not checked`. */
export function verdictLine(outcome: Outcome): string {
  const { summary, passed, kubernetesVersion, newestKubernetesVersion, shard } = outcome;
  const found = SEVERITIES.flatMap((severity) => countIfAny(summary[`${severity}s`], severity));
  const verdict = `${passed ? 'Passed' : 'Failed'}: ${found.join(', ') || 'no findings'}`;
  const part = shard ? `, shard ${shard.index}/${shard.total}` : '';
  const releases = kubernetesVersion + (newestKubernetesVersion ? ` to ${newestKubernetesVersion}` : '');
  const scope = `${count(summary.objects, 'object')} (${count(summary.files, 'file')}, Kubernetes ${releases}${part})`;
  const leftOut = describeLeftOut(outcome);
  return `${verdict} in ${scope}${leftOut ? `; ${leftOut}` : ''}`;
}

function describeLeftOut({ summary, unchecked, older = [], change }: Outcome): string {
  const comparison = change?.commit === undefined ? undefined : change;
  const uncounted = unchecked.filter(({ objects }) => objects === 0).length;
  const notChecked = [countIfAny(summary.unchecked, 'object'), countIfAny(uncounted, 'source')].flat();
  return [
    comparison?.unchecked.length ? 'part of the change was not checked' : [],
    notChecked.length > 0 ? `${notChecked.join(' and ')} not checked` : [],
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

/** Words for a change that alters no object. What could not be read may have changed all the same. */
export function describeNoChange({ unchecked }: Comparison, { summary }: Outcome): string {
  return unchecked.length > 0 || summary.errors > 0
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
