import type { LabelSelector, LabelSelectorRequirement } from '../../kube/generated/meta-v1.ts';
import { type Labels, meetsRequirement } from '../../kube/label-selector.ts';
import { labelValue, qualifiedName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { quote } from '../../model/wording.ts';
import { shown } from './describe.ts';

const HELP = "Change the template's labels or the selector, so that the workload selects its own Pods.";

/** A workload's selector must match the labels of its Pod template. */
export function checkSelectsTemplate(selector: Field<LabelSelector>, labels: Field<Labels>, context: Context): void {
  checkHasLabels(selector.at('matchLabels'), labels, context);
  for (const requirement of selector.at('matchExpressions').items()) {
    const { value = {} } = requirement;
    if (!isWellFormed(value) || meetsRequirement(value, labels.value ?? {})) continue;
    const label = labels.at(value.key ?? '');
    const message = label.isSet
      ? `the selector rules out the Pod template, whose label ${quote(label.key)} is ${shown(label)}`
      : `the selector needs the label ${quote(label.key)}, which the Pod template lacks`;
    context.report.invalid(label, message, HELP, { field: requirement, message: 'the requirement that is not met' });
  }
}

export function checkHasLabels(wanted: Field<Labels>, labels: Field<Labels>, { report }: Context): void {
  for (const entry of wanted.entries()) {
    const label = labels.at(entry.key);
    if (!label.isSet || label.value === entry.value) continue;
    const message = `label ${quote(entry.key)} is ${shown(label)} in the Pod template, but the selector needs ${shown(entry)}`;
    report.invalid(label, message, HELP, { field: entry, message: 'the selector' });
  }
  // Labels that are missing together are one fault.
  const missing = wanted.entries().find(({ key }) => !labels.at(key).isSet);
  if (!missing) return;
  const message = `the selector needs the label ${quote(missing.key)}, which the Pod template lacks`;
  report.required(labels.at(missing.key), message, HELP, { field: missing.asKey(), message: 'the selector' });
}

/** A malformed requirement has a finding of its own, and says nothing about the labels. */
function isWellFormed({ key = '', operator = '', values = [] }: LabelSelectorRequirement): boolean {
  const operators = values.length > 0 ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist'];
  return operators.includes(operator) && !qualifiedName.faultOf(key) && !values.some(labelValue.faultOf);
}
