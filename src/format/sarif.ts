import { byteLength } from '../kube/text.ts';
import type { Outcome } from '../model/outcome.ts';
import type { RuleInfo } from '../model/rule.ts';
import { compareText, count } from '../model/wording.ts';
import type { RepositoryPath } from './annotation.ts';
import { caveatsOf } from './caveats.ts';
import { printJson } from './json.ts';
import { standaloneDetails } from './rule-details.ts';
import { fingerprintsOf } from './sarif-fingerprints.ts';
import { LEVELS, sarifLocation, sarifMessage, sarifResult } from './sarif-results.ts';
import { verdictLine } from './verdict.ts';
import { worstFirst } from './worst-first.ts';

export interface SarifSettings {
  readonly version: string;
  readonly repositoryPath: RepositoryPath;
  ruleInfo(id: string): RuleInfo;
  sha256(text: string): string;
}

// GitHub refuses a run with more results, a file over 10 MB once gzipped, and a longer description.
const MOST_RESULTS = 25_000;
const MOST_RESULT_BYTES = 20_000_000;
const LONGEST_DESCRIPTION = 1024;
const MOST_CAVEATS = 200;

/** SARIF 2.1.0. It holds older findings too, since code scanning closes the alert of any that an upload lacks. */
export function formatSarif(outcome: Outcome, settings: SarifSettings): string {
  const { diagnostics, older = [], change } = outcome;
  const all = [...worstFirst(diagnostics), ...worstFirst(older)];
  const ids = [...new Set(all.map(({ rule }) => rule))].sort(compareText);
  const fingerprints = fingerprintsOf(all, settings.repositoryPath, settings.sha256);
  const tellsAge = change?.commit !== undefined && change.scope === 'changed';
  const results: object[] = [];
  let free = MOST_RESULT_BYTES;
  for (const [place, diagnostic] of all.slice(0, MOST_RESULTS).entries()) {
    const result = {
      ...sarifResult(diagnostic, settings.repositoryPath),
      ruleIndex: ids.indexOf(diagnostic.rule),
      // The upload step computes primaryLocationLineHash itself, and warns of each result that has another value there.
      partialFingerprints: { 'manifestGate/v1': fingerprints.get(diagnostic) },
      ...(tellsAge && { baselineState: place < diagnostics.length ? 'new' : 'unchanged' }),
    };
    free -= byteLength(JSON.stringify(result));
    if (free < 0) break;
    results.push(result);
  }
  const driver = {
    name: 'Manifest Gate',
    semanticVersion: settings.version,
    rules: ids.map((id) => describeRule(settings.ruleInfo(id))),
  };
  const toolExecutionNotifications = notifications(outcome, all.length - results.length, settings.repositoryPath);
  const run = {
    tool: { driver },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    columnKind: 'utf16CodeUnits',
    results,
    properties: { passed: outcome.passed, verdict: verdictLine(outcome) },
  };
  return printJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

function describeRule(rule: RuleInfo): object {
  const { id, severity, summary } = rule;
  const details = standaloneDetails(rule);
  const help = `${summary}\n\n${details}\n\nFor examples, run \`manifest-gate explain ${id}\`.`;
  const [opening = ''] = details.split('\n\n', 1);
  const full = `${summary} ${opening.replaceAll('\n', ' ')}`;
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: full.length > LONGEST_DESCRIPTION ? summary : full },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: ['kubernetes', ...id.split('/', 1)] },
  };
}

function notifications(outcome: Outcome, omitted: number, repositoryPath: RepositoryPath): object[] {
  const caveats = caveatsOf(outcome);
  const listed = caveats.slice(0, MOST_CAVEATS).map(({ kind, title, message, location }) => ({
    descriptor: { id: kind },
    level: 'warning',
    message: sarifMessage(`${title}: ${message}`),
    locations: location && [sarifLocation(location, repositoryPath)],
  }));
  const cuts = Object.entries({ finding: omitted, notification: caveats.length - listed.length })
    .filter(([, amount]) => amount > 0)
    .map(([noun, amount]) => ({
      descriptor: { id: 'truncated' },
      level: 'warning',
      message: { text: `This report leaves out ${count(amount, noun)}, to stay within GitHub's limits.` },
    }));
  return [...cuts, ...listed];
}
