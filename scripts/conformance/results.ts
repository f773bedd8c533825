import { groupBy } from '../../src/model/collections.ts';
import { type Result, SORTS } from './compare.ts';
import { describeGates } from './gates.ts';
import type { Plan } from './round.ts';

export const LEAST_CAUGHT = 0.99;

interface Tally {
  readonly refused: number;
  readonly caught: number;
  readonly accepted: number;
  readonly falseErrors: number;
}

export function hasPassed(results: readonly Result[]): boolean {
  const { refused, caught, falseErrors } = tally(results);
  return falseErrors === 0 && refused > 0 && caught / refused >= LEAST_CAUGHT;
}

/** Agreement by kind, each disagreement, and the totals. */
export function describeResults(plan: Plan, results: readonly Result[], show: number): string {
  const kinds = [...new Set(results.map(kindOf))].sort();
  const row = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(36) + cells.map((cell) => String(cell).padStart(14)).join('');
  const rows = kinds.map((kind) =>
    row(kind, ...Object.values(tally(results.filter((result) => kindOf(result) === kind)))),
  );
  const { refused, caught, accepted, falseErrors } = tally(results);
  return [
    row('Kind', 'refused', 'caught', 'accepted', 'false errors'),
    ...rows,
    ...SORTS.flatMap((sort) => describeSort(sort, results, show)),
    '',
    `Kubernetes ${plan.release}, seed ${plan.seed}, ${plan.count} ${plan.updates ? 'updates' : 'objects'} with ${plan.edits} edit(s) each, and ${results.length - plan.count} unedited.`,
    ...(describeGates(plan) ? [`Feature gates: ${describeGates(plan)}`] : []),
    `Caught ${caught} of ${refused} refusals (${((100 * caught) / (refused || 1)).toFixed(2)}%). False errors: ${falseErrors} of ${accepted} accepted.`,
    `Left out because the verdict depends on the cluster: ${results.length - refused - accepted}.`,
  ].join('\n');
}

function kindOf({ trial }: Result): string {
  return String(trial.object.kind);
}

function tally(results: readonly Result[]): Tally {
  const withOutcome = (outcome: string): number =>
    results.filter(({ trial }) => trial.verdict.outcome === outcome).length;
  const ofSort = (sort: string): number => results.filter(({ disagreement }) => disagreement?.sort === sort).length;
  const refused = withOutcome('refused');
  return {
    refused,
    caught: refused - ofSort('missed refusal'),
    accepted: withOutcome('accepted'),
    falseErrors: ofSort('false error'),
  };
}

/** Disagreements that differ only in values and indexes are shown once, the commonest first. */
function describeSort(sort: string, results: readonly Result[], show: number): string[] {
  const matching = results.filter(({ disagreement }) => disagreement?.sort === sort);
  const groups = groupBy(
    matching,
    (result) => `${kindOf(result)} ${result.disagreement?.detail.replace(/"(\\.|[^"\\])*"|\d+/g, '').slice(0, 200)}`,
  );
  const shown = [...groups.values()].sort((left, right) => right.length - left.length).slice(0, show);
  const lines = shown.map(({ 0: first, length }) => {
    const { file, edits } = first.trial;
    return `  ${length}x ${file} ${kindOf(first)}: ${edits.join('; ') || 'unedited'}\n      ${first.disagreement?.detail.slice(0, 400)}`;
  });
  return matching.length > 0 ? ['', `${sort}: ${matching.length}`, ...lines] : [];
}
