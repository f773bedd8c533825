import type {
  RollingUpdateStatefulSetStrategy,
  StatefulSet,
  StatefulSetUpdateStrategy,
} from '../../../kube/generated/apps-v1.ts';
import { dnsLabel } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkGated } from '../../checks/gates.ts';
import { checkAtLeast, checkCountOrPercent } from '../../checks/numbers.ts';
import { checkEnum, checkOptionalFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { CLAIM_TEMPLATES_CHECKED_SINCE, checkClaimTemplates } from './claim-templates.ts';
import { checkReplicas } from './replicas.ts';
import { checkNoRollingUpdate, paceOf } from './rollout.ts';

export const SERVICE_NAME_CHECKED_SINCE = 33;

export const invalidStatefulSet: Rule<StatefulSet> = defineRule<StatefulSet>({
  id: 'builtin/invalid-stateful-set',
  severity: 'error',
  summary: 'A StatefulSet that the API server would refuse.',
  details: `The selector must not be empty, and must match the labels of the Pod template. The Pods restart \`Always\` and have no
\`activeDeadlineSeconds\`. \`OnDelete\` takes no \`rollingUpdate\`. From Kubernetes 1.33 \`serviceName\` must be a DNS label, and from
1.34 each of the \`volumeClaimTemplates\` must be a valid claim, with a name that a volume can have.`,
  upstream: 'kubernetes: pkg/apis/apps/validation, ValidateStatefulSet',
  on: kind('apps/v1/StatefulSet'),
  check(statefulSet, context): void {
    const spec = statefulSet.at('spec');
    checkReplicas(spec, context);
    checkEnum(spec.at('podManagementPolicy'), ['OrderedReady', 'Parallel'], context);
    checkAtLeast(spec.at('ordinals').at('start'), 0, context);
    checkStrategy(spec.at('updateStrategy'), context);
    for (const event of ['whenDeleted', 'whenScaled'] as const) {
      checkEnum(spec.at('persistentVolumeClaimRetentionPolicy').at(event), ['Retain', 'Delete'], context);
    }
    if (context.minor >= SERVICE_NAME_CHECKED_SINCE) checkOptionalFormat(spec.at('serviceName'), dnsLabel, context);
    if (context.minor >= CLAIM_TEMPLATES_CHECKED_SINCE) checkClaimTemplates(spec.at('volumeClaimTemplates'), context);
  },
});

function checkStrategy(strategy: Field<StatefulSetUpdateStrategy>, context: Context): void {
  const type = strategy.at('type');
  if (type.value === 'Recreate')
    checkGated(type, 'StatefulSetRecreateStrategy', 'Use "RollingUpdate" or "OnDelete"', context);
  else checkEnum(type, ['RollingUpdate', 'OnDelete'], context);
  if (type.value === 'OnDelete' || type.value === 'Recreate') checkNoRollingUpdate(strategy, context);
  else checkRollingUpdate(strategy.at('rollingUpdate'), context);
}

function checkRollingUpdate(rolling: Field<RollingUpdateStatefulSetStrategy>, context: Context): void {
  const unavailable = rolling.at('maxUnavailable');
  checkAtLeast(rolling.at('partition'), 0, context);
  checkCountOrPercent(unavailable, context, 100);
  if (unavailable.isSet && paceOf(unavailable) === 0)
    context.report.invalid(unavailable, 'maxUnavailable is 0, so no Pod could ever be replaced', 'Raise it.');
}
