import { filesInArchive } from '../trees/archive.ts';
import { LINK, SUBMODULE } from '../trees/base/snapshot.ts';
import { failWith, type StoredLeaf } from '../trees/memory.ts';
import type { Mounts } from '../trees/mounts.ts';
import type { FetchFailure } from './connection.ts';
import type { CommitEntry, MountedSource, RemoteSource, SourceContent } from './source.ts';

const LARGEST_MIB = 100;
const MOST_MEMBERS = 50_000;

class TooManyMembers extends Error {}

/** Mounts a download in the layout of its type. */
export async function mountContent(
  { bytes, entries = [] }: SourceContent,
  layout: RemoteSource['type'],
  mounts: Mounts,
  { label, isPublic }: { readonly label: string; readonly isPublic: boolean },
): Promise<MountedSource | FetchFailure> {
  if (layout === 'file') return { path: mounts.add(label, bytes, { isPublic }) };
  if (layout === 'git') {
    const submodules = entries.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path);
    const files = entries.filter(({ mode }) => mode !== SUBMODULE);
    const leaves = new Map(files.map((entry) => [entry.path, leafOf(entry, bytes)]));
    return { path: mounts.add(label, leaves, { isPublic, submodules }) };
  }
  let members = 0;
  const spend = (): void => {
    if (members++ > MOST_MEMBERS) throw new TooManyMembers();
  };
  const budget = { bytesLeft: LARGEST_MIB * 2 ** 20, spend };
  const help = `Name a tar.gz archive of at most ${LARGEST_MIB} MiB and ${MOST_MEMBERS} files.`;
  try {
    const files = await filesInArchive(bytes, budget, { isWrapped: layout === 'chart' });
    if (!('why' in files)) return { path: mounts.add(label, files, { isPublic, isArchive: true }) };
    return { cause: `its archive ${files.why}`, ...(files.isMalformed ? { fault: 'content' } : { help }) };
  } catch (error) {
    if (error instanceof TooManyMembers) return { cause: `its archive has more than ${MOST_MEMBERS} files`, help };
    throw error;
  }
}

function leafOf({ mode, start, size }: CommitEntry, bytes: Buffer): StoredLeaf {
  if (start === undefined) return { type: 'file', read: () => failWith('EFBIG') };
  const content = (): Buffer => bytes.subarray(start, start + size);
  return mode === LINK ? { type: 'link', target: content().toString() } : { type: 'file', read: content };
}
