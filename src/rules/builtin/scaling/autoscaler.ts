import type { HorizontalPodAutoscaler as AutoscalerV1 } from '../../../kube/generated/autoscaling-v1.ts';
import type {
  HorizontalPodAutoscaler as AutoscalerV2,
  HorizontalPodAutoscalerBehavior,
  HPAScalingRules,
} from '../../../kube/generated/autoscaling-v2.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkAtLeast, checkRange } from '../../checks/numbers.ts';
import { checkEnum, checkRequired, checkRequiredEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { annotatedBehavior, annotatedMetrics } from './legacy-annotations.ts';
import { checkMetric } from './metrics.ts';
import { checkScaleTarget } from './reference.ts';

const LONGEST_WINDOW_SECONDS = 3600;
const LONGEST_PERIOD_SECONDS = 1800;

/** Each object has only its own version's fields. */
type AnyAutoscaler = AutoscalerV1 & AutoscalerV2;

export const invalidAutoscaler: Rule<AnyAutoscaler> = defineRule<AnyAutoscaler>({
  id: 'builtin/invalid-autoscaler',
  severity: 'error',
  summary: 'A HorizontalPodAutoscaler that the API server would refuse.',
  details: `\`minReplicas\` is at least 1, since scaling to zero is off by default, and at most \`maxReplicas\`. Each metric has the one
source that its \`type\` names, and a target above zero of a sort that the source can measure. From Kubernetes 1.34,
\`scaleTargetRef\` needs an \`apiVersion\` with a group, except for a ReplicationController. In \`autoscaling/v1\`, the metrics and
behavior in the \`autoscaling.alpha.kubernetes.io\` annotations are checked too.`,
  upstream: 'kubernetes: pkg/apis/autoscaling/validation, ValidateHorizontalPodAutoscaler',
  on: kind('autoscaling/v1/HorizontalPodAutoscaler', 'autoscaling/v2/HorizontalPodAutoscaler'),
  check(autoscaler, context): void {
    const spec = autoscaler.at('spec');
    checkScaleTarget(spec.at('scaleTargetRef'), context);
    checkBounds(spec.at('minReplicas'), spec.at('maxReplicas'), context);
    checkAtLeast(spec.at('targetCPUUtilizationPercentage'), 1, context);
    for (const metric of spec.at('metrics').items()) checkMetric(metric, context);
    checkBehavior(
      spec.at('behavior'),
      'List at least one policy, or remove policies to get the default ones.',
      context,
    );
    const annotations = autoscaler.at('metadata').at('annotations');
    if (!annotations.isSet || autoscaler.resource.id.apiVersion !== 'autoscaling/v1') return;
    for (const metric of annotatedMetrics(annotations).items()) checkMetric(metric, context);
    checkBehavior(annotatedBehavior(annotations), 'List at least one policy: an annotation gets no defaults.', context);
  },
});

function checkBehavior(behavior: Field<HorizontalPodAutoscalerBehavior>, policiesHelp: string, context: Context): void {
  for (const rules of [behavior.at('scaleUp'), behavior.at('scaleDown')].filter(({ isSet }) => isSet)) {
    checkRequired(rules.at('policies'), context, policiesHelp);
    checkScalingRules(rules, context);
  }
}

function checkBounds(least: Field<number>, most: Field<number>, context: Context): void {
  if (least.value === 0) {
    const help = 'Set it to 1 or more. If the cluster has the feature gate HPAScaleToZero on, ignore this line.';
    context.report.invalid(least, `${named(least)} is less than 1`, help);
  }
  checkAtLeast(least, 1, context);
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
  for (const policy of rules.at('policies').items()) {
    checkRequiredEnum(policy.at('type'), ['Pods', 'Percent'], context);
    checkAtLeast(policy.at('value').or(0), 1, context);
    checkRange(policy.at('periodSeconds').or(0), 1, LONGEST_PERIOD_SECONDS, context);
  }
}
