import { byteLength } from '../kube/text.ts';
import type { ApplyPlan } from '../model/apply-plan.ts';
import { type BundleIndex, isBundled } from '../model/bundle.ts';
import { append } from '../model/collections.ts';
import type { Severity } from '../model/finding.ts';
import type { ChangedTarget, Diagnostic, Location, Outcome, Trust } from '../model/outcome.ts';
import { count, listOf } from '../model/wording.ts';
import { renderedLine, worstFirst } from './findings.ts';
import {
  htmlText,
  markdownCode,
  markdownLink,
  markdownText,
  tableHead,
  tableRow,
  tableWithin,
  truncationNote,
} from './markdown-text.ts';
import { describeWaits, planDiagram } from './mermaid.ts';
import { describeNoChange, describeWeakening, verdictLine } from './outcome.ts';

/** The address at which a line can be read, if there is one. */
type LinkTo = (location: Location) => string | undefined;

export interface MarkdownOptions {
  /** The most that the text may take as UTF-8. Lists are cut to fit, and say so. */
  readonly maxBytes: number;
  readonly linkTo?: LinkTo;
  readonly bundle?: BundleIndex;
  /** The apply order of each bundled target, by its name. */
  readonly plans?: ReadonlyMap<string, ApplyPlan>;
  /** Plain sentences to show under the verdict. */
  readonly notes?: readonly string[];
}

/** Each table but the findings may take this much of the whole, so that no list can push out another. */
const TABLE_SHARE = 0.1;
const FAILURE_LINES = 30;

/** GitHub drops the whole of a job summary over 1 MiB. The rest is room for notes that are added later. */
export const MOST_SUMMARY_BYTES = 1_000_000;
/** A cell names no more than this, so that one large target leaves room for the others. */
const MOST_NAMES = 20;

const TRUST_EFFECTS: Readonly<Record<Trust, string>> = {
  head: 'It was judged by its own config and ignore comments.',
  facts: "The base's standards hold until it is merged.",
  base: "The base's config and ignore comments count until it is merged.",
};

/** GitHub loads a frame for each diagram. */
const MOST_DIAGRAMS = 10;
const MOST_STAGE_ROWS = 30;
const ROOM_FOR_TRUNCATION_NOTE = 200;
const LABELS: Readonly<Record<Severity, string>> = {
  error: '❌&nbsp;error',
  warning: '⚠️&nbsp;warning',
  notice: 'ℹ️&nbsp;notice',
};

/** The verdict, the findings by file, what the change does, what was not checked, the bundles and their order. */
export function formatMarkdown(outcome: Outcome, options: MarkdownOptions): string {
  const { maxBytes, linkTo = () => undefined, bundle, plans = new Map(), notes = [] } = options;
  const room = maxBytes * TABLE_SHARE;
  const opening = [
    heading(outcome.passed, verdictLine(outcome)),
    changeAlert(outcome, room, linkTo),
    ...notes.map(markdownNote),
  ];
  const closing = [
    changesSection(outcome, room),
    olderSection(outcome, room, linkTo),
    uncheckedSection(outcome, room),
    skippedSection(outcome, room),
    bundleSection(bundle, room),
    plansSection(plans, room),
  ];
  const taken = byteLength(joinBlocks([...opening, ...closing]));
  return joinBlocks([...opening, findingsSection(outcome.diagnostics, maxBytes - taken, linkTo), ...closing]);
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

/** The objects that are added, changed and removed in each target, after rendering. */
function changesSection(outcome: Outcome, room: number): string {
  const { change } = outcome;
  if (change?.commit === undefined) return '';
  const heading = `### Changes since ${markdownCode(change.commit.slice(0, 7))}\n\n`;
  if (change.targets.length === 0) return `${heading}${describeNoChange(change, outcome)}.\n`;
  const rows = change.targets.map((target) => [
    targetCell(target),
    ...[target.added, target.changed, target.removed].map((objects) => someOf(objects).join('<br>')),
  ]);
  return heading + tableWithin(room, ['Target', 'Added', 'Changed', 'Removed'], rows);
}

function olderSection({ older = [] }: Outcome, room: number, linkTo: LinkTo): string {
  if (older.length === 0) return '';
  const rows = worstFirst(older).map(({ location, severity, message, rule }) => [
    placeLink(location, linkTo),
    LABELS[severity],
    markdownText(message),
    markdownCode(rule),
  ]);
  const table = tableWithin(room, ['Where', 'Severity', 'Finding', 'Rule'], rows);
  return `<details><summary>${count(older.length, 'older finding')}, not blocking this change</summary>\n\n${table}\n</details>\n`;
}

function uncheckedSection({ unchecked }: Outcome, room: number): string {
  if (unchecked.length === 0) return '';
  const rows = unchecked.map(({ subject, objects, reason }) => [
    markdownCode(subject),
    objects > 0 ? String(objects) : 'unknown',
    markdownText(reason),
  ]);
  return `### Not checked\n\n${tableWithin(room, ['What', 'Objects', 'Why'], rows)}`;
}

function skippedSection({ skipped }: Outcome, room: number): string {
  if (skipped.length === 0) return '';
  const rows = skipped.map(({ file, reason }) => [markdownCode(file), markdownText(reason)]);
  const table = tableWithin(room, ['File', 'Why'], rows);
  return `<details><summary>${count(skipped.length, 'file')} skipped</summary>\n\n${table}\n</details>\n`;
}

function bundleSection(index: BundleIndex | undefined, room: number): string {
  if (!index || index.targets.length === 0) return '';
  const rows = index.targets.map((target) => [
    markdownCode(target.name),
    markdownText(target.type),
    ...(isBundled(target)
      ? [markdownCode(target.bundle), String(target.objects.length), markdownCode(target.sha256)]
      : [`No bundle: ${markdownText(target.withheld)}`, '', '']),
  ]);
  const table = tableWithin(room, ['Target', 'Type', 'Bundle', 'Objects', 'SHA-256'], rows);
  return `### Bundles\n\nIn \`${index.order}\` order.\n\n${table}`;
}

function targetCell({ name, status, formerly }: ChangedTarget): string {
  if (status !== 'changed') return `${markdownCode(name)} (target ${status})`;
  return markdownCode(name) + (formerly.length > 0 ? ` (with objects from ${listOf(someOf(formerly), 'and')})` : '');
}

function someOf(names: readonly string[]): string[] {
  const more = names.length - MOST_NAMES;
  return [...names.slice(0, MOST_NAMES).map(markdownCode), ...(more > 0 ? [`${more} more`] : [])];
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
  const { location, severity, rule, object, path, message, help, related } = diagnostic;
  const line = markdownLink(location.precision === 'file' ? 'file' : String(location.line), linkTo(location));
  const source = renderedLine(diagnostic);
  const rendered = source && `Rendered as ${markdownCode(source)}`;
  const subject = [object, path].flatMap((part) => (part ? [markdownCode(part)] : [])).join(' ');
  const others = related.map((other) => {
    const place = markdownCode(`${other.location.file}:${other.location.line}`);
    return `${markdownLink(place, linkTo(other.location))}: ${markdownText(other.message)}`;
  });
  const explanation = [subject, `<b>${markdownText(message)}</b>`, markdownText(help), rendered, ...others];
  return tableRow([line, LABELS[severity], explanation.filter(Boolean).join('<br>'), markdownCode(rule)]);
}

/** A diagram and a table of stages for each target that has an order to show, those with most stages first. */
export function plansSection(plans: ReadonlyMap<string, ApplyPlan>, room: number): string {
  const worthDrawing = [...plans]
    .filter(([, { stages, dependencies }]) => stages.length > 1 || dependencies.length > 0)
    .sort(([, left], [, right]) => right.stages.length - left.stages.length);
  if (worthDrawing.length === 0) return '';
  const blocks = ['### Apply order\n', 'An arrow leads from what is applied first to what needs it.\n'];
  let free = room;
  let drawn = 0;
  for (const [target, plan] of worthDrawing.slice(0, MOST_DIAGRAMS)) {
    const block = planBlock(target, plan, drawn === 0);
    free -= byteLength(block);
    if (free < 0) break;
    blocks.push(block);
    drawn++;
  }
  const rest = worthDrawing.length - drawn;
  if (rest > 0) blocks.push(`**Not drawn:** ${count(rest, 'more target')}. \`index.json\` has the stages of each.\n`);
  return blocks.join('\n');
}

function planBlock(target: string, plan: ApplyPlan, isOpen: boolean): string {
  const objects = plan.stages.reduce((sum, { resources }) => sum + resources.length, 0);
  return `<details${isOpen ? ' open' : ''}><summary><code>${htmlText(target)}</code>: ${count(objects, 'object')} in ${count(plan.stages.length, 'stage')}</summary>

\`\`\`mermaid
${planDiagram(plan)}
\`\`\`

${stagesTable(plan)}</details>
`;
}

function stagesTable({ stages }: ApplyPlan): string {
  if (stages.length < 2) return '';
  const rows = stages
    .slice(0, MOST_STAGE_ROWS)
    .map(({ name, resources, waits, reason }, place) =>
      tableRow([
        `${place + 1} ${markdownCode(name)}`,
        String(resources.length),
        listOf(describeWaits(waits), 'and'),
        markdownText(reason),
      ]),
    );
  const rest = stages.length - rows.length;
  const note = rest > 0 ? truncationNote(rest) : '';
  return `${tableHead(['Stage', 'Objects', 'Waits for', 'Why it is a stage'])}${rows.join('')}${note}\n`;
}
