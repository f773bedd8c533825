import { isClassicLabelName, isClassicMetricName } from '../../kube/ecosystems/prometheus/grammars.ts';
import { PROMETHEUS_RULE, type Relabeling, type RuleGroup } from '../../kube/ecosystems/prometheus/kinds.ts';
import type { Field } from '../../model/field.ts';
import { defineRule, type Report, type Rule } from '../../model/rule.ts';
import { shown } from '../checks/describe.ts';
import { actionOf, WRITING_ACTIONS } from './relabelings.ts';
import { relabelings, ruleGroups } from './subjects.ts';

/** A group of the pattern, which a relabeling fills in. */
const GROUP_REFERENCE = /\$(?:\{\w+\}|\w+)/g;

export const utf8Name: Rule = defineRule({
  id: 'prometheus/utf8-name',
  severity: 'warning',
  summary: 'A name of a metric, a label or an annotation that only Prometheus 3 takes.',
  details: `Before Prometheus 3, a name has only letters, digits and \`_\`, and does not start with a digit. A metric's may also have
\`:\`. The operator's webhook keeps to that unless it runs with \`--name-validation-scheme=utf8\`. Nothing is reported where the
cluster's Prometheus objects all state a version 3, and no webhook in its files would refuse the name.`,
  upstream: 'prometheus/common, `model`',
  on: { kinds: [PROMETHEUS_RULE, ...(relabelings.kinds ?? [])], select: (object) => [object] },
  check(object, { report }): void {
    for (const relabeling of relabelings.select(object)) checkWrittenLabel(relabeling, report);
    for (const group of ruleGroups.select(object)) checkGroup(group, report);
  },
});

function checkGroup(group: Field<RuleGroup>, report: Report): void {
  for (const label of group.at('labels').entries()) checkName(label.asKey(), 'label', report);
  for (const rule of group.at('rules').items()) {
    const record = rule.at('record');
    // No release takes braces, which another rule reports.
    if (!/[{}]/.test(record.value ?? '')) checkName(record, 'metric', report, isClassicMetricName);
    for (const label of rule.at('labels').entries()) checkName(label.asKey(), 'label', report);
    for (const annotation of rule.at('annotations').entries()) checkName(annotation.asKey(), 'annotation', report);
  }
}

function checkWrittenLabel(relabeling: Field<Relabeling>, report: Report): void {
  const action = actionOf(relabeling);
  const isClassicWithGroups = (name: string): boolean => isClassicLabelName(name.replace(GROUP_REFERENCE, '_'));
  if (action === 'labelmap') checkName(relabeling.at('replacement'), 'label', report, isClassicWithGroups);
  else if (action === 'replace') checkName(relabeling.at('targetLabel'), 'label', report, isClassicWithGroups);
  else if (WRITING_ACTIONS.includes(action)) checkName(relabeling.at('targetLabel'), 'label', report);
}

function checkName(
  name: Field<string>,
  noun: string,
  report: Report,
  isClassic: (name: string) => boolean = isClassicLabelName,
): void {
  if (!name.value || isClassic(name.value)) return;
  report.invalid(
    name,
    `the ${noun} name ${shown(name)} is only valid with the UTF-8 names of Prometheus 3`,
    `Use only letters, digits${noun === 'metric' ? ', ":"' : ''} and "_", and do not start with a digit.`,
  );
}
