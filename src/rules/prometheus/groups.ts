import { DURATION_HELP, secondsOf } from '../../kube/ecosystems/prometheus/grammars.ts';
import {
  type AlertOrRecord,
  PROMETHEUS_RULE,
  type PrometheusRule,
  type RuleGroup,
  type RuleLabels,
} from '../../kube/ecosystems/prometheus/kinds.ts';
import type { Field } from '../../model/field.ts';
import { defineRule, type Report, type Rule } from '../../model/rule.ts';
import { named, shown } from '../checks/describe.ts';
import { kind } from '../selectors.ts';

export const invalidRule: Rule<PrometheusRule> = defineRule({
  id: 'prometheus/invalid-rule',
  severity: 'warning',
  isRefusedByWebhook: true,
  summary: 'A group or a rule in a PrometheusRule that Prometheus cannot load.',
  details: `Each group needs a name of its own. A rule has \`expr\` and either \`alert\` or \`record\`, and only an alert may have
\`for\`, \`keep_firing_for\` or \`annotations\`. Durations must be Prometheus's, and no label may be called \`__name__\`. The
operator's webhook refuses the object. Without the webhook, the operator skips all of its rules.`,
  upstream: 'prometheus/prometheus, `model/rulefmt`',
  on: kind(PROMETHEUS_RULE),
  check(object, { report }): void {
    const names = new Map<string, Field<string>>();
    for (const group of object.at('spec').at('groups').items()) {
      checkGroupName(group.at('name'), names, report);
      checkGroup(group, report);
    }
  },
});

function checkGroupName(name: Field<string>, earlier: Map<string, Field<string>>, report: Report): void {
  const first = earlier.get(name.value ?? '');
  if (!name.value) report.required(name, 'a group has no name', 'Give it one.');
  else if (!first) earlier.set(name.value, name);
  else {
    const related = { field: first, message: 'the first' };
    report.duplicate(name, `two groups are named ${shown(name)}`, 'Rename one, or merge them.', related);
  }
}

function checkGroup(group: Field<RuleGroup>, report: Report): void {
  // The operator leaves out an empty interval or for, and no other duration.
  if (group.value?.interval) checkDuration(group.at('interval'), report);
  checkDuration(group.at('query_offset'), report);
  checkLabels(group.at('labels'), report);
  for (const rule of group.at('rules').items()) checkRule(rule, report);
}

function checkRule(rule: Field<AlertOrRecord>, report: Report): void {
  const [record, alert, expression] = [rule.at('record'), rule.at('alert'), rule.at('expr')];
  if (record.value && alert.value) {
    const related = { field: alert, message: 'the alert' };
    report.forbidden(record, 'a rule has both record and alert', 'Keep one, or make two rules.', related);
  } else if (record.value) checkRecording(rule, report);
  else if (!alert.value) report.required(alert, 'a rule has neither alert nor record', 'Name it with one of them.');
  if ((expression.value ?? '') === '') report.required(expression, 'a rule has no expr', 'Give it a query in PromQL.');
  if (rule.value?.for) checkDuration(rule.at('for'), report);
  checkDuration(rule.at('keep_firing_for'), report);
  checkLabels(rule.at('labels'), report);
  const unnamed = rule.at('annotations').at('');
  if (unnamed.isSet) report.invalid(unnamed.asKey(), 'an annotation has an empty name', 'Name it, or remove it.');
}

function checkRecording(rule: Field<AlertOrRecord>, report: Report): void {
  const record = rule.at('record');
  if (/[{}]/.test(record.value ?? ''))
    report.invalid(
      record,
      `${named(record)} has braces`,
      'Give only a metric name. Labels go under labels, and a query in expr.',
    );
  const waits = [rule.at('for'), rule.at('keep_firing_for')].filter(({ value = '' }) => secondsOf(value));
  const annotations = rule.at('annotations');
  for (const field of [...waits, ...(annotations.entries().length > 0 ? [annotations] : [])]) {
    const place = field.asKey().restingOn(field);
    report.forbidden(place, `a recording rule cannot have ${field.key}`, 'Remove it, or make the rule an alert.');
  }
}

function checkDuration(duration: Field<string>, report: Report): void {
  const { value } = duration;
  if (value !== undefined && secondsOf(value) === undefined)
    report.invalid(duration, `${named(duration)} is not a duration`, DURATION_HELP);
}

function checkLabels(labels: Field<RuleLabels>, report: Report): void {
  for (const label of labels.entries()) {
    if (label.key === '') report.invalid(label.asKey(), 'a label has an empty name', 'Name it, or remove it.');
    if (label.key === '__name__')
      report.forbidden(
        label.asKey(),
        'a rule cannot set the label __name__',
        'Remove it. A metric gets its name from record.',
      );
  }
}
