import { groupBy } from '../model/collections.ts';
import { DIFF_ACTIONS } from '../model/diff.ts';
import type { Comparison, Diagnostic, Outcome } from '../model/outcome.ts';
import type { Unchecked } from '../model/project.ts';
import { count, cutShort, listOf, someOf } from '../model/wording.ts';
import { formatLocation } from './findings.ts';
import { describeUnchecked } from './outcome.ts';

/** A list in a few plain lines. They hold users' text, which the caller must escape. */
export interface Digest {
  readonly lines: readonly string[];
  /** Every item has a line of its own. */
  readonly isWhole: boolean;
}

type Group<T> = readonly [T, ...T[]];

/** How the items of a list are worded: alone, as a group of one sort, and as a group with only a few words to spare. */
interface Phrasing<T> {
  /** It goes before the others, however rare its sort is. */
  leads(item: T): boolean;
  sortOf(item: T): string;
  one(item: T): string;
  group(items: Group<T>): string;
  mention(items: Group<T>): string;
}

const LONGEST_LINE = 300;
const MOST_MENTIONS = 8;
const MOST_NAMES = 3;
const ACTIONS = { changed: 'Changed', removed: 'Removed', added: 'Added', moved: 'Moved' } as const;
const DEPLOYED_BY = /^what (\S+) (.+) deploys$/;
const OWN_SOURCE = /^(chart|kustomization|component|template) (.+)$/;
const API_VERSION = / \([^ ]+\)$/;

/** Findings by rule, errors first. `describe` gives the line of a single one. */
export function digestOfFindings(
  findings: readonly Diagnostic[],
  most: number,
  describe: (finding: Diagnostic) => string,
): Digest {
  const mention = (same: Group<Diagnostic>): string => `${same.length} ${same[0].rule}`;
  return digestOf(findings, most, {
    leads: ({ severity }) => severity === 'error',
    sortOf: ({ rule, severity }) => `${severity} ${rule}`,
    one: describe,
    group: (same) => `${mention(same)}, such as ${formatLocation(same[0].location)}: ${same[0].message}`,
    mention,
  });
}

/** What was not checked: objects by the reason, and sources by their kind. What the change touches is named first. */
export function digestOfUnchecked({ unchecked, change }: Outcome, most: number): Digest {
  const touched = new Set(change?.commit === undefined ? [] : change.unchecked.map(({ subject }) => subject));
  const isTouched = ({ subject }: Unchecked): boolean => touched.has(subject);
  return digestOf(unchecked, most, {
    leads: isTouched,
    sortOf: (one) => `${isTouched(one)} ${one.objects > 0 ? one.reason : sourceOf(one).noun}`,
    one: describeUnchecked,
    group: (same) => (same[0].objects > 0 ? describeObjects(same) : describeSources(same)),
    mention: (same) => (same[0].objects > 0 ? `${countObjects(same)} (${same[0].reason})` : countSources(same)),
  });
}

/** A line for each thing that a change does to objects, with the first of them, and one for what was not compared. */
export function digestOfChanges({ diff: { entries, notCompared } }: Comparison): string[] {
  const lines = DIFF_ACTIONS.flatMap((action) => {
    const places = entries.flatMap((entry) => (entry.action === action ? entry.places : []));
    const objects = new Set(places.map(({ object }) => object));
    const targets = [...new Set(places.map(({ target }) => target))];
    const where = targets.length > 1 ? count(targets.length, 'target') : targets[0];
    return where === undefined ? [] : `${ACTIONS[action]}: ${someOf([...objects], MOST_NAMES)} (${where})`;
  });
  const subjects = notCompared.map(({ subject }) => subject);
  return subjects.length > 0 ? [...lines, `Not compared: ${someOf(subjects, MOST_NAMES)}`] : lines;
}

/** At most `most` lines: one for each item if they fit, or else for each sort. The rarest sorts share the last. */
function digestOf<T>(items: readonly T[], most: number, phrasing: Phrasing<T>): Digest {
  const byLead = (left: T, right: T): number => Number(phrasing.leads(right)) - Number(phrasing.leads(left));
  if (items.length <= most) return { lines: items.toSorted(byLead).map(phrasing.one), isWhole: true };
  const groups = [...groupBy(items, phrasing.sortOf).values()].sort(
    (left, right) => byLead(left[0], right[0]) || right.length - left.length,
  );
  const rest = groups.splice(groups.length > most ? most - 1 : most);
  const lines = groups.map((same) => cutShort(same[1] ? phrasing.group(same) : phrasing.one(same[0]), LONGEST_LINE));
  const last = `${lines.length > 0 ? 'also ' : ''}${someOf(rest.map(phrasing.mention), MOST_MENTIONS)}`;
  return { lines: rest.length > 0 ? [...lines, last] : lines, isWhole: false };
}

function countObjects(same: Group<Unchecked>): string {
  return count(
    same.reduce((sum, { objects }) => sum + objects, 0),
    'object',
  );
}

function describeObjects(same: Group<Unchecked>): string {
  const kinds = new Set(same.map(({ subject }) => subject.replace(API_VERSION, '')));
  return `${someOf([...kinds], MOST_NAMES)}: ${same[0].reason} (${countObjects(same)})`;
}

/** A subject of any other form is just a source. */
function sourceOf({ subject }: Unchecked): { readonly noun: string; readonly name: string } {
  const [, noun = 'source', name = subject] = DEPLOYED_BY.exec(subject) ?? OWN_SOURCE.exec(subject) ?? [];
  return { noun, name };
}

function countSources(same: Group<Unchecked>): string {
  const sources = count(same.length, sourceOf(same[0]).noun);
  return DEPLOYED_BY.test(same[0].subject) ? `what ${sources} ${same[1] ? 'deploy' : 'deploys'}` : sources;
}

/** Unless a few share one reason, it gives a single example of the commonest, so that the reason fits on the line. */
function describeSources(same: Group<Unchecked>): string {
  const commonest = [...groupBy(same, ({ reason }) => reason).values()].reduce((best, one) =>
    one.length > best.length ? one : best,
  );
  const names = commonest.slice(0, MOST_NAMES).map((one) => sourceOf(one).name);
  const examples = names.length < same.length ? `such as ${names[0]}` : listOf(names, 'and');
  return `${countSources(same)}, ${examples}: ${commonest[0].reason}`;
}
