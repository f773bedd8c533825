import { hasChanges } from '../model/diff.ts';
import type { Severity } from '../model/finding.ts';
import type { ChangedTarget, Comparison, Diagnostic, ExcerptLine, Location, Outcome } from '../model/outcome.ts';
import type { Unchecked } from '../model/project.ts';
import { count, listOf, someOf } from '../model/wording.ts';
import { describeDiffTotals, describeEffects } from './diff.ts';
import { digestOfFindings, digestOfUnchecked } from './digest.ts';
import { harmless } from './escape.ts';
import { countBySeverity, describeSharing, formatLocation, targetsWithOlderErrors, worstFirst } from './findings.ts';
import { describeNoChange, describeUnchecked, describeWeakening, shortCommit, verdictLine } from './outcome.ts';
import { joinParagraphs, type Paint, painter, type Style, widthOf } from './terminal.ts';

export interface TextOptions {
  readonly colour: boolean;
  /** Nothing is summed up. */
  readonly verbose?: boolean;
  /** What the reader does to get the verbose report, where that is not a flag. */
  readonly verboseSwitch?: string;
}

/** The most lines that each list takes unless the report is verbose. They bound what is not an error or a warning. */
const MOST_LINES = { notices: 4, unchecked: 5, older: 1, effects: 6 };
const MOST_NAMES = 3;
const OBJECTS_NAMED = 20;
const VERBS = ['added', 'changed', 'removed'] as const;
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
  const hasMore = notices.length > 0 || !unchecked.isWhole || (!verbose && older.length > MOST_LINES.older);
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
  const weakenings = change.weakenings.map((one) => `${formatLocation(one.location)}: ${describeWeakening(one)}`);
  const heading = hasChanges(change.diff) ? describeDiffTotals(change.diff) : 'Changes';
  return [
    change.targets.length > 0 || hasChanges(change.diff)
      ? [
          paint('strong', `${heading} ${since}:`),
          ...describeChanges(change, verbose).map((line) => paint('plain', `  ${line}`)),
        ]
      : [paint('strong', `${describeNoChange(change, outcome)} ${since}.`)],
    formatList('This change may weaken the gate:', weakenings, paint, 'warning'),
  ];
}

/** What the change means, and then its objects. */
function describeChanges({ diff, targets }: Comparison, verbose: boolean): string[] {
  const notCompared = diff.notCompared.map(({ subject }) => subject);
  const caveat =
    notCompared.length > 0 ? [`not compared: ${someOf(notCompared, verbose ? Infinity : MOST_NAMES)}`] : [];
  if (verbose) return [...describeEffects(diff, Infinity), ...targets.flatMap(describeChangedTarget), ...caveat];
  const objects = VERBS.flatMap((verb) => {
    const named = new Set(targets.flatMap((target) => target[verb]));
    const where = targets.flatMap((target) => (target[verb].length > 0 ? target.name : []));
    const place = where.length > 1 ? count(where.length, 'target') : where[0];
    return named.size > 0 ? `${verb} ${someOf([...named], MOST_NAMES)} (${place})` : [];
  });
  // A target can be renamed, split or merged with no object altered.
  const regrouped = someOf(
    targets.map(({ name }) => name),
    MOST_NAMES,
  );
  const altered = objects.length > 0 || targets.length === 0 ? objects : [`the same objects, now in ${regrouped}`];
  return [...describeEffects(diff, MOST_LINES.effects), ...altered, ...caveat];
}

function formatOlder(outcome: Outcome, paint: Paint, verbose: boolean): string[] {
  const { older = [] } = outcome;
  const { lines } = digestOfFindings(
    verbose ? older : worstFirst(older),
    verbose ? Infinity : MOST_LINES.older,
    (one) => describeInOneLine(one, 'older '),
  );
  const withheld = someOf([...targetsWithOlderErrors(outcome)], verbose ? Infinity : MOST_NAMES);
  return formatList(
    `Older findings, which do not block this change (${countBySeverity(older)}):`,
    [...lines, ...(withheld ? [`A target with older errors still gets no bundle: ${withheld}`] : [])],
    paint,
  );
}

function describeChangedTarget(target: ChangedTarget): string[] {
  const { name, status, formerly } = target;
  const origin = formerly.length > 0 ? ` (with objects from ${listOf(formerly, 'and')})` : '';
  const objects = VERBS.flatMap((verb) => {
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
