import { PATTERN_HELP, wholePattern } from '../../kube/ecosystems/prometheus/grammars.ts';
import type { Relabeling } from '../../kube/ecosystems/prometheus/kinds.ts';
import type { Field } from '../../model/field.ts';
import { defineRule, type Report, type Rule } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';
import { named } from '../checks/describe.ts';
import { relabelings } from './subjects.ts';

type Setting = Exclude<keyof Relabeling, 'action'>;

/** They need a `targetLabel`. */
export const WRITING_ACTIONS: readonly string[] = [
  'replace',
  'hashmod',
  'lowercase',
  'uppercase',
  'keepequal',
  'dropequal',
];
const ACTIONS = [...WRITING_ACTIONS, 'keep', 'drop', 'labelmap', 'labeldrop', 'labelkeep'];

const ONLY_REGEX: readonly Setting[] = ['sourceLabels', 'targetLabel', 'modulus', 'separator', 'replacement'];
const ONLY_LABELS: readonly Setting[] = ['regex', 'modulus', 'separator', 'replacement'];
const REFUSED_SETTINGS: ReadonlyMap<string, readonly Setting[]> = new Map([
  ['labeldrop', ONLY_REGEX],
  ['labelkeep', ONLY_REGEX],
  ['keepequal', ONLY_LABELS],
  ['dropequal', ONLY_LABELS],
  ['lowercase', ['replacement']],
  ['uppercase', ['replacement']],
]);
/** As text, the values that count as not set. */
const DEFAULTS: Readonly<Record<Setting, readonly string[]>> = {
  sourceLabels: [''],
  targetLabel: [''],
  modulus: ['0'],
  regex: ['', '(.*)'],
  separator: [';'],
  replacement: ['$1'],
};

export const invalidRelabeling: Rule<Relabeling> = defineRule({
  id: 'prometheus/invalid-relabeling',
  severity: 'warning',
  summary: 'A relabeling that the operator or Prometheus cannot use.',
  details: `Its pattern is not RE2, or it lacks a field that its action needs, or has one that its action forbids. No webhook refuses
that. The operator skips the whole ServiceMonitor, PodMonitor, Probe or ScrapeConfig, so nothing that it names is scraped. In a
Prometheus or a PrometheusAgent, the new configuration does not load.`,
  upstream: 'prometheus-operator, `pkg/prometheus/validation`',
  on: relabelings,
  check(relabeling, { report }): void {
    const action = relabeling.at('action');
    checkPattern(relabeling.at('regex'), report);
    if (ACTIONS.includes(actionOf(relabeling))) checkSettings(relabeling, report);
    else {
      const meant = nearest(actionOf(relabeling), ACTIONS);
      const help = meant ? `Did you mean ${quote(meant)}?` : `Use ${listOf(ACTIONS, 'or')}.`;
      report.unsupported(action, `${named(action)} is not one that a relabeling has`, help);
    }
  },
});

export function actionOf({ value }: Field<Relabeling>): string {
  return value?.action?.toLowerCase() || 'replace';
}

function checkPattern(regex: Field<string>, report: Report): void {
  const pattern = regex.value ? wholePattern(regex.value) : undefined;
  if (pattern && 'fault' in pattern)
    report.invalid(regex, `${named(regex)} is invalid: ${pattern.fault}`, PATTERN_HELP);
}

function checkSettings(relabeling: Field<Relabeling>, report: Report): void {
  const action = actionOf(relabeling);
  const at = <K extends Setting>(key: K): Field<NonNullable<Relabeling[K]>> =>
    relabeling.at(key).restingOn(relabeling.at('action'));
  if (WRITING_ACTIONS.includes(action) && !at('targetLabel').value) {
    const isDefault = !relabeling.at('action').isWritten;
    const subject = isDefault ? 'a relabeling with no action replaces, and so' : `the action ${action}`;
    const help = `Name the label to ${action.endsWith('equal') ? 'compare with' : 'write'}, or choose another action.`;
    report.required(at('targetLabel'), `${subject} needs a targetLabel`, help);
  }
  if (action === 'hashmod' && (at('modulus').value ?? 0) <= 0)
    report.required(at('modulus'), 'the action hashmod needs a modulus above 0', 'Set it to the number of shards.');
  if (action === 'labelmap' && at('replacement').value === '')
    report.invalid(
      at('replacement'),
      'the action labelmap gets an empty replacement',
      'Remove it, or name the new labels.',
    );
  for (const key of REFUSED_SETTINGS.get(action) ?? []) {
    const setting = at(key);
    if (!setting.isSet || DEFAULTS[key].includes(String(setting.value))) continue;
    const hint = key === 'sourceLabels' ? ' This action matches regex against the names of all labels.' : '';
    report.forbidden(setting, `the action ${action} takes no ${key}`, `Remove it.${hint}`);
  }
}
