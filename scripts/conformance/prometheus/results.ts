import { groupBy } from '../../../src/model/collections.ts';
import { stringifyJson } from '../../../src/model/json.ts';
import { failingExpression, removedFunction } from '../../../src/rules/prometheus/expressions.ts';
import { failingTemplate } from '../../../src/rules/prometheus/templates.ts';
import { writeYaml } from '../../../src/yaml/write.ts';
import { runCase } from '../../generate/run-case.ts';
import type { PrometheusRound, PrometheusTrial } from './round.ts';
import { objectOf } from './specimens.ts';

const LEAST_AGREEMENT = 0.99;

/** These do not say that Prometheus 2 would not load it. */
const LOADED_ANYWAY = new Set([failingExpression, failingTemplate, removedFunction].map(({ id }) => id));

interface Result extends PrometheusTrial {
  readonly findings: readonly string[];
}

/** Runs the whole gate once, on a file for each trial. */
export async function comparePrometheus(
  { seed, trials }: PrometheusRound,
  show: number,
): Promise<{ text: string; hasPassed: boolean }> {
  const files = trials.map(({ part }, index) => ({
    file: `${index}.yaml`,
    text: writeYaml(objectOf(part, `trial-${index}`)),
  }));
  const { diagnostics } = await runCase(files);
  const refusals = diagnostics.filter(
    ({ rule, severity }) => (severity === 'error' || rule.startsWith('prometheus/')) && !LOADED_ANYWAY.has(rule),
  );
  const byFile = groupBy(refusals, ({ location }) => location.file);
  const results = trials.map((trial, index): Result => {
    const findings = byFile.get(`${index}.yaml`)?.map(({ rule, message }) => `${rule}: ${message}`) ?? [];
    return { ...trial, findings };
  });
  const falselyFound = results.filter((result) => !agrees(result) && result.refusal === undefined);
  const missed = results.filter((result) => !agrees(result) && result.refusal !== undefined);
  const crashes = diagnostics.filter(({ rule }) => rule === 'gate/internal-error');
  const [found = [], edits = []] = [true, false].map((isAsFound) =>
    results.filter((result) => (result.edits.length === 0) === isAsFound),
  );
  const lines = [
    ...falselyFound.slice(0, show).map((result) => describe('Only the gate refuses', result)),
    ...missed.slice(0, show).map((result) => describe('Only Prometheus refuses', result)),
    ...crashes.slice(0, show).map(({ location, message }) => `${location.file}: ${message}`),
    `Seed ${seed}.`,
    tally('rules as found', found, 'group'),
    tally('endpoints as found', found, 'endpoint'),
    tally('edited rules', edits, 'group'),
    tally('edited endpoints', edits, 'endpoint'),
    `False findings: ${falselyFound.length}. Missed: ${missed.length}, which includes what a later Prometheus takes.`,
  ];
  const isCloseEnough = edits.filter(agrees).length >= edits.length * LEAST_AGREEMENT;
  const hasPassed = falselyFound.length + crashes.length === 0 && found.every(agrees) && isCloseEnough;
  return { text: lines.join('\n'), hasPassed };
}

function agrees({ findings, refusal }: Result): boolean {
  return findings.length > 0 === (refusal !== undefined);
}

function tally(noun: string, all: readonly Result[], type: Result['part']['type']): string {
  const results = all.filter(({ part }) => part.type === type);
  const refused = results.filter(({ refusal }) => refusal !== undefined).length;
  return `Of ${results.length} ${noun}, Prometheus refuses ${refused}. The gate agrees on ${results.filter(agrees).length}.`;
}

function describe(heading: string, { part, edits, refusal, findings }: Result): string {
  return `${heading}: ${edits.join('; ') || stringifyJson(part.value)}\n  ${refusal ?? findings.join('\n  ')}\n`;
}
