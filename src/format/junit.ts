import { append } from '../model/collections.ts';
import { type Diagnostic, type FailOn, failsCheck, type Outcome } from '../model/outcome.ts';
import { harmless } from './escape.ts';
import { formatLocation, renderedLine } from './findings.ts';
import { type Caveat, caveatsOf, verdictLine } from './outcome.ts';

interface Case {
  readonly name: string;
  readonly file?: string;
  readonly line?: number;
  readonly result?: 'failure' | 'skipped';
  readonly type?: string;
  readonly message?: string;
  readonly details?: readonly string[];
}

const NO_TARGET = '(no target)';
const CAVEATS = '(caveats)';

/** A suite for each target. Only a finding that fails the check is a failure, so the report and the exit code agree. */
export function formatJunit(outcome: Outcome, failOn: FailOn): string {
  const suites = new Map<string, Case[]>(outcome.targets.map(({ name }) => [name, []]));
  const add = ({ targets }: Diagnostic, one: Case): void => {
    const name = targets.find((target) => suites.has(target)) ?? NO_TARGET;
    append(suites, name, one);
  };
  const failing = new Set<string>();
  for (const diagnostic of outcome.diagnostics) {
    const blocks = failsCheck(diagnostic, failOn);
    if (blocks) for (const name of diagnostic.targets) failing.add(name);
    add(diagnostic, { ...findingCase(diagnostic), result: blocks ? 'failure' : undefined });
  }
  for (const older of outcome.older ?? []) {
    add(older, { ...findingCase(older), result: 'skipped', message: `older than this change: ${older.message}` });
  }
  for (const { name, resources } of outcome.targets) {
    if (!failing.has(name) && resources.length > 0) suites.get(name)?.unshift({ name });
  }
  suites.set(CAVEATS, [...(suites.get(CAVEATS) ?? []), ...caveatsOf(outcome).map(caveatCase)]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: `Manifest Gate: ${verdictLine(outcome)}`, ...totals([...suites.values()].flat()) })}>`,
    ...[...suites].flatMap(([name, cases]) => (cases.length > 0 ? suiteLines(name, cases) : [])),
    '</testsuites>\n',
  ].join('\n');
}

function findingCase(diagnostic: Diagnostic): Case {
  const { rule, severity, message, help, object, path, location, related, targets } = diagnostic;
  const rendered = renderedLine(diagnostic);
  return {
    name: [rule, object && `in ${object}`, `at ${path ?? formatLocation(location)}`].filter(Boolean).join(' '),
    file: location.file,
    line: location.precision === 'file' ? undefined : location.line,
    type: rule,
    message,
    details: [
      `${formatLocation(location)}: ${severity}[${rule}]: ${message}`,
      ...(targets.length > 1 ? [`targets: ${targets.join(', ')}`] : []),
      ...(rendered ? [`rendered as: ${rendered}`] : []),
      ...related.map((other) => `note: ${formatLocation(other.location)}: ${other.message}`),
      ...(help ? [`help: ${help}`] : []),
    ],
  };
}

function caveatCase({ title, message, location }: Caveat): Case {
  return { name: `${title}: ${message}`, file: location?.file, line: location?.line, result: 'skipped', message };
}

function totals(cases: readonly Case[]): Record<string, number> {
  const having = (wanted: Case['result']): number => cases.filter(({ result }) => result === wanted).length;
  return { tests: cases.length, failures: having('failure'), errors: 0, skipped: having('skipped') };
}

function suiteLines(suite: string, cases: readonly Case[]): string[] {
  // Some readers keep only one case of a name.
  const seen = new Map<string, number>();
  const lines = cases.flatMap((one) => {
    const occurrence = (seen.get(one.name) ?? 0) + 1;
    seen.set(one.name, occurrence);
    const name = occurrence > 1 ? `${one.name} (${occurrence})` : one.name;
    const tag = `    <testcase${attributes({ classname: suite, name, file: one.file, line: one.line })}`;
    const body = bodyOf(one);
    return body ? [`${tag}>`, `      ${body}`, '    </testcase>'] : `${tag}/>`;
  });
  return [`  <testsuite${attributes({ name: suite, ...totals(cases) })}>`, ...lines, '  </testsuite>'];
}

function bodyOf({ result, type, message, details = [] }: Case): string {
  const text = details.map(xmlText).join('\n');
  if (result === 'failure') return `<failure${attributes({ type, message })}>${text}</failure>`;
  return (result ? `<skipped${attributes({ message })}/>` : '') + (text && `<system-out>${text}</system-out>`);
}

function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${xmlText(String(value))}"`))
    .join('');
}

/** XML 1.0 has no way to write most control characters, half a surrogate pair, U+FFFE or U+FFFF. */
function xmlText(text: string): string {
  return harmless(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}
