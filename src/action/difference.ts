import type { Diagnostic, Outcome } from '../model/outcome.ts';
import type { GitObjects } from '../trees/base/store.ts';
import type { Checkout } from './checkout.ts';
import type { GitHub } from './github.ts';
import type { ChangeContext } from './surroundings.ts';

/** How a file of the newer of two commits differs from the older. */
interface FileDifference {
  /** Absent for a file that the older commit lacks. */
  readonly oldPath: string | undefined;
  /** Nothing where the lines cannot be compared. */
  patch(): FilePatch | undefined;
}

/** By each differing file's path in the newer commit. */
export type Difference = ReadonlyMap<string, FileDifference>;

const RAW_ENTRY = /:\d+ \d+ (\w+) (\w+) (?:R\d*\0([^\0]+)|(\w))\0([^\0]+)\0/g;
// A pull request can change `.gitattributes`.
const DIFF = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', '--text'];

/** Nothing where `older` cannot be fetched. Two blobs are compared only when their file is asked about. */
export function differenceByGit(older: string, newer: string, store: GitObjects): Difference | undefined {
  const diff = (...args: string[]): string => store.read([...DIFF, ...args]).toString();
  const entries = (renames: string): string[][] => [
    ...diff('--raw', '-z', '--no-abbrev', renames, '--end-of-options', older, newer, '--').matchAll(RAW_ENTRY),
  ];
  const listed = unlessFailed(() => {
    store.obtain(older);
    // A partial clone needs the blobs before it can find renames.
    const blobs = entries('--no-renames').flatMap((entry) => entry.slice(1, 3));
    for (const commit of [older, newer]) store.obtainBlobs(commit, blobs);
    return entries('--find-renames');
  });
  if (!listed) return undefined;
  const files = new Map<string, FileDifference>();
  for (const [, oldBlob = '', newBlob = '', renamed, status, path = ''] of listed) {
    if (status === 'D') continue;
    const patch = patchOf(() => unlessFailed(() => diff('--unified=0', oldBlob, newBlob)));
    files.set(path, { oldPath: status === 'A' ? undefined : (renamed ?? path), patch });
  }
  return files;
}

function unlessFailed<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

/** `newer` must descend from `older`. GitHub lists 300 files at most, and gives no patch for a large change. */
export async function differenceByApi(older: string, newer: string, { rest, repo }: GitHub): Promise<Difference> {
  const { data } = await rest.repos.compareCommitsWithBasehead({ ...repo, basehead: `${older}...${newer}` });
  const files = new Map<string, FileDifference>();
  for (const { filename, previous_filename: renamed, status, patch, changes } of data.files ?? []) {
    if (status === 'removed') continue;
    const oldPath = status === 'added' || status === 'copied' ? undefined : (renamed ?? filename);
    files.set(filename, { oldPath, patch: patchOf(() => (changes === 0 ? '' : patch)) });
  }
  return files;
}

function patchOf(read: () => string | undefined): () => FilePatch | undefined {
  let known: { readonly patch: FilePatch | undefined } | undefined;
  return () => {
    if (!known) {
      const text = read();
      known = { patch: text === undefined ? undefined : readPatch(text) };
    }
    return known.patch;
  };
}

/** A run of lines that a patch replaces. An empty side has the number of the line that follows the gap. */
interface Hunk {
  readonly oldStart: number;
  readonly oldCount: number;
  readonly newStart: number;
  readonly newCount: number;
}

interface FilePatch {
  readonly edits: readonly Hunk[];
  /** The text of the new file's lines that the patch shows, added or as context, by their numbers. */
  readonly shown: ReadonlyMap<number, string>;
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** Reads the unified diff of one file, from git or from GitHub, with any amount of context. */
export function readPatch(text: string): FilePatch {
  const edits: Hunk[] = [];
  const shown = new Map<number, string>();
  let at: { old: number; new: number } | undefined;
  for (const line of text.split('\n')) {
    const hunk = HUNK.exec(line);
    if (hunk) at = { old: firstLine(hunk[1], hunk[2]), new: firstLine(hunk[3], hunk[4]) };
    const [mark = '\\'] = line;
    if (!at || !' +-'.includes(mark)) continue;
    const [oldCount, newCount] = [Number(mark !== '+'), Number(mark !== '-')];
    if (mark !== '-') shown.set(at.new, line.slice(1));
    if (mark !== ' ') extend(edits, { oldStart: at.old, oldCount, newStart: at.new, newCount });
    at = { old: at.old + oldCount, new: at.new + newCount };
  }
  return { edits, shown };
}

/** Where a line of the new file is in the old one. One that only the new file has gets the nearest line there. */
export function oldLine({ edits }: FilePatch, line: number): { readonly line: number; readonly isSame: boolean } {
  const edit = edits.findLast(({ newStart }) => newStart <= line);
  if (!edit) return { line, isSame: true };
  const { oldStart, oldCount, newStart, newCount } = edit;
  const past = line - newStart - newCount;
  if (past >= 0) return { line: oldStart + oldCount + past, isSame: true };
  return { line: Math.max(1, oldStart + Math.min(line - newStart, oldCount - 1)), isSame: false };
}

/** A header names an empty side by the line before it. */
function firstLine(start: string | undefined, count: string | undefined): number {
  return Number(start) + Number(count === '0');
}

function extend(edits: Hunk[], next: Hunk): void {
  const last = edits.at(-1);
  if (last && last.oldStart + last.oldCount === next.oldStart && last.newStart + last.newCount === next.newStart) {
    edits.pop();
    edits.push({ ...last, oldCount: last.oldCount + next.oldCount, newCount: last.newCount + next.newCount });
  } else {
    edits.push(next);
  }
}

/** Lower is more likely the change's own doing. */
export type Distance = (diagnostic: Diagnostic) => number;

const ON_CHANGED_LINE = 0;
const IN_CHANGED_FILE = 1;
const ELSEWHERE = 2;

export function distanceFromChange({ change }: Outcome, { checkouts, storeOf }: ChangeContext): Distance {
  const base = change?.commit;
  const differences = new Map<Checkout, Difference | undefined>();
  return ({ rule, location }) => {
    if (rule.startsWith('update/')) return ON_CHANGED_LINE;
    const found = checkouts.find(location.file);
    const judged = found?.checkout.commit?.sha;
    if (!base || !judged) return ELSEWHERE;
    const { checkout, path } = found;
    if (!differences.has(checkout)) differences.set(checkout, differenceByGit(base, judged, storeOf(checkout)));
    const differing = differences.get(checkout)?.get(path);
    if (!differing) return ELSEWHERE;
    const patch = differing.oldPath === undefined ? undefined : differing.patch();
    return patch && oldLine(patch, location.line).isSame ? IN_CHANGED_FILE : ON_CHANGED_LINE;
  };
}
