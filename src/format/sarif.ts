import { version } from '../../package.json';
import { byteLength } from '../kube/text.ts';
import type { Severity } from '../model/finding.ts';
import type { Diagnostic, Fix, Location, Outcome } from '../model/outcome.ts';
import { compareText, count, cutShort } from '../model/wording.ts';
import { ruleInfo } from '../rules/index.ts';
import type { RepositoryPath } from './annotation.ts';
import { renderedLine, standaloneDetails, worstFirst } from './findings.ts';
import { printJson } from './json.ts';
import { caveatsOf, verdictLine } from './outcome.ts';

// GitHub refuses a run with more results, a file over 10 MB once gzipped, and a longer description.
const MOST_RESULTS = 25_000;
const MOST_RESULT_BYTES = 20_000_000;
const LONGEST_DESCRIPTION = 1024;
const MOST_CAVEATS = 200;
const LONGEST_MESSAGE = 4000;
const MOST_RELATED = 100;

const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', notice: 'note' };

/** The core has no hash function of its own. */
type Sha256 = (text: string) => string;

/** SARIF 2.1.0. It holds older findings too, since code scanning closes the alert of any that an upload lacks. */
export function formatSarif(outcome: Outcome, repositoryPath: RepositoryPath, sha256: Sha256): string {
  const { diagnostics, older = [], change } = outcome;
  const all = [...worstFirst(diagnostics), ...worstFirst(older)];
  const ids = [...new Set(all.map(({ rule }) => rule))].sort(compareText);
  const fingerprints = fingerprintsOf(all, repositoryPath, sha256);
  const tellsAge = change?.commit !== undefined && change.scope === 'changed';
  const results: object[] = [];
  let free = MOST_RESULT_BYTES;
  for (const [place, diagnostic] of all.slice(0, MOST_RESULTS).entries()) {
    const result = {
      ...sarifResult(diagnostic, repositoryPath),
      ruleIndex: ids.indexOf(diagnostic.rule),
      // The upload step computes primaryLocationLineHash itself, and warns of each result that has another value there.
      partialFingerprints: { 'manifestGate/v1': fingerprints.get(diagnostic) },
      ...(tellsAge && { baselineState: place < diagnostics.length ? 'new' : 'unchanged' }),
    };
    free -= byteLength(JSON.stringify(result));
    if (free < 0) break;
    results.push(result);
  }
  const driver = { name: 'Manifest Gate', semanticVersion: version, rules: ids.map(describeRule) };
  const toolExecutionNotifications = notifications(outcome, all.length - results.length, repositoryPath);
  const run = {
    tool: { driver },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    columnKind: 'utf16CodeUnits',
    results,
    properties: { passed: outcome.passed, verdict: verdictLine(outcome) },
  };
  return printJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

function describeRule(ruleId: string): object {
  const rule = ruleInfo(ruleId);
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

function sarifResult(diagnostic: Diagnostic, repositoryPath: RepositoryPath): object {
  const { rule, severity, message, help, object, path, targets, location, related, fix } = diagnostic;
  const rendered = renderedLine(diagnostic);
  const subject = [object && `in ${object}`, path && `at ${path}`].filter(Boolean).join(', ');
  const lines = [subject ? `${message} (${subject})` : message, help, rendered && `Rendered as: ${rendered}`];
  const others = related.slice(0, MOST_RELATED).map((other, index) => ({
    id: index + 1,
    ...sarifLocation(other.location, repositoryPath),
    message: sarifMessage(other.message),
  }));
  // GitHub shows a related location only where the message links to it.
  const links = others.map(({ id, message: { text } }) => `[${text.replace(/\\?([[\]])|\\/g, escapeInLink)}](${id})`);
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: [sarifMessage(lines.filter(Boolean).join('\n')).text, ...links].join('\n') },
    locations: [sarifLocation(location, repositoryPath)],
    relatedLocations: others.length > 0 ? others : undefined,
    fixes: fix && [sarifFix(fix, repositoryPath)],
    properties: { object, path, targets },
  };
}

function escapeInLink(match: string, bracket: string | undefined): string {
  return `\\${bracket ?? match}`;
}

/** In SARIF, braces stand for arguments and `[text](target)` is a link. */
function sarifMessage(text: string): { text: string } {
  const literal = cutShort(text, LONGEST_MESSAGE).toWellFormed().replace(/[{}]/g, '$&$&');
  return { text: literal.includes('](') ? literal.replace(/[\\[\]]/g, '\\$&') : literal };
}

function sarifLocation(location: Location, repositoryPath: RepositoryPath): object {
  return { physicalLocation: { artifactLocation: artifact(location.file, repositoryPath), region: region(location) } };
}

function sarifFix(fix: Fix, repositoryPath: RepositoryPath): object {
  const replacements = [{ deletedRegion: region(fix), insertedContent: { text: fix.replacement } }];
  return {
    description: sarifMessage(fix.title),
    artifactChanges: [{ artifactLocation: artifact(fix.file, repositoryPath), replacements }],
  };
}

function region({ line, column, endColumn }: Location | Fix): object {
  return { startLine: line, startColumn: column, endLine: line, endColumn };
}

function artifact(file: string, repositoryPath: RepositoryPath): object {
  const path = repositoryPath(file);
  const uri = (path ?? file).toWellFormed().split('/').map(encodeURIComponent).join('/');
  return { uri, uriBaseId: path === undefined ? undefined : '%SRCROOT%' };
}

/** A fingerprint rests on the rule, file, object and field, and never on the line. Findings that share all four are numbered from the top. */
function fingerprintsOf(
  diagnostics: readonly Diagnostic[],
  repositoryPath: RepositoryPath,
  sha256: Sha256,
): Map<Diagnostic, string> {
  const seen = new Map<string, number>();
  return new Map(
    diagnostics
      .toSorted(({ location: left }, { location: right }) => left.line - right.line || left.column - right.column)
      .map((diagnostic) => {
        const { rule, reason, location, object, path, excerpt } = diagnostic;
        // With no field, the line's text tells findings apart. A Secret's values are masked in it.
        const place = path ?? excerpt.find(({ line }) => line === location.line)?.text.trim();
        const identity = JSON.stringify([rule, reason, repositoryPath(location.file) ?? location.file, object, place]);
        const occurrence = (seen.get(identity) ?? 0) + 1;
        seen.set(identity, occurrence);
        return [diagnostic, `${sha256(identity).slice(0, 32)}:${occurrence}`];
      }),
  );
}
