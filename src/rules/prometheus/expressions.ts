import type { AlertOrRecord } from '../../kube/ecosystems/prometheus/kinds.ts';
import type { Verdict } from '../../kube/ecosystems/prometheus/promql/index.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { expressionFault, reportFault } from './faults.ts';
import { alertsAndRecords } from './subjects.ts';

const PARSER = 'prometheus/prometheus, `promql/parser`';

export const invalidExpression: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/invalid-expression',
  severity: 'warning',
  isRefusedByWebhook: true,
  summary: 'An expression in a PrometheusRule that Prometheus does not accept.',
  details: `It covers PromQL's syntax, its functions and their arguments, types, durations, modifiers, vector matching, patterns, and
selectors that would match every series. The operator's webhook refuses the object. Without the webhook, the operator skips all of
its rules. Nothing is reported where VictoriaMetrics reads the rules instead of Prometheus.`,
  upstream: PARSER,
  on: alertsAndRecords,
  check: reporting('refused', 'expr is not valid PromQL'),
});

export const experimentalPromql: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/experimental-promql',
  severity: 'warning',
  summary: 'A function or a modifier that Prometheus takes only with a feature flag.',
  details: `Without the flag, the rule is invalid. It is not reported where the cluster's files turn on one of PromQL's feature flags,
or hand the rules to Mimir or VictoriaMetrics.`,
  upstream: PARSER,
  on: alertsAndRecords,
  check: reporting('experimental', 'expr needs a feature flag'),
});

export const removedFunction: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/removed-function',
  severity: 'warning',
  summary: 'A function that Prometheus 3 no longer has.',
  details: "That is `holt_winters`. It is not reported where the cluster's Prometheus objects all state a version 2.",
  upstream: PARSER,
  on: alertsAndRecords,
  check: reporting('removed', 'expr needs Prometheus 2'),
});

export const failingExpression: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/failing-expression',
  severity: 'warning',
  summary: 'An expression that is accepted, and fails each time that it is evaluated.',
  details: `Its result is a range vector or a string, or it gives \`label_replace\` an invalid pattern. Such an alert never fires, and
such a recording rule records nothing.`,
  upstream: 'prometheus/prometheus, `rules` and `promql`',
  on: alertsAndRecords,
  check: reporting('failing', 'expr always fails'),
});

export const logQuery: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/log-query',
  severity: 'notice',
  isRefusedByWebhook: true,
  leavesUnchecked: 'an expression is LogQL',
  summary: "An expression in Loki's LogQL, which is not checked.",
  details: `Alloy can hand a PrometheusRule to Loki, and nothing is reported where the cluster's files show that. Prometheus cannot read
such a rule, and the operator's webhook refuses it unless its selectors leave the object out.`,
  on: alertsAndRecords,
  check(rule, { report }): void {
    if (!expressionFault(rule, 'logql')) return;
    const help =
      "If it is for Loki, keep the object away from Prometheus and the operator's webhook. If not, write PromQL.";
    report.unsupported(
      rule.at('expr'),
      'expr is LogQL, which Prometheus cannot read and the gate does not check',
      help,
    );
  },
});

export const notChecked: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/not-checked',
  severity: 'notice',
  leavesUnchecked: 'an expression or another value could not be read',
  summary: "A value in one of the operator's objects that the gate cannot judge.",
  details: `An expression with over 140 operators, ranges and modifiers gets only its literals, brackets and function names checked.
A value that is wrong only where it has what looks like a script's variable is not judged either: \`$NAME\`, \`$(NAME)\`, \`<NAME>\`,
\`@NAME@\`, \`__NAME__\`, \`#{NAME}#\`, \`<path:...>\`, or \`$$labels\` where no Flux object is known to deploy it. The object counts as not checked.`,
  on: alertsAndRecords,
  check: reporting('unread', 'expr was not fully checked'),
});

function reporting(verdict: Verdict, lead: string): Rule<AlertOrRecord>['check'] {
  return (rule, { report }) => {
    const found = expressionFault(rule, verdict);
    if (found) reportFault(...found, lead, report);
  };
}
