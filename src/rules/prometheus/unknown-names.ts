import type { AlertOrRecord } from '../../kube/ecosystems/prometheus/kinds.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { quote } from '../../model/wording.ts';
import { expressionFault, reportFault } from './faults.ts';
import { alertsAndRecords } from './subjects.ts';
import { templateFaults } from './templates.ts';

export const unknownName: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/unknown-name',
  severity: 'warning',
  summary: 'A function or a keyword, in an expression or a template, that the gate does not know.',
  details: `Unless a later Prometheus has added it, the operator's webhook refuses the object, or the operator skips all of its rules.
Helm's functions, such as \`default\`, are not among those of an alert's templates. The rest of the value is not checked. A name
that is one letter away from a known one counts as a misspelling, and so as an invalid expression or template.`,
  upstream: 'prometheus/prometheus, `promql/parser` and `template`',
  on: alertsAndRecords,
  check(rule, { report }): void {
    for (const found of [expressionFault(rule, 'unknown'), ...templateFaults(rule)]) {
      if (!found?.[1].mayBeNewer) continue;
      const lead = `${quote(found[0].key)} is invalid, unless a later Prometheus takes it`;
      reportFault(...found, lead, report);
    }
  },
});
