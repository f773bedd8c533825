import type { LabelSelector, LabelSelectorRequirement } from '../../kube/generated/meta-v1.ts';
import { type Labels, meetsRequirement } from '../../kube/label-selector.ts';
import { labelValue, qualifiedName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { listOf, quote } from '../../model/wording.ts';
import { shown } from './describe.ts';

const HELP = "Change the template's labels or the selector, so that the workload selects its own Pods.";

/** A part of a selector that the template's `label` does not satisfy. */
interface Mismatch {
  readonly label: Field<string>;
  readonly demand: Field<unknown>;
  /** Why the label's value will not do. */
  readonly objection: string;
}

/** A workload's selector must match the labels of its Pod template. */
export function checkSelectsTemplate(
  selector: Field<LabelSelector>,
  labels: Field<Labels>,
  context: Context,
  holder?: string,
): void {
  const unmet = selector
    .at('matchExpressions')
    .items()
    .filter(({ value = {} }) => isWellFormed(value) && !meetsRequirement(value, labels.value ?? {}))
    .map((demand) => ({ label: labels.at(demand.value?.key ?? ''), demand, objection: 'rules that out' }));
  reportMismatches([...differingLabels(selector.at('matchLabels'), labels), ...unmet], context, holder);
}

/** For a selector that is a plain map. */
export function checkHasLabels(wanted: Field<Labels>, labels: Field<Labels>, context: Context): void {
  reportMismatches(differingLabels(wanted, labels), context);
}

function differingLabels(wanted: Field<Labels>, labels: Field<Labels>): Mismatch[] {
  return wanted.entries().flatMap((entry) => {
    const label = labels.at(entry.key);
    if (label.value === entry.value) return [];
    return [{ label, demand: label.isSet ? entry : entry.asKey(), objection: `needs ${shown(entry)}` }];
  });
}

function reportMismatches(mismatches: readonly Mismatch[], { report }: Context, holder: string = 'Pod template'): void {
  for (const { label, demand, objection } of mismatches.filter(({ label }) => label.isSet)) {
    const message = `label ${quote(label.key)} is ${shown(label)} in the ${holder}, but the selector ${objection}`;
    report.invalid(label, message, HELP, { field: demand, message: 'the selector' });
  }
  // Labels that are missing together are one fault.
  const missing = mismatches.filter(({ label }) => !label.isSet);
  const [first] = missing;
  if (!first) return;
  const keys = [...new Set(missing.map(({ label }) => quote(label.key)))];
  const message = `the selector needs the label${keys.length > 1 ? 's' : ''} ${listOf(keys, 'and')}, which the ${holder} lacks`;
  report.required(first.label, message, HELP, { field: first.demand, message: 'the selector' });
}

/** A malformed requirement has a finding of its own, and says nothing about the labels. */
function isWellFormed({ key = '', operator = '', values = [] }: LabelSelectorRequirement): boolean {
  const operators = values.length > 0 ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist'];
  return operators.includes(operator) && !qualifiedName.faultOf(key) && !values.some(labelValue.faultOf);
}
