import type { Outcome } from '../model/outcome.ts';
import { count } from '../model/wording.ts';

/** `Failed: 2 errors, 1 warning in 7 objects (3 files, Kubernetes 1.34); 1 object not checked`. */
export function verdictLine(outcome: Outcome): string {
  const { summary, passed, kubernetesVersion, shard } = outcome;
  const found = [
    countIfAny(summary.errors, 'error'),
    countIfAny(summary.warnings, 'warning'),
    countIfAny(summary.notices, 'notice'),
  ].flat();
  const verdict = `${passed ? 'Passed' : 'Failed'}: ${found.join(', ') || 'no findings'}`;
  const part = shard ? `, shard ${shard.index}/${shard.total}` : '';
  const scope = `${count(summary.objects, 'object')} (${count(summary.files, 'file')}, Kubernetes ${kubernetesVersion}${part})`;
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
