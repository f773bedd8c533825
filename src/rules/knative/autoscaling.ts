import type { KeyEntry } from '../../kube/ecosystems/keys.ts';
import { parseInteger } from '../../kube/ecosystems/knative/grammars.ts';
import { ALGORITHM_GRAMMAR, HPA_CLASS, KPA_CLASS, SCALING } from '../../kube/ecosystems/knative/keys.ts';
import type { Revision } from '../../kube/ecosystems/knative/kinds.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { named } from '../checks/describe.ts';
import { checkFormat, checkRequired } from '../checks/strings.ts';
import { annotationOf, revisions } from './revisions.ts';

export const KPA_METRICS: readonly string[] = ['concurrency', 'rps'];

export const invalidAutoscaling: Rule = defineRule({
  id: 'knative/invalid-autoscaling',
  severity: 'error',
  summary: "A Revision's autoscaling annotations contradict one another.",
  details: `\`min-scale\`, \`activation-scale\` and \`max-scale\` must be in that order, where a \`max-scale\` of 0 is no limit.
The metric and its aggregation algorithm must be ones that the \`class\` has.`,
  upstream: 'knative/serving: pkg/apis/autoscaling, ValidateAnnotations',
  on: revisions(),
  check(revision, context): void {
    const min = scaleOf(revision, SCALING.min);
    const max = scaleOf(revision, SCALING.max);
    const activation = scaleOf(revision, SCALING.activation);
    if (checkOrder(min, max, context)) {
      checkOrder(min, activation, context);
      checkOrder(activation, max, context);
    }
    checkClass(revision, context);
  },
});

/** Not set where the value is 0, which bounds nothing, or is refused in itself. */
function scaleOf(revision: Field<Revision>, entry: KeyEntry): Field<number> {
  const text = annotationOf(revision, entry);
  return text.with(entry.grammar?.faultOf(text.value ?? '') ? undefined : parseInteger(text.value) || undefined);
}

function checkOrder(lower: Field<number>, upper: Field<number>, { report }: Context): boolean {
  if (lower.value === undefined || upper.value === undefined || lower.value <= upper.value) return true;
  report.invalid(upper, `${named(upper)} is less than ${named(lower)}`, 'Raise the one or lower the other.', {
    field: lower,
    message: 'the lower bound',
  });
  return false;
}

function checkClass(revision: Field<Revision>, context: Context): void {
  const scaler = annotationOf(revision, SCALING.class);
  const metric = annotationOf(revision, SCALING.metric);
  if (scaler.value === HPA_CLASS && metric.isSet) checkRequired(metric, context, 'Name a metric, such as "cpu".');
  if (scaler.value !== KPA_CLASS) return;
  checkFormat(annotationOf(revision, SCALING.algorithm), ALGORITHM_GRAMMAR, context);
  if (metric.value === undefined || KPA_METRICS.includes(metric.value)) return;
  context.report.unsupported(
    metric,
    `the class "${KPA_CLASS}" cannot scale by ${named(metric, 'the metric')}`,
    `Use "concurrency" or "rps", or the class "${HPA_CLASS}".`,
    { field: scaler, message: 'the class' },
  );
}
