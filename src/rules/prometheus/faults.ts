import type { AlertOrRecord } from '../../kube/ecosystems/prometheus/kinds.ts';
import { judgePromql, type Verdict } from '../../kube/ecosystems/prometheus/promql/index.ts';
import type { Field } from '../../model/field.ts';
import type { Report } from '../../model/rule.ts';
import { landmarkOf, type TextFault } from '../../model/text-fault.ts';

/** Reports on the place in a value that has the fault. `lead` is what the message begins with. */
export function reportFault(
  field: Field<string>,
  { span, message, help }: TextFault,
  lead: string,
  report: Report,
): void {
  const { substring, repeats } = landmarkOf(field.value ?? '', span);
  report.invalid(span.end > 0 ? field.narrowedTo(substring, repeats) : field, `${lead}: ${message}`, help);
}

/** A rule's expression, and its first fault of one sort. A whole number is always valid. */
export function expressionFault(
  rule: Field<AlertOrRecord>,
  verdict: Verdict,
): readonly [Field<string>, TextFault] | undefined {
  const expression = rule.at('expr');
  const text = typeof expression.value === 'string' ? expression.value : '';
  const fault = text ? judgePromql(text).get(verdict) : undefined;
  return fault && [expression.with(text), fault];
}
