import type { ConfigMap, Secret } from '../../../kube/generated/core-v1.ts';
import { defineUpdateRule, type Pair, type UpdateRule } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import { kind } from '../../selectors.ts';
import { differences } from './differences.ts';
import { reportChanges } from './frozen.ts';

type Data = ConfigMap & Secret;

export const immutableData: UpdateRule<Data> = defineUpdateRule<Data>({
  id: 'update/immutable-data',
  severity: 'error',
  summary: 'A change to a ConfigMap or Secret that has `immutable: true`.',
  details: `Neither its data nor \`immutable\` itself can change. A Secret is compared by its bytes, so a value may move between
\`data\` and \`stringData\`, and its values are never shown.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateConfigMapUpdate and ValidateSecretUpdate',
  on: kind('v1/ConfigMap', 'v1/Secret'),
  check(next, previous, context): void {
    if (!previous.value?.immutable) return;
    const { kind: noun } = next.resource.id;
    const changes = [
      ...(noun === 'Secret' ? secretChanges(next, previous) : differences(next.at('data'), previous.at('data'))),
      ...differences(next.at('binaryData'), previous.at('binaryData')),
      ...differences(next.at('immutable'), previous.at('immutable')),
    ];
    const help = `Give the ${noun} a new name and update what uses it, or delete it first and restart its Pods.`;
    reportChanges(changes, `the stored ${noun} is immutable`, help, context);
  },
});

/** Defaulting has moved `stringData` into `data`, but the line to edit is still in the former. */
function secretChanges(next: Field<Secret>, previous: Field<Secret>): Pair[] {
  const bytesOf = ({ value }: Field<string>): string | undefined => value?.replaceAll(/[\r\n]/g, '');
  const keys = new Set([...Object.keys(next.value?.data ?? {}), ...Object.keys(previous.value?.data ?? {})]);
  return [...keys].flatMap((key) => {
    const [now, stored] = [next.at('data').at(key), previous.at('data').at(key)];
    // The server never stores `stringData`, so an apply cannot remove a key that came from there.
    if (bytesOf(now) === bytesOf(stored) || (!now.isSet && !stored.isWritten)) return [];
    const text = next.at('stringData').at(key);
    return [{ next: text.isWritten ? text.with(now.value) : now, previous: stored }];
  });
}
