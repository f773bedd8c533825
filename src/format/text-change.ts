import type { ChangedTarget, Comparison, Diagnostic, Outcome } from '../model/outcome.ts';
import { count, listOf } from '../model/wording.ts';
import { describeNoChange, describeWeakening } from './caveats.ts';
import { formatLocation } from './location.ts';
import type { Paint } from './paint.ts';

const OBJECTS_NAMED = 20;

/** The paragraphs of the text report that only a base gives. */
export function formatChange(outcome: Outcome, paint: Paint): string[][] {
  const { change, older = [] } = outcome;
  if (!change) return [];
  if (change.commit === undefined) {
    const warning = `the base could not be had, so every finding counts and no update was judged: ${change.reason}`;
    return [[`${paint('warning', 'warning:')} ${paint('strong', warning)}`]];
  }
  return [formatOlder(older, paint), formatTargets(change, outcome, paint), formatWeakenings(change, paint)];
}

function formatOlder(older: readonly Diagnostic[], paint: Paint): string[] {
  if (older.length === 0) return [];
  const findings = older.map(({ location, severity, rule, message }) =>
    paint('plain', `  ${formatLocation(location)}: older ${severity}[${rule}]: ${message}`),
  );
  const withheld = [...new Set(older.flatMap(({ severity, targets }) => (severity === 'error' ? targets : [])))];
  const note = `  A target with older errors still gets no bundle: ${listOf(withheld, 'and')}`;
  return [
    paint('strong', 'Older findings, which do not block this change:'),
    ...findings,
    ...(withheld.length > 0 ? [paint('plain', note)] : []),
  ];
}

function formatTargets(change: Comparison, outcome: Outcome, paint: Paint): string[] {
  const { commit, targets } = change;
  const since = `since ${commit.slice(0, 7)}`;
  if (targets.length === 0) return [paint('strong', `${describeNoChange(change, outcome)} ${since}.`)];
  return [paint('strong', `Changes ${since}:`), ...targets.flatMap(describeTarget).map((line) => paint('plain', line))];
}

function describeTarget(target: ChangedTarget): string[] {
  const { name, status, formerly } = target;
  const origin = formerly.length > 0 ? ` (with objects from ${listOf(formerly, 'and')})` : '';
  const objects = (['added', 'changed', 'removed'] as const).flatMap((fate) => {
    const more = target[fate].length - OBJECTS_NAMED;
    const named = [...target[fate].slice(0, OBJECTS_NAMED), ...(more > 0 ? [count(more, 'more object')] : [])];
    return named.map((object) => `    ${fate} ${object}`);
  });
  return [`  ${name}${status === 'changed' ? origin : ` (target ${status})`}`, ...objects];
}

function formatWeakenings({ weakenings }: Comparison, paint: Paint): string[] {
  if (weakenings.length === 0) return [];
  return [
    paint('warning', 'This change may weaken the gate:'),
    ...weakenings.map((one) => paint('plain', `  ${formatLocation(one.location)}: ${describeWeakening(one)}`)),
  ];
}
