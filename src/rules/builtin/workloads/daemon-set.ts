import type { DaemonSet, RollingUpdateDaemonSet } from '../../../kube/generated/apps-v1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkAtLeast, checkCountOrPercent } from '../../checks/numbers.ts';
import { checkEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkGenerationAnnotation } from './legacy-annotations.ts';
import { checkReplicas } from './replicas.ts';
import { checkCanProgress, paceOf } from './rollout.ts';

export const invalidDaemonSet: Rule<DaemonSet> = defineRule<DaemonSet>({
  id: 'builtin/invalid-daemon-set',
  severity: 'error',
  summary: 'A DaemonSet that the API server would refuse.',
  details: `The selector must not be empty, and must match the labels of the Pod template. The Pods restart \`Always\` and have no
\`activeDeadlineSeconds\`. A rolling update needs exactly one of \`maxUnavailable\` and \`maxSurge\` above zero. Since
\`maxUnavailable\` is 1 by default, a DaemonSet that surges must set it to 0.`,
  upstream: 'kubernetes: pkg/apis/apps/validation, ValidateDaemonSet',
  on: kind('apps/v1/DaemonSet'),
  check(daemonSet, context): void {
    const spec = daemonSet.at('spec');
    checkReplicas(spec, context);
    checkAtLeast(spec.at('revisionHistoryLimit'), 0, context);
    const strategy = spec.at('updateStrategy');
    checkEnum(strategy.at('type'), ['RollingUpdate', 'OnDelete'], context);
    if (strategy.value?.type === 'RollingUpdate') checkRollingUpdate(strategy.at('rollingUpdate'), context);
    checkGenerationAnnotation(daemonSet.at('metadata'), context);
  },
});

function checkRollingUpdate(rolling: Field<RollingUpdateDaemonSet>, context: Context): void {
  const unavailable = rolling.at('maxUnavailable');
  const surge = rolling.at('maxSurge');
  checkCountOrPercent(unavailable, context, 100);
  checkCountOrPercent(surge, context, 100);
  checkCanProgress(rolling, context);
  if (!paceOf(unavailable) || !paceOf(surge)) return;
  context.report.invalid(
    surge,
    `${named(surge)} needs maxUnavailable to be 0, and it is ${shown(unavailable)}${unavailable.isWritten ? '' : ' by default'}`,
    'Set maxUnavailable to 0, or remove maxSurge.',
    { field: unavailable, message: 'maxUnavailable' },
  );
}
