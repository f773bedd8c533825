import type { HorizontalPodAutoscaler as AutoscalerV1 } from '../../../kube/generated/autoscaling-v1.ts';
import type {
  HorizontalPodAutoscaler as AutoscalerV2,
  HorizontalPodAutoscalerBehavior,
  HPAScalingRules,
  MetricSpec,
} from '../../../kube/generated/autoscaling-v2.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkGated } from '../../checks/gates.ts';
import { checkAtLeast, checkRange } from '../../checks/numbers.ts';
import { checkNotNegativeQuantity } from '../../checks/quantities.ts';
import { checkEnum, checkRequired, checkRequiredEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { annotatedBehavior, annotatedMetrics } from './legacy-annotations.ts';
import { checkMetric } from './metrics.ts';
import { checkScaleTarget } from './reference.ts';

const LONGEST_WINDOW_SECONDS = 3600;
const LONGEST_PERIOD_SECONDS = 1800;
const MEASURED_IN_PODS = ['Resource', 'ContainerResource', 'Pods'];

/** Each object has only its own version's fields. */
type AnyAutoscaler = AutoscalerV1 & AutoscalerV2;

export const invalidAutoscaler: Rule<AnyAutoscaler> = defineRule<AnyAutoscaler>({
  id: 'builtin/invalid-autoscaler',
  severity: 'error',
  summary: 'A HorizontalPodAutoscaler that the API server would refuse.',
  details: `\`minReplicas\` is at most \`maxReplicas\`. It may be 0 with the feature gate \`HPAScaleToZero\`, which is on from Kubernetes 1.37,
if there is an \`Object\` or \`External\` metric. Each metric has the one
source that its \`type\` names, and a target above zero of a sort that the source can measure. From Kubernetes 1.34,
\`scaleTargetRef\` needs an \`apiVersion\` with a group, except for a ReplicationController. In \`autoscaling/v1\`, the metrics and
behavior in the \`autoscaling.alpha.kubernetes.io\` annotations are checked too.`,
  upstream: 'kubernetes: pkg/apis/autoscaling/validation, ValidateHorizontalPodAutoscaler',
  on: kind('autoscaling/v1/HorizontalPodAutoscaler', 'autoscaling/v2/HorizontalPodAutoscaler'),
  check(autoscaler, context): void {
    const spec = autoscaler.at('spec');
    checkScaleTarget(spec.at('scaleTargetRef'), context);
    const annotations = autoscaler.at('metadata').at('annotations');
    const isAnnotated = annotations.isSet && autoscaler.resource.id.apiVersion === 'autoscaling/v1';
    const metrics = (isAnnotated ? annotatedMetrics(annotations) : spec.at('metrics')).items();
    checkScaleToZero(spec.at('minReplicas'), metrics, context);
    checkBounds(spec.at('minReplicas'), spec.at('maxReplicas'), context);
    checkAtLeast(spec.at('targetCPUUtilizationPercentage'), 1, context);
    for (const metric of metrics) checkMetric(metric, context);
    checkBehavior(
      spec.at('behavior'),
      'List at least one policy, or remove policies to get the default ones.',
      context,
    );
    if (!isAnnotated) return;
    checkBehavior(annotatedBehavior(annotations), 'List at least one policy: an annotation gets no defaults.', context);
  },
});

function checkBehavior(behavior: Field<HorizontalPodAutoscalerBehavior>, policiesHelp: string, context: Context): void {
  for (const rules of [behavior.at('scaleUp'), behavior.at('scaleDown')].filter(({ isSet }) => isSet)) {
    checkRequired(rules.at('policies'), context, policiesHelp);
    checkScalingRules(rules, context);
  }
}

function checkScaleToZero(least: Field<number>, metrics: readonly Field<MetricSpec>[], context: Context): void {
  if (least.value !== 0) return;
  const types = metrics.map((metric) => metric.at('type'));
  // A metric of no known type may be meant for one of the two, and has an error of its own.
  if (types.some(({ value = '' }) => !MEASURED_IN_PODS.includes(value))) {
    checkGated(least, 'HPAScaleToZero', 'Set it to 1 or more', context);
    return;
  }
  const help = 'Set it to 1 or more, or add such a metric: no other can be measured without Pods.';
  context.report.invalid(least.restingOn(...types), `${named(least)} needs an Object or External metric`, help);
}

function checkBounds(least: Field<number>, most: Field<number>, context: Context): void {
  if (least.value !== 0) checkAtLeast(least, 1, context);
  checkAtLeast(most.or(0), 1, context);
  if ((most.value ?? 0) >= (least.value ?? 0)) return;
  context.report.invalid(
    most,
    `${named(most)} is less than ${named(least)}`,
    'Raise maxReplicas, or lower minReplicas.',
    {
      field: least,
      message: 'minReplicas',
    },
  );
}

function checkScalingRules(rules: Field<HPAScalingRules>, context: Context): void {
  checkRange(rules.at('stabilizationWindowSeconds'), 0, LONGEST_WINDOW_SECONDS, context);
  checkEnum(rules.at('selectPolicy'), ['Max', 'Min', 'Disabled'], context);
  checkNotNegativeQuantity(rules.at('tolerance'), context);
  for (const policy of rules.at('policies').items()) {
    checkRequiredEnum(policy.at('type'), ['Pods', 'Percent'], context);
    checkAtLeast(policy.at('value').or(0), 1, context);
    checkRange(policy.at('periodSeconds').or(0), 1, LONGEST_PERIOD_SECONDS, context);
  }
}
