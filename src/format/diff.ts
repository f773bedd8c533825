import { byteLength } from '../kube/text.ts';
import { groupBy } from '../model/collections.ts';
import { type Diff, type DiffEntry, type DiffPlace, hasChanges, type Noise } from '../model/diff.ts';
import { count, cutShort, listOf, someOf } from '../model/wording.ts';
import { harmless, withControlsAsSpaces } from './escape.ts';
import { markdownText } from './markdown-text.ts';
import { joinParagraphs, painter, type Style } from './terminal.ts';

interface Line {
  readonly style: Style;
  readonly text: string;
}

const NOISE_NOUNS: readonly (readonly [Noise, string])[] = [
  ['chartLabels', 'chart label'],
  ['checksums', 'checksum'],
  ['randomValues', 'random value'],
  ['descriptions', 'CRD description'],
];
const STYLES: Readonly<Record<string, Style>> = { '+': 'added', '-': 'removed', '#': 'faint' };
const MARKDOWN = { places: 6, linesOfEntry: 80, lineLength: 400, notCompared: 5 };

/** `2 objects changed, 1 added`, or `No object changes`. */
export function describeDiffTotals(diff: Diff): string {
  if (!hasChanges(diff) && diff.totals.moved === 0)
    return `No object ${diff.notCompared.length > 0 ? 'that could be compared ' : ''}changes`;
  return (['changed', 'added', 'removed', 'moved'] as const)
    .filter((action) => diff.totals[action] > 0)
    .map((action, index) => `${index === 0 ? count(diff.totals[action], 'object') : diff.totals[action]} ${action}`)
    .join(', ');
}

/**
 * What the change means, in at most `most` plain lines, of which the last may be `and N more`. Every sort of effect
 * gets a line before any gets a second. The lines hold users' text, which the caller must escape.
 */
export function describeEffects({ effects }: Diff, most: number): string[] {
  if (effects.length <= most) return effects.map(({ message }) => message);
  const inTurns = [...groupBy(effects, ({ type }) => type).values()]
    .flatMap((ofType) => ofType.map((effect, turn) => ({ effect, turn })))
    .sort((left, right) => left.turn - right.turn);
  const kept = new Set(inTurns.slice(0, Math.max(0, most - 1)).map(({ effect }) => effect));
  const messages = effects.flatMap((effect) => (kept.has(effect) ? effect.message : []));
  return [...messages, `and ${effects.length - kept.size} more`];
}

/** The whole diff with all its effects first, harmless in a terminal and a log. It ends with a line break. */
export function formatDiffText(diff: Diff, colour: boolean): string {
  const paint = painter(colour);
  return joinParagraphs([
    [paint('strong', describeDiffTotals(diff)), ...diff.effects.map(({ message }) => paint('plain', `  ${message}`))],
    diff.notCompared.map(({ subject, reason }) => paint('warning', `Not compared: ${subject}: ${reason}`)),
    ...diff.entries
      .filter(isTelling)
      .map((entry) => linesOf(entry, Infinity).map(({ style, text }) => paint(style, text))),
    describeFolded(diff).map((text) => paint('faint', text)),
  ]);
}

/**
 * The entries, what was folded and what was not compared, in at most `room` bytes. It has no heading, totals or
 * effects. It says what it leaves out, and is empty if it has nothing to say or no room even for that.
 */
export function formatDiffMarkdown(diff: Diff, room: number): string {
  const entries = diff.entries.filter(isTelling);
  const missing = diff.notCompared.map(({ subject, reason }) => cutShort(`${subject}: ${reason}`, MARKDOWN.lineLength));
  if (missing.length > MARKDOWN.notCompared)
    missing.splice(MARKDOWN.notCompared, Infinity, `${missing.length - MARKDOWN.notCompared} more`);
  const remarks = [...missing.map((text) => `Not compared: ${text}`), ...describeFolded(diff)].map(
    (text) => `${markdownText(text)}\n`,
  );
  const leftOutNote = (amount: number): string =>
    `**This diff is truncated:** it leaves out ${amount} of ${count(entries.length, 'entry', 'entries')}.\n`;
  let free = room - byteLength(leftOutNote(entries.length));
  if (free < 0) return '';
  const fits = (block: string): boolean => {
    const size = byteLength(block) + 1;
    if (size > free) return false;
    free -= size;
    return true;
  };
  const shownRemarks = remarks.filter(fits);
  // Long entries are cut only where they would crowd out others.
  const whole = entries.map((entry) => fenced(entry, Infinity));
  const isRoomy = whole.reduce((sum, block) => sum + byteLength(block) + 1, 0) <= free;
  const blocks = isRoomy ? whole : entries.map((entry) => fenced(entry, MARKDOWN.linesOfEntry)).filter(fits);
  const note = blocks.length < entries.length ? [leftOutNote(entries.length - blocks.length)] : [];
  return [...blocks, ...note, ...shownRemarks].join('\n');
}

/** An object that differs only in noise is counted, and not named. */
function isTelling({ action, fields, note }: DiffEntry): boolean {
  return action !== 'changed' || fields.length > 0 || note !== undefined;
}

function fenced(entry: DiffEntry, mostLines: number): string {
  const lines = linesOf(entry, entry.fields.length > 0 ? MARKDOWN.places : mostLines - 1).map(({ text }) =>
    harmless(withControlsAsSpaces(cutShort(text, MARKDOWN.lineLength).toWellFormed())),
  );
  if (lines.length > mostLines) lines.splice(mostLines, Infinity, `# ${count(lines.length - mostLines, 'more line')}`);
  // Every line starts with a mark of ours, but one that starts with spaces could still close a fence that is too short.
  const longestRun = lines.reduce((most, line) => Math.max(most, /^ *(`*)/.exec(line)?.[1]?.length ?? 0), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}diff\n${lines.join('\n')}\n${fence}\n`;
}

function linesOf({ action, places, fields, note }: DiffEntry, mostPlaces: number): Line[] {
  const headings = describePlaces(places).map((place) => `@@ ${action} ${place} @@`);
  if (headings.length > mostPlaces)
    headings.splice(mostPlaces - 1, Infinity, `@@ and ${headings.length - mostPlaces + 1} more @@`);
  return [
    ...headings.map((text): Line => ({ style: 'notice', text })),
    ...(note ? [{ style: 'faint' as const, text: `# ${note}` }] : []),
    ...fields.flatMap(({ path, lines }): Line[] => [
      ...(path ? [{ style: 'strong' as const, text: `  ${path}` }] : []),
      ...lines.map((line) => ({
        style: STYLES[line.charAt(0)] ?? 'plain',
        text: `${line.charAt(0)}${path ? '   ' : ' '}${line.slice(1)}`.trimEnd() || ' ',
      })),
    ]),
  ];
}

/** One for each object and target, with the clusters that have it. */
function describePlaces(places: readonly DiffPlace[]): string[] {
  const groups = groupBy(places, ({ object, target, formerTarget }) => [object, target, formerTarget].join('\n'));
  return [...groups.values()].map((same) => {
    const { object, target, formerTarget } = same[0];
    const clusters = same.flatMap(({ cluster }) => (cluster === undefined || cluster === target ? [] : cluster));
    const where = [
      formerTarget === undefined ? target : `${formerTarget} → ${target}`,
      ...(clusters.length > 0 ? [`cluster${clusters.length > 1 ? 's' : ''} ${someOf(clusters, 10)}`] : []),
    ];
    return `${object} (${where.join(', ')})`;
  });
}

function describeFolded({ folded, entries }: Diff): string[] {
  const amounts = NOISE_NOUNS.flatMap(([noise, noun]) => (folded[noise] ? count(folded[noise], noun) : []));
  const silent = entries.reduce((sum, entry) => sum + (isTelling(entry) ? 0 : entry.places.length), 0);
  const sentences = [
    ...(amounts.length > 0 ? [`Folded away: ${listOf(amounts, 'and')}.`] : []),
    ...(silent > 0 ? [`${count(silent, 'changed object has', 'changed objects have')} nothing else to show.`] : []),
  ];
  return sentences.length > 0 ? [sentences.join(' ')] : [];
}
