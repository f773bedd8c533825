import { isFeatureOn } from '../../../kube/features.ts';
import type { TopologySpreadConstraint } from '../../../kube/generated/core-v1.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { repeats } from '../../checks/lists.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkEnum, checkRequired, checkRequiredEnum } from '../../checks/strings.ts';
import { checkLabelKeys } from './label-keys.ts';

export function checkTopologySpread(constraints: Field<readonly TopologySpreadConstraint[]>, context: Context): void {
  for (const constraint of constraints.items()) checkConstraint(constraint, context);
  for (const [repeat, first] of repeats(constraints.items(), identityOf)) {
    const key = repeat.at('topologyKey');
    context.report.duplicate(
      key,
      `two constraints have ${named(key)} and ${named(repeat.at('whenUnsatisfiable'))}`,
      'Remove one of the two, or change its topologyKey or whenUnsatisfiable.',
      { field: first.at('topologyKey'), message: 'the first constraint' },
    );
  }
}

function identityOf({ value }: Field<TopologySpreadConstraint>): string | undefined {
  return value?.topologyKey && value.whenUnsatisfiable ? `${value.whenUnsatisfiable} ${value.topologyKey}` : undefined;
}

function checkConstraint(constraint: Field<TopologySpreadConstraint>, context: Context): void {
  const action = constraint.at('whenUnsatisfiable');
  checkAtLeast(constraint.at('maxSkew').or(0), 1, context);
  checkRequired(
    constraint.at('topologyKey'),
    context,
    'Name a label of the nodes, such as "topology.kubernetes.io/zone".',
  );
  checkRequiredEnum(action, ['DoNotSchedule', 'ScheduleAnyway'], context);
  checkEnum(constraint.at('nodeAffinityPolicy'), ['Honor', 'Ignore'], context);
  checkEnum(constraint.at('nodeTaintsPolicy'), ['Honor', 'Ignore'], context);
  checkLabelSelector(constraint.at('labelSelector'), context);
  const isMerged = isFeatureOn('MatchLabelKeysInPodTopologySpreadSelectorMerge', context.minor);
  checkLabelKeys(constraint, isMerged ? 'twice' : 'once', context);

  const minDomains = constraint.at('minDomains');
  checkAtLeast(minDomains, 1, context);
  if (minDomains.isSet && action.value === 'ScheduleAnyway') {
    const message = `minDomains cannot be set when whenUnsatisfiable is ${shown(action)}`;
    const help = 'Remove minDomains, or set whenUnsatisfiable to "DoNotSchedule".';
    context.report.forbidden(minDomains, message, help, { field: action, message: 'whenUnsatisfiable is set here' });
  }
}
