import { byteLength } from '../kube/text.ts';
import type { ApplyPlan } from '../model/apply-plan.ts';
import { type BundleIndex, isBundled } from '../model/bundle.ts';
import { append } from '../model/collections.ts';
import type { Severity } from '../model/finding.ts';
import type { Comparison, Diagnostic, Location, Outcome, Trust } from '../model/outcome.ts';
import { count } from '../model/wording.ts';
import { describeEffects, formatDiffMarkdown } from './diff.ts';
import { digestOfChanges, digestOfUnchecked } from './digest.ts';
import { countBySeverity, describeSharing, renderedLine, worstFirst } from './findings.ts';
import { plansSection } from './markdown-plans.ts';
import {
  bulletsWithin,
  folded,
  markdownCode,
  markdownLink,
  markdownText,
  tableHead,
  tableRow,
  tableWithin,
} from './markdown-text.ts';
import { countUnchecked, describeTotals, describeWeakening, shortCommit, verdictInTwo } from './outcome.ts';

/** The address at which a line can be read, if there is one. */
type LinkTo = (location: Location) => string | undefined;

export interface MarkdownOptions {
  /** The most that the text may take as UTF-8. Lists are cut to fit, and say so. */
  readonly maxBytes: number;
  readonly linkTo?: LinkTo;
  readonly bundle?: BundleIndex;
  /** The apply order of each bundled target, by its name. */
  readonly plans?: ReadonlyMap<string, ApplyPlan>;
  /** Plain sentences to show at the end. */
  readonly notes?: readonly string[];
  /** The report of a change also lists all that the change leaves alone. */
  readonly verbose?: boolean;
  /** A plain sentence that says where the whole diff is. It follows a diff that was cut. */
  readonly wholeDiffNote?: string;
}

/** Each table but the findings may take this much of the whole, so that no list can push out another. */
const TABLE_SHARE = 0.1;
const FAILURE_LINES = 30;

/** GitHub drops the whole of a job summary over 1 MiB. The rest is room for notes that are added later. */
export const MOST_SUMMARY_BYTES = 1_000_000;
/** The bytes of each table on what a change leaves alone, so that a small change has a small report. */
const BACKGROUND_ROOM = { older: 1000, skipped: 300, bundles: 700 };
const MOST_UNCHECKED_LINES = 5;
const MOST_EFFECTS = 10;
/** The diff keeps this much of the room however many findings there are. */
const DIFF_SHARE = 0.25;
/** A longer diff is folded. */
const MOST_OPEN_DIFF_LINES = 30;
const ROOM_AROUND_DIFF = 300;

const TRUST_EFFECTS: Readonly<Record<Trust, string>> = {
  head: 'It was judged by its own config and ignore comments.',
  facts: "The base's standards hold until it is merged.",
  base: "The base's config and ignore comments count until it is merged.",
};

const ROOM_FOR_TRUNCATION_NOTE = 200;
const LABELS: Readonly<Record<Severity, string>> = {
  error: '❌&nbsp;error',
  warning: '⚠️&nbsp;warning',
  notice: 'ℹ️&nbsp;notice',
};

/** The verdict, the errors and warnings by file, and what the change does. All else is folded below them. */
export function formatMarkdown(outcome: Outcome, options: MarkdownOptions): string {
  const { maxBytes, linkTo = () => undefined, notes = [] } = options;
  const room = maxBytes * TABLE_SHARE;
  const verdict = verdictInTwo(outcome);
  const comparison = outcome.change?.commit === undefined ? undefined : outcome.change;
  const opening = [
    heading(outcome.passed, verdict.heading),
    `${markdownText(verdict.scope)}\n`,
    changeAlert(outcome, room, linkTo),
  ];
  const wholeDiff = comparison ? formatDiffMarkdown(comparison.diff, Infinity) : '';
  const meaning = comparison ? meaningSection(comparison, outcome, room, wholeDiff) : '';
  const closing = [...foldedSections(outcome, comparison, { ...options, linkTo }), ...notes.map(markdownNote)];
  const free = maxBytes - byteLength(joinBlocks([...opening, meaning, ...closing]));

  const diffWithin = (bytes: number): string =>
    comparison ? diffSection(comparison, bytes, wholeDiff, options.wholeDiffNote) : '';
  const serious = outcome.diagnostics.filter(({ severity }) => severity !== 'notice');
  const kept = serious.length > 0 ? byteLength(diffWithin(free * DIFF_SHARE)) : 0;
  const findings = findingsSection(serious, free - kept - ROOM_AROUND_DIFF, linkTo);
  return joinBlocks([...opening, findings, meaning, diffWithin(free - byteLength(findings)), ...closing]);
}

/** What few readers need. For a change it is brief, since most of it is about what the change leaves alone. */
function foldedSections(
  outcome: Outcome,
  comparison: Comparison | undefined,
  { maxBytes, linkTo, bundle, plans = new Map(), verbose }: MarkdownOptions & { readonly linkTo: LinkTo },
): string[] {
  const room = maxBytes * TABLE_SHARE;
  const briefOn = verbose ? undefined : comparison;
  const roomFor = (table: keyof typeof BACKGROUND_ROOM): number =>
    briefOn ? Math.min(room, BACKGROUND_ROOM[table]) : room;
  const changed = briefOn && new Set(briefOn.targets.map(({ name }) => name));
  // An edit in place seldom alters the order.
  const grown = new Set(briefOn?.targets.flatMap(({ name, added }) => (added.length > 0 ? name : [])));
  const notices = outcome.diagnostics.filter(({ severity }) => severity === 'notice');
  return [
    noticesSection(notices, room, linkTo),
    uncheckedSection(outcome, room, briefOn !== undefined),
    olderSection(outcome, roomFor('older'), linkTo),
    skippedSection(outcome, roomFor('skipped')),
    bundleSection(bundle, roomFor('bundles'), changed),
    plansSection(briefOn ? new Map([...plans].filter(([name]) => grown.has(name))) : plans, room),
  ];
}

/** What stands in place of the report when the gate could not run. */
export function formatMarkdownFailure(title: string, message: string): string {
  const lines = message.split('\n', FAILURE_LINES).map(markdownText);
  return joinBlocks([heading(false, title), `**Cause:** ${lines.join('<br>')}\n`]);
}

export function markdownNote(sentence: string): string {
  return `> **Note:** ${markdownText(sentence)}\n`;
}

function heading(passed: boolean, text: string): string {
  return `## ${passed ? '✅' : '❌'} ${markdownText(text)}\n`;
}

function joinBlocks(blocks: readonly string[]): string {
  return blocks.filter(Boolean).join('\n');
}

/** What a reviewer must see even when the gate passes: a missing base, or each weakening of the gate. */
function changeAlert({ change }: Outcome, room: number, linkTo: LinkTo): string {
  if (!change) return '';
  if (change.commit === undefined) {
    const lead = '**The base could not be had,** so every finding counts and no update was judged.';
    return `> [!WARNING]\n> ${lead}\n> Cause: ${markdownText(change.reason)}\n`;
  }
  if (change.weakenings.length === 0) return '';
  const effect = TRUST_EFFECTS[change.trust];
  const rows = change.weakenings.map((one) => [placeLink(one.location, linkTo), markdownText(describeWeakening(one))]);
  return `> [!WARNING]\n> **This change may weaken the gate.** ${effect}\n\n${tableWithin(room, ['Where', 'What'], rows)}`;
}

/** How many objects the change alters after rendering, and what that means. It names objects where a fold hides them. */
function meaningSection(change: Comparison, outcome: Outcome, room: number, wholeDiff: string): string {
  const { diff } = change;
  const all = describeEffects(diff, Infinity);
  const lines = [...describeEffects(diff, MOST_EFFECTS), ...(isLong(wholeDiff) ? digestOfChanges(change) : [])];
  return joinBlocks([
    `### ${describeTotals(change, outcome)} since ${markdownCode(shortCommit(change))}\n`,
    bulletsWithin(room / 2, lines),
    all.length > MOST_EFFECTS ? folded(`All ${all.length} effects`, bulletsWithin(room / 2, all)) : '',
  ]);
}

function diffSection({ diff }: Comparison, room: number, wholeDiff: string, whereIsWhole?: string): string {
  const body = formatDiffMarkdown(diff, room - ROOM_AROUND_DIFF);
  const text = joinBlocks([body, body !== wholeDiff && whereIsWhole ? markdownNote(whereIsWhole) : '']);
  return text && isLong(wholeDiff) ? folded('The diff, field by field', text) : text;
}

function isLong(diff: string): boolean {
  return diff.split('\n', MOST_OPEN_DIFF_LINES + 1).length > MOST_OPEN_DIFF_LINES;
}

function noticesSection(notices: readonly Diagnostic[], room: number, linkTo: LinkTo): string {
  if (notices.length === 0) return '';
  const rows = notices.map((one) => [
    placeLink(one.location, linkTo),
    explanationOf(one, linkTo),
    markdownCode(one.rule),
  ]);
  return folded(count(notices.length, 'notice'), tableWithin(room, ['Where', 'Notice', 'Rule'], rows));
}

function olderSection({ older = [] }: Outcome, room: number, linkTo: LinkTo): string {
  if (older.length === 0) return '';
  const rows = worstFirst(older).map(({ location, severity, message, rule }) => [
    placeLink(location, linkTo),
    LABELS[severity],
    markdownText(message),
    markdownCode(rule),
  ]);
  const title = `Older findings, not blocking this change: ${countBySeverity(older)}`;
  return folded(title, tableWithin(room, ['Where', 'Severity', 'Finding', 'Rule'], rows));
}

function uncheckedSection(outcome: Outcome, room: number, isBrief: boolean): string {
  if (outcome.unchecked.length === 0) return '';
  const title = `Not checked: ${countUnchecked(outcome)}`;
  if (isBrief) return folded(title, bulletsWithin(room, digestOfUnchecked(outcome, MOST_UNCHECKED_LINES).lines));
  const rows = outcome.unchecked.map(({ subject, objects, reason }) => [
    markdownCode(subject),
    objects > 0 ? String(objects) : 'unknown',
    markdownText(reason),
  ]);
  return folded(title, tableWithin(room, ['What', 'Objects', 'Why'], rows));
}

function skippedSection({ skipped }: Outcome, room: number): string {
  if (skipped.length === 0) return '';
  const rows = skipped.map(({ file, reason }) => [markdownCode(file), markdownText(reason)]);
  return folded(`${count(skipped.length, 'file')} skipped`, tableWithin(room, ['File', 'Why'], rows));
}

/** With `changed`, it lists only those targets and the ones that have no bundle. */
function bundleSection(index: BundleIndex | undefined, room: number, changed?: ReadonlySet<string>): string {
  if (!index || index.targets.length === 0) return '';
  const withheld = index.targets.filter((target) => !isBundled(target));
  const listed = changed
    ? [...new Set([...index.targets.filter(({ name }) => changed.has(name)), ...withheld])]
    : index.targets;
  const rows = listed.map((target) => [
    markdownCode(target.name),
    markdownText(target.type),
    ...(isBundled(target)
      ? [markdownCode(target.bundle), String(target.objects.length), markdownCode(target.sha256)]
      : [`No bundle: ${markdownText(target.withheld)}`, '', '']),
  ]);
  const bundles = count(index.targets.length - withheld.length, 'bundle');
  return folded(
    withheld.length > 0 ? `${bundles}, and ${count(withheld.length, 'target')} with none` : bundles,
    joinBlocks([
      `In \`${index.order}\` order. \`index.json\` lists every target.\n`,
      rows.length > 0 ? tableWithin(room, ['Target', 'Type', 'Bundle', 'Objects', 'SHA-256'], rows) : '',
    ]),
  );
}

function placeLink(location: Location, linkTo: LinkTo): string {
  const { file, line, precision } = location;
  return markdownLink(markdownCode(precision === 'file' ? file : `${file}:${line}`), linkTo(location));
}

/** A table for each file, the files with errors first. Where `room` bytes do not hold all, the mildest are left out. */
export function findingsSection(diagnostics: readonly Diagnostic[], room: number, linkTo: LinkTo): string {
  if (diagnostics.length === 0) return '';
  const title = '### Findings\n';
  const rowsByFile = new Map<string, (Location & { readonly text: string })[]>();
  let free = room - title.length - ROOM_FOR_TRUNCATION_NOTE;
  let omitted = diagnostics.length;
  for (const diagnostic of worstFirst(diagnostics)) {
    const { location } = diagnostic;
    const text = findingRow(diagnostic, linkTo);
    free -= byteLength(rowsByFile.has(location.file) ? text : fileHead(location.file) + text);
    if (free < 0) break;
    append(rowsByFile, location.file, { ...location, text });
    omitted--;
  }
  const note = `\n**This summary is truncated:** it leaves out ${count(omitted, 'finding')}. The log lists every one.\n`;
  const tables = [...rowsByFile].flatMap(([file, rows]) => [
    fileHead(file),
    ...rows.sort((left, right) => left.line - right.line || left.column - right.column).map(({ text }) => text),
  ]);
  return title + (omitted > 0 ? note : '') + tables.join('');
}

function fileHead(file: string): string {
  return `\n#### ${markdownCode(file)}\n\n${tableHead(['Line', 'Severity', 'Finding', 'Rule'])}`;
}

function findingRow(diagnostic: Diagnostic, linkTo: LinkTo): string {
  const { location, severity, rule } = diagnostic;
  const line = markdownLink(location.precision === 'file' ? 'file' : String(location.line), linkTo(location));
  return tableRow([line, LABELS[severity], explanationOf(diagnostic, linkTo), markdownCode(rule)]);
}

function explanationOf(diagnostic: Diagnostic, linkTo: LinkTo): string {
  const { object, path, message, help, related, targets } = diagnostic;
  const source = renderedLine(diagnostic);
  const rendered = source && `Rendered as ${markdownCode(source)}`;
  const subject = [object, path].flatMap((part) => (part ? [markdownCode(part)] : [])).join(' ');
  const shared = describeSharing(targets);
  const others = related.map((other) => {
    const place = markdownCode(`${other.location.file}:${other.location.line}`);
    return `${markdownLink(place, linkTo(other.location))}: ${markdownText(other.message)}`;
  });
  return [
    subject,
    `<b>${markdownText(message)}</b>`,
    markdownText(help),
    rendered,
    ...others,
    shared && markdownText(`Found ${shared}.`),
  ]
    .filter(Boolean)
    .join('<br>');
}
