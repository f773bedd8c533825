import { formatPath } from '../../../model/path.ts';
import type { Context } from '../../../model/rule.ts';
import { listOf } from '../../../model/wording.ts';
import type { Validation } from './validations.ts';

const MOST_PER_EXPRESSION = 10_000_000;
const MOST_PER_SCHEMA = 100_000_000;
const MOST_ADVICE = 6;

interface Charge {
  readonly source: Validation['source'];
  readonly cost: number;
  readonly help: string;
}

/** `validations` are those of one version's schema. */
export function checkCosts(validations: readonly Validation[], { report }: Context): void {
  const charges = validations.flatMap(chargeFor);
  for (const { source, cost, help } of charges) {
    if (cost <= MOST_PER_EXPRESSION) continue;
    report.forbidden(source, `the estimated cost of ${source.key} is ${excess(cost, MOST_PER_EXPRESSION)}`, help);
  }
  // Those reported above will be cheaper once they are fixed.
  const rest = charges.filter(({ cost }) => cost <= MOST_PER_EXPRESSION).sort((left, right) => right.cost - left.cost);
  const total = rest.reduce((sum, { cost }) => sum + cost, 0);
  if (rest[0] && total > MOST_PER_SCHEMA) {
    const message = `the estimated cost of all the schema's rules is ${excess(total, MOST_PER_SCHEMA)}, and none costs more than this one`;
    report.forbidden(rest[0].source, message, rest[0].help);
  }
}

function chargeFor({ source, outcome, containers }: Validation): Charge[] {
  if ('problem' in outcome) return [];
  const lacking = [...outcome.lacking];
  let runs = 1;
  // A message is charged once, however many values its rule checks.
  for (const { value, path } of source.key === 'rule' ? containers : []) {
    const keyword = value?.type === 'array' ? 'maxItems' : 'maxProperties';
    const limit = value?.[keyword];
    if (limit === undefined) lacking.push(`${keyword} on the enclosing ${formatPath(path.slice(-1))}`);
    else runs *= Math.max(0, Number(limit));
  }
  if (lacking.length > outcome.lacking.length) runs = outcome.mostInRequest;
  return [{ source, cost: outcome.cost * runs, help: advice(lacking, outcome.hasUnboundedValue) }];
}

function advice(lacking: readonly string[], hasUnboundedValue: boolean): string {
  const bounds = lacking.length > 0 ? [`Set ${listOf(lacking.slice(0, MOST_ADVICE), 'and')}.`] : [];
  const computed =
    'The server knows no bound for a value that it computes, as with string() or orValue(): use the field itself, or format().';
  const lower =
    'Lower maxItems, maxProperties or maxLength on what it reads and on the lists and maps around it, or simplify it.';
  return [...bounds, ...(hasUnboundedValue ? [computed] : [])].join(' ') || lower;
}

function excess(cost: number, limit: number): string {
  const factor = Math.ceil((cost / limit) * 10) / 10;
  return `${factor > 100 ? 'more than 100' : factor} times the server's limit`;
}
