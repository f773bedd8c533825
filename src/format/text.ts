import type { Severity } from '../model/finding.ts';
import type { ChangedTarget, Comparison, Diagnostic, ExcerptLine, Location, Outcome } from '../model/outcome.ts';
import type { Unchecked } from '../model/project.ts';
import { count, listOf, someOf } from '../model/wording.ts';
import { describeEffects } from './diff.ts';
import { digestOfChanges, digestOfFindings, digestOfUnchecked } from './digest.ts';
import { harmless } from './escape.ts';
import { countBySeverity, describeSharing, formatLocation, targetsWithOlderErrors } from './findings.ts';
import { describeTotals, describeUnchecked, describeWeakening, shortCommit, verdictLine } from './outcome.ts';
import { joinParagraphs, type Paint, painter, type Style, widthOf } from './terminal.ts';

export interface TextOptions {
  readonly colour: boolean;
  /** Nothing is summed up. */
  readonly verbose?: boolean;
  /** What the reader does to get the verbose report, where that is not a flag. */
  readonly verboseSwitch?: string;
}

/** The most lines that each list takes unless the report is verbose. They bound what is not an error or a warning. */
const MOST_LINES = { notices: 4, unchecked: 5, older: 2, effects: 6 };
const MOST_NAMES = 3;
const OBJECTS_NAMED = 20;
const LONGEST_LINE = 110;
const KEPT_BEFORE_MARK = 40;
const TAB = '    ';

/** The report that people read, from the mildest to the errors and the verdict. Ends with a line break. */
export function formatText(outcome: Outcome, options: TextOptions): string {
  const { colour, verbose = false, verboseSwitch = '--verbose' } = options;
  const { diagnostics, older = [] } = outcome;
  const paint = painter(colour);
  const having = (severity: Severity): Diagnostic[] => diagnostics.filter((one) => one.severity === severity);
  const inFull = (severity: Severity): string[][] =>
    having(severity).map((one) => formatDiagnostic(one, paint, verbose));
  const notices = verbose ? [] : having('notice');
  const noticeLines = digestOfFindings(notices, MOST_LINES.notices, (one) => describeInOneLine(one)).lines;
  const unchecked = digestOfUnchecked(outcome, verbose ? Infinity : MOST_LINES.unchecked);
  const hasMore = notices.length > 0 || !unchecked.isWhole || (!verbose && older.length > 0);
  return joinParagraphs([
    ...(verbose ? inFull('notice') : [formatList(`${count(notices.length, 'notice')}:`, noticeLines, paint)]),
    formatList('Not checked:', unchecked.lines, paint),
    formatOlder(outcome, paint, verbose),
    ...formatFixed(outcome, paint),
    ...inFull('warning'),
    ...formatChange(outcome, paint, verbose),
    ...inFull('error'),
    [
      ...describeFixable(outcome),
      ...(hasMore ? [paint('faint', `\`${verboseSwitch}\` shows all that is summed up.`)] : []),
    ],
    [paint(outcome.passed ? 'success' : 'error', verdictLine(outcome))],
  ]);
}

function describeInOneLine({ location, severity, rule, message }: Diagnostic, age: string = ''): string {
  return `${formatLocation(location)}: ${age}${severity}[${rule}]: ${message}`;
}

function formatDiagnostic(diagnostic: Diagnostic, paint: Paint, verbose: boolean): string[] {
  const { location, severity, rule, message, excerpt, related, rendered, help } = diagnostic;
  const labelled = (label: string, text: string): string => `  ${paint('label', `${label}:`)} ${paint('plain', text)}`;
  const subject = describeSubject(diagnostic, verbose);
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

function describeSubject({ object, path, targets }: Diagnostic, verbose: boolean): string {
  const shared = describeSharing(targets, verbose);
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

/** The paragraphs on what the change does, and on how far its verdict can be trusted. */
function formatChange(outcome: Outcome, paint: Paint, verbose: boolean): string[][] {
  const { change } = outcome;
  if (!change) return [];
  if (change.commit === undefined) {
    const warning = `the base could not be had, so every finding counts and no update was judged: ${change.reason}`;
    return [[`${paint('warning', 'warning:')} ${paint('strong', warning)}`]];
  }
  const since = `since ${shortCommit(change)}`;
  const details = describeChanges(change, verbose);
  const weakenings = change.weakenings.map((one) => `${formatLocation(one.location)}: ${describeWeakening(one)}`);
  return [
    [
      paint('strong', `${describeTotals(change, outcome)} ${since}${details.length > 0 ? ':' : '.'}`),
      ...details.map((line) => paint('plain', `  ${line}`)),
    ],
    formatList('This change may weaken the gate:', weakenings, paint, 'warning'),
  ];
}

/** What the change means, and then its objects. */
function describeChanges(change: Comparison, verbose: boolean): string[] {
  const { diff, targets } = change;
  if (!verbose) return [...describeEffects(diff, MOST_LINES.effects), ...digestOfChanges(change)];
  const notCompared = diff.notCompared.map(({ subject, reason }) => `Not compared: ${subject}: ${reason}`);
  return [...describeEffects(diff, Infinity), ...targets.flatMap(describeChangedTarget), ...notCompared];
}

/** Older notices are only counted, unless the report is verbose. */
function formatOlder(outcome: Outcome, paint: Paint, verbose: boolean): string[] {
  const { older = [] } = outcome;
  if (older.length === 0) return [];
  const told = verbose ? older : older.filter(({ severity }) => severity !== 'notice');
  const { lines } = digestOfFindings(told, verbose ? Infinity : MOST_LINES.older, (one) =>
    describeInOneLine(one, 'older '),
  );
  const withheld = someOf([...targetsWithOlderErrors(outcome)], verbose ? Infinity : MOST_NAMES);
  const entries = withheld ? [...lines, `A target with older errors still gets no bundle: ${withheld}`] : lines;
  return [
    paint('strong', `Older findings, which do not block this change: ${countBySeverity(older)}`),
    ...entries.map((entry) => paint('plain', `  ${entry}`)),
  ];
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

/** Paragraphs on what `--fix` did. */
function formatFixed({ fixed = [], unwritten = [] }: Outcome, paint: Paint): string[][] {
  const edits = fixed.map(({ file, line, title }) => `${file}:${line}: ${title}`);
  const failures = unwritten.map(({ file, reason }) => `${file}: ${reason}`);
  return [
    formatList(`Fixed ${count(fixed.length, 'finding')}:`, edits, paint),
    formatList('Could not be written:', failures, paint),
  ];
}

function describeFixable({ diagnostics, unwritten = [] }: Outcome): string[] {
  const refused = new Set(unwritten.map(({ file }) => file));
  const fixable = diagnostics.filter(({ fix }) => fix && !refused.has(fix.file)).length;
  return fixable > 0 ? [`\`manifest-gate check --fix\` can mend ${count(fixable, 'finding')}.`] : [];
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
