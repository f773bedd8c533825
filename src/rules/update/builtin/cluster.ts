import type { NodeSpec } from '../../../kube/generated/core-v1.ts';
import type { Pair } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import { kind } from '../../selectors.ts';
import { afterApply, differences } from './differences.ts';
import { cannotChange, checkFrozen, replaceIt, reportChanges } from './frozen.ts';
import { forKind, type KindCheck } from './kind-check.ts';

const SECOND_RANGE_ALLOWED_SINCE = 33;
const NEW_NODE = 'Drain and delete the Node, and let it register again.';

export const clusterChecks: readonly KindCheck[] = [
  forKind(kind('v1/Node'), (nextNode, previousNode, context) => {
    const [next, previous] = [nextNode.at('spec'), previousNode.at('spec')];
    checkFrozen(next.at('externalID'), previous.at('externalID'), NEW_NODE, context);
    if (previous.value?.providerID) checkFrozen(next.at('providerID'), previous.at('providerID'), NEW_NODE, context);
    reportChanges(rangeChanges(next, previous), "a Node's Pod ranges are fixed once they are set", NEW_NODE, context);
  }),
  forKind(kind('v1/ResourceQuota'), (next, previous, context) => {
    const [scopes, stored] = [next.at('spec').at('scopes'), previous.at('spec').at('scopes')];
    const [now, before] = [new Set(scopes.value), new Set(stored.value)];
    if (now.size !== before.size || [...now].some((scope) => !before.has(scope)))
      checkFrozen(scopes, stored, replaceIt(next), context);
  }),
  forKind(
    kind(
      'networking.k8s.io/v1/ServiceCIDR',
      'networking.k8s.io/v1beta1/ServiceCIDR',
      'networking.k8s.io/v1alpha1/ServiceCIDR',
    ),
    (next, previous, context) => {
      const [ranges, stored] = [next.at('spec').at('cidrs'), previous.at('spec').at('cidrs')];
      const mayGrow = context.minor >= SECOND_RANGE_ALLOWED_SINCE;
      const compared = mayGrow ? ranges.with(ranges.value?.slice(0, stored.value?.length)) : ranges;
      reportChanges(differences(compared, stored), cannotChange(ranges), 'Add a ServiceCIDR with a new name.', context);
    },
  ),
];

/** The server stores the first range in both fields. Where they disagree, `podCIDR` wins. */
function rangeChanges(next: Field<NodeSpec>, previous: Field<NodeSpec>): Pair[] {
  const [ranges, stored] = [next.at('podCIDRs'), previous.at('podCIDRs')];
  if (!stored.value?.length) return [];
  if (!next.isWritten) return [{ next: ranges, previous: stored }];
  const first = afterApply(next.at('podCIDR'), previous.at('podCIDR'));
  const listed = afterApply(ranges, stored) ?? [];
  if (first && first !== stored.value[0]) return [{ next: next.at('podCIDR'), previous: previous.at('podCIDR') }];
  const applied = first && first !== listed[0] ? [first] : listed;
  return applied.join() === stored.value.join() ? [] : [{ next: ranges.with(applied), previous: stored }];
}
