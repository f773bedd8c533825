import type { PodSpec } from '../../../kube/generated/core-v1.ts';
import type { Pair } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import { afterApply } from './differences.ts';

export const ACCOUNT_FIELDS: readonly string[] = ['serviceAccountName', 'serviceAccount'];

/** The server stores the account under two names, so the one that the files never set brings the other back. */
export function accountChanges(next: Field<PodSpec>, previous: Field<PodSpec>, fallback = ''): Pair[] {
  const [name, alias] = [next.at('serviceAccountName'), next.at('serviceAccount')];
  const stored = previous.at('serviceAccountName');
  const applied = afterApply(name, stored) || afterApply(alias, previous.at('serviceAccount')) || fallback;
  if (applied === (stored.value || fallback)) return [];
  const key = name.isWritten || (stored.isWritten && !alias.isWritten) ? 'serviceAccountName' : 'serviceAccount';
  return [{ next: next.at(key), previous: stored.isWritten ? stored : previous.at('serviceAccount') }];
}
