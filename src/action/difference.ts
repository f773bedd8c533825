import type { GitObjects } from '../trees/base/store.ts';
import { unlessFailed } from '../trees/storage.ts';
import type { GitHub } from './github.ts';
import { type FilePatch, readPatch } from './patch.ts';

/** How a file of the newer of two commits differs from the older. */
interface FileDifference {
  /** This is absent for a file that the older commit lacks. */
  readonly oldPath: string | undefined;
  /** Returns nothing where the lines cannot be compared. */
  patch(): FilePatch | undefined;
}

/** The files that differ, by their paths in the newer commit. */
export type Difference = ReadonlyMap<string, FileDifference>;

const RAW_ENTRY = /:\d+ \d+ (\w+) (\w+) (?:R\d*\0([^\0]+)|(\w))\0([^\0]+)\0/g;
// A pull request can change `.gitattributes`.
const DIFF = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', '--text'];

/** Returns nothing where `older` cannot be fetched. Two blobs are compared only when their file is asked about. */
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

/** Reads the patch on first use, and only once. */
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
