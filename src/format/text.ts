import type { ChangedTarget, Diagnostic, ExcerptLine, Location, Outcome } from '../model/outcome.ts';
import type { Unchecked } from '../model/project.ts';
import { count, listOf } from '../model/wording.ts';
import { harmless } from './escape.ts';
import { formatLocation, targetsWithOlderErrors } from './findings.ts';
import { describeNoChange, describeUnchecked, describeWeakening, verdictLine } from './outcome.ts';
import { joinParagraphs, type Paint, painter, type Style, widthOf } from './terminal.ts';

const OBJECTS_NAMED = 20;
const LONGEST_LINE = 110;
const KEPT_BEFORE_MARK = 40;
const TAB = '    ';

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
  const shared = targets.length > 1 && `for the targets ${listOf(targets, 'and')}`;
  return [object && `in ${object}`, path && `at ${path}`, shared].filter(Boolean).join(', ');
}

export function formatUnchecked(unchecked: readonly Unchecked[], paint: Paint): string[] {
  return formatList('Not checked:', unchecked.map(describeUnchecked), paint);
}

/** A heading above its indented entries. Without entries there is no heading either. */
export function formatList(
  heading: string,
  entries: readonly string[],
  paint: Paint,
  style: Style = 'strong',
): string[] {
  return entries.length > 0 ? [paint(style, heading), ...entries.map((entry) => paint('plain', `  ${entry}`))] : [];
}

/** The paragraphs of the text report that only a base gives. */
function formatChange(outcome: Outcome, paint: Paint): string[][] {
  const { change } = outcome;
  if (!change) return [];
  if (change.commit === undefined) {
    const warning = `the base could not be had, so every finding counts and no update was judged: ${change.reason}`;
    return [[`${paint('warning', 'warning:')} ${paint('strong', warning)}`]];
  }
  const since = `since ${change.commit.slice(0, 7)}`;
  const weakenings = change.weakenings.map((one) => `${formatLocation(one.location)}: ${describeWeakening(one)}`);
  return [
    formatList('Older findings, which do not block this change:', describeOlder(outcome), paint),
    change.targets.length > 0
      ? formatList(`Changes ${since}:`, change.targets.flatMap(describeChangedTarget), paint)
      : [paint('strong', `${describeNoChange(change, outcome)} ${since}.`)],
    formatList('This change may weaken the gate:', weakenings, paint, 'warning'),
  ];
}

function describeOlder(outcome: Outcome): string[] {
  const findings = (outcome.older ?? []).map(
    ({ location, severity, rule, message }) => `${formatLocation(location)}: older ${severity}[${rule}]: ${message}`,
  );
  const withheld = [...targetsWithOlderErrors(outcome)];
  if (withheld.length === 0) return findings;
  return [...findings, `A target with older errors still gets no bundle: ${listOf(withheld, 'and')}`];
}

function describeChangedTarget(target: ChangedTarget): string[] {
  const { name, status, formerly } = target;
  const origin = formerly.length > 0 ? ` (with objects from ${listOf(formerly, 'and')})` : '';
  const objects = (['added', 'changed', 'removed'] as const).flatMap((verb) => {
    const more = target[verb].length - OBJECTS_NAMED;
    const named = [...target[verb].slice(0, OBJECTS_NAMED), ...(more > 0 ? [count(more, 'more object')] : [])];
    return named.map((object) => `  ${verb} ${object}`);
  });
  return [`${name}${status === 'changed' ? origin : ` (target ${status})`}`, ...objects];
}

/** Paragraphs on what `--fix` did, and on what it could do. */
function formatFixes({ diagnostics, fixed = [], unwritten = [] }: Outcome, paint: Paint): string[][] {
  const edits = fixed.map(({ file, line, title }) => `${file}:${line}: ${title}`);
  const failures = unwritten.map(({ file, reason }) => `${file}: ${reason}`);
  const refused = new Set(unwritten.map(({ file }) => file));
  const fixable = diagnostics.filter(({ fix }) => fix && !refused.has(fix.file)).length;
  return [
    formatList(`Fixed ${count(fixed.length, 'finding')}:`, edits, paint),
    formatList('Could not be written:', failures, paint),
    fixable > 0 ? [`\`manifest-gate check --fix\` can mend ${count(fixable, 'finding')}.`] : [],
  ];
}

/** Numbered lines of source, with a marker under the location. */
function formatFrame(excerpt: readonly ExcerptLine[], location: Location, style: Style, paint: Paint): string[] {
  const digits = String(excerpt.at(-1)?.line).length;
  const row = (label: number | '', text: string): string =>
    `  ${paint('frame', `${String(label).padStart(digits)} |`)} ${text}`.trimEnd();

  return excerpt.flatMap(({ line, text }) => {
    if (line !== location.line) return [row(line, show(text, 0, LONGEST_LINE))];
    const { shown, indent, width } = focus(text, location);
    return [row(line, shown), row('', ' '.repeat(indent) + paint(style, '^'.repeat(width)))];
  });
}

/** The part of a line to show, and the cells of it that the location fills. */
function focus(text: string, { column, endColumn }: Location): { shown: string; indent: number; width: number } {
  const start = Math.min(column - 1, text.length);
  const fits = Math.min(endColumn - 1, start + KEPT_BEFORE_MARK) <= LONGEST_LINE;
  const from = fits ? 0 : start - KEPT_BEFORE_MARK;
  const to = from + LONGEST_LINE;
  return {
    shown: show(text, from, to),
    indent: widthOf(show(text.slice(0, start), from, start)),
    width: Math.max(1, widthOf(printable(text.slice(start, Math.min(endColumn - 1, to))))),
  };
}

function show(text: string, from: number, to: number): string {
  return printable(`${from > 0 ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`);
}

function printable(text: string): string {
  // A cut may have split a surrogate pair.
  return harmless(text.toWellFormed().replaceAll('\t', TAB));
}
