import type { AlertOrRecord } from '../../kube/ecosystems/prometheus/kinds.ts';
import { ALERT_FIELDS, ALERT_TEMPLATE_NAMES } from '../../kube/ecosystems/prometheus/templates.ts';
import { type Commands, parseTemplate, type TemplateNode } from '../../kube/go-template/parse.ts';
import { templateSyntaxFault } from '../../kube/go-template/syntax.ts';
import type { Field } from '../../model/field.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import type { TextFault } from '../../model/text-fault.ts';
import { listOf, quote } from '../../model/wording.ts';
import { reportFault } from './faults.ts';
import { alertsAndRecords } from './subjects.ts';

const FIELDS = Object.values(ALERT_FIELDS);
/** Most templates use only the variables, and need not be parsed again. */
const MAY_READ_FIELD = /[\s(|{$]\.\w/;
const MAX_DEPTH = 50;

export const invalidTemplate: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/invalid-template',
  severity: 'warning',
  isRefusedByWebhook: true,
  summary: "A template in an alert's labels or annotations that does not parse.",
  details: `They are Go templates with Prometheus's own functions, and the variables \`$labels\`, \`$value\`, \`$externalLabels\` and
\`$externalURL\`. The operator's webhook refuses the object. Without the
webhook, the operator skips all of its rules.`,
  upstream: 'prometheus/prometheus, `model/rulefmt` and `template`',
  on: alertsAndRecords,
  check(rule, { report }): void {
    for (const [template, fault] of templateFaults(rule))
      if (!fault.mayBeNewer) reportFault(template, fault, `${quote(template.key)} is not a valid template`, report);
  },
});

export const failingTemplate: Rule<AlertOrRecord> = defineRule({
  id: 'prometheus/failing-template',
  severity: 'warning',
  summary: 'A template that reads a field which an alert does not have.',
  details: `The template is accepted, and the alert then carries an error in place of the whole text. Fields such as \`.CommonLabels\`
belong to Alertmanager's templates, and \`.Values\` to Helm's.`,
  upstream: 'prometheus/prometheus, `template`',
  on: alertsAndRecords,
  check(rule, { report }): void {
    for (const template of templatesOf(rule)) {
      const text = template.value ?? '';
      if (!MAY_READ_FIELD.test(text) || templateSyntaxFault(text, ALERT_TEMPLATE_NAMES)) continue;
      const unknown = fieldsReadBy(parseTemplate('', text).body, 0).find((name) => !FIELDS.includes(name));
      if (!unknown) continue;
      const meant = nearest(unknown, FIELDS);
      report.invalid(
        template.narrowedTo(`.${unknown}`),
        `the template ${quote(template.key)} reads ${quote(`.${unknown}`)}, which an alert does not have`,
        meant ? `Did you mean ".${meant}"?` : `Use ${listOf(Object.keys(ALERT_FIELDS), 'or')}.`,
      );
    }
  },
});

export function templateFaults(rule: Field<AlertOrRecord>): (readonly [Field<string>, TextFault])[] {
  return templatesOf(rule).flatMap((template) => {
    const fault = templateSyntaxFault(template.value ?? '', ALERT_TEMPLATE_NAMES);
    return fault ? [[template, fault] as const] : [];
  });
}

/** A recording rule's labels are plain text. */
function templatesOf(rule: Field<AlertOrRecord>): Field<string>[] {
  if (!rule.value?.alert) return [];
  return [...rule.at('labels').entries(), ...rule.at('annotations').entries()].flatMap((entry) =>
    typeof entry.value === 'string' && entry.value.includes('{{') ? entry.with(entry.value) : [],
  );
}

/** The fields of the alert that these nodes read. Inside `with` and `range`, the dot is something else. */
function fieldsReadBy(nodes: readonly TemplateNode[], depth: number): string[] {
  return nodes.flatMap((node) => {
    if (node.type === 'text' || depth > MAX_DEPTH) return [];
    if (node.type === 'action') return fieldsIn(node.pipeline.commands);
    return node.branches.flatMap(({ keyword, pipeline, body }) => [
      ...fieldsIn(pipeline.commands),
      ...(keyword === 'with' || keyword === 'range' ? [] : fieldsReadBy(body, depth + 1)),
    ]);
  });
}

function fieldsIn(commands: Commands): string[] {
  return commands.flat().flatMap((term) => {
    if (term.type !== 'field') return [];
    if (typeof term.of !== 'string') return fieldsIn(term.of);
    return term.of === '.' || term.of === '$' ? term.names.slice(0, 1) : [];
  });
}
