import { byteLength } from '../kube/text.ts';
import { type BundleIndex, isBundled } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Plan } from '../model/plan.ts';
import { count } from '../model/wording.ts';
import { changeAlert, changesSection, olderSection } from './markdown-change.ts';
import { findingsSection, type LinkTo } from './markdown-findings.ts';
import { plansSection } from './markdown-plans.ts';
import { markdownCode, markdownText, tableWithin } from './markdown-text.ts';
import { verdictLine } from './verdict.ts';

export interface MarkdownOptions {
  /** The most that the text may take as UTF-8. Lists are cut to fit, and say so. */
  readonly maxBytes: number;
  readonly linkTo?: LinkTo;
  readonly bundle?: BundleIndex;
  /** By the name of each bundled target. */
  readonly plans?: ReadonlyMap<string, Plan>;
  /** Plain sentences to show under the verdict. */
  readonly notes?: readonly string[];
}

/** Each table but the findings may take this much of the whole, so that no list can push out another. */
const TABLE_SHARE = 0.1;
const FAILURE_LINES = 30;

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

/** In place of a report, where there is no outcome. */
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
