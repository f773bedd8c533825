import type { Diagnostic, Outcome } from '../model/outcome.ts';
import type { Unchecked } from '../model/project.ts';
import { listOf } from '../model/wording.ts';
import { describeUnchecked } from './caveats.ts';
import { joinParagraphs } from './layout.ts';
import { formatLocation } from './location.ts';
import { type Paint, painter } from './paint.ts';
import { formatChange } from './text-change.ts';
import { formatFixes } from './text-fixes.ts';
import { formatFrame } from './text-frame.ts';
import { verdictLine } from './verdict.ts';

/** The report that people read: each finding, what was not checked, and the verdict. Ends with a line break. */
export function formatText(outcome: Outcome, { colour }: { colour: boolean }): string {
  const paint = painter(colour);
  return joinParagraphs([
    ...outcome.diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, paint)),
    formatUnchecked(outcome.unchecked, paint),
    ...formatChange(outcome, paint),
    ...formatFixes(outcome, paint),
    [paint(outcome.passed ? 'success' : 'error', verdictLine(outcome))],
  ]);
}

function formatDiagnostic(diagnostic: Diagnostic, paint: Paint): string[] {
  const { location, severity, rule, message, excerpt, related, rendered, help } = diagnostic;
  const labelled = (label: string, text: string): string => `  ${paint('label', `${label}:`)} ${paint('plain', text)}`;
  const subject = describeSubject(diagnostic);
  return [
    `${paint('strong', `${formatLocation(location)}:`)} ${paint(severity, `${severity}[${rule}]:`)} ${paint('strong', message)}`,
    ...(subject ? [`  ${paint('faint', subject)}`] : []),
    ...(location.precision === 'file' ? [] : formatFrame(excerpt, location, severity, paint)),
    ...(rendered
      ? [`  ${paint('label', 'rendered as:')}`, ...formatFrame(rendered.excerpt, rendered.location, severity, paint)]
      : []),
    ...related.map((other) => labelled('note', `${formatLocation(other.location)}: ${other.message}`)),
    ...(help ? [labelled('help', help)] : []),
  ];
}

function describeSubject({ object, path, targets }: Diagnostic): string {
  return [
    object ? `in ${object}` : [],
    path ? `at ${path}` : [],
    targets.length > 1 ? `for the targets ${listOf(targets, 'and')}` : [],
  ]
    .flat()
    .join(', ');
}

export function formatUnchecked(unchecked: readonly Unchecked[], paint: Paint): string[] {
  if (unchecked.length === 0) return [];
  const entries = unchecked.map((gap) => paint('plain', `  ${describeUnchecked(gap)}`));
  return [paint('strong', 'Not checked:'), ...entries];
}
