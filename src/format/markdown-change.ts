import type { ChangedTarget, Location, Outcome, Trust } from '../model/outcome.ts';
import { count, listOf } from '../model/wording.ts';
import { describeNoChange, describeWeakening } from './caveats.ts';
import { LABELS, type LinkTo } from './markdown-findings.ts';
import { markdownCode, markdownLink, markdownText, tableWithin } from './markdown-text.ts';
import { worstFirst } from './worst-first.ts';

/** In one cell, so that one large target leaves room for the others. */
const MOST_NAMES = 20;

const EFFECTS: Readonly<Record<Trust, string>> = {
  head: 'It was judged by its own config and ignore comments.',
  facts: "The base's standards hold until it is merged.",
  base: "The base's config and ignore comments count until it is merged.",
};

/** What a reviewer must see even when the gate passes: a missing base, or each weakening of the gate. */
export function changeAlert({ change }: Outcome, room: number, linkTo: LinkTo): string {
  if (!change) return '';
  if (change.commit === undefined) {
    const lead = '**The base could not be had,** so every finding counts and no update was judged.';
    return `> [!WARNING]\n> ${lead}\n> Cause: ${markdownText(change.reason)}\n`;
  }
  if (change.weakenings.length === 0) return '';
  const effect = EFFECTS[change.trust];
  const rows = change.weakenings.map((one) => [placeLink(one.location, linkTo), markdownText(describeWeakening(one))]);
  return `> [!WARNING]\n> **This change may weaken the gate.** ${effect}\n\n${tableWithin(room, ['Where', 'What'], rows)}`;
}

/** The objects that are added, changed and removed in each target, after rendering. */
export function changesSection(outcome: Outcome, room: number): string {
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

export function olderSection({ older = [] }: Outcome, room: number, linkTo: LinkTo): string {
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
