import { join } from 'node:path';
import { TransientError, UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import { leftOutOfCheckout } from '../checkout.ts';
import { LIKELY_READ, treeEntriesIn } from '../git.ts';
import { failWith } from '../memory.ts';
import { DISK } from '../storage.ts';
import { type GitTreeEntry, LINK, type Snapshot, type SnapshotFile, SUBMODULE } from './snapshot.ts';
import { type Access, GitObjects } from './store.ts';
import { asCheckedOut, untouchedCopies } from './working-copy.ts';

const BATCH_BYTES = 32 * 2 ** 20;
const MOST_BATCHES_HELD = 8;
/** No manifest or chart is so large. */
const LARGEST_BLOB = 128 * 2 ** 20;

/** A revision of the repository around the working directory, or the commit where HEAD left its line. */
export function localSnapshot(revision: string, root: string | undefined, access: Access): Snapshot {
  const store = root === undefined ? undefined : new GitObjects(root, access);
  const commit = store?.commitOf(revision);
  if (!store || !commit) throw unknownBase(revision);
  return snapshotFromGit(store, store.forkPoint(commit) ?? commit);
}

export function unknownBase(revision: string): UsageError {
  return new UsageError(`the base ${quote(revision)} is not a commit of this repository`);
}

/** Reads blobs and checks nothing out, so no hook or filter runs. All fetching is done when it returns. */
export function snapshotFromGit(store: GitObjects, commit: string): Snapshot {
  store.obtain(commit);
  const entries = entriesOf(store, commit);
  const blobs = entries.filter(({ mode }) => mode !== SUBMODULE);
  store.obtainBlobs(
    commit,
    blobs.map(({ id }) => id),
  );
  const readers = blobReaders(store, blobs);
  const untouchedCopy = untouchedCopies(store);
  const contentOf = (entry: GitTreeEntry, read: () => Buffer): Buffer =>
    entry.mode === LINK ? read() : (untouchedCopy(entry) ?? asCheckedOut(read(), store.root, entry.path));
  const files = entries.flatMap((entry): SnapshotFile[] => {
    const read = readers.get(entry.id);
    if (entry.mode !== SUBMODULE) return read ? [{ ...entry, read: () => contentOf(entry, read) }] : [];
    const inner = submoduleAt(entry, store)?.files.map((file) => ({ ...file, path: `${entry.path}/${file.path}` }));
    return [{ ...entry, read: () => Buffer.alloc(0) }, ...(inner ?? [])];
  });
  return { commit, root: store.root, files };
}

function entriesOf(store: GitObjects, commit: string): GitTreeEntry[] {
  const index = (store.ask('ls-files', '-t', '-z') ?? '').split('\0').filter(Boolean);
  const paths = (lines: readonly string[]): string[] => lines.map((line) => line.slice('S '.length));
  const isLeftOut = leftOutOfCheckout(store.root, paths(index), paths(index.filter((line) => line.startsWith('S'))));
  const listing = store.read(['ls-tree', '-r', '-z', '--full-tree', commit]).toString();
  return treeEntriesIn(listing).filter(({ path }) => !isLeftOut(path));
}

/** A submodule that is not checked out is empty in both trees. */
function submoduleAt({ path, id }: GitTreeEntry, { root, access }: GitObjects): Snapshot | undefined {
  const place = join(root, path);
  const isCheckedOut = DISK.realPathOf(place) === place && DISK.typeOf(join(place, '.git'));
  if (!isCheckedOut) return undefined;
  // A git hook's environment names the repository around it.
  const env = { ...access.host.env, GIT_DIR: undefined, GIT_INDEX_FILE: undefined, GIT_WORK_TREE: undefined };
  return snapshotFromGit(new GitObjects(place, { ...access, host: { ...access.host, env } }), id);
}

/** A reader for each blob, by its id. One git process reads many megabytes of them, so most repositories need one. */
function blobReaders(store: GitObjects, blobs: readonly GitTreeEntry[]): Map<string, () => Buffer> {
  const held = new Map<readonly string[], Map<string, Buffer>>();
  const read = (id: string, batch: readonly string[]): Buffer => {
    const contents = held.get(batch) ?? loadOrEmpty(store, batch);
    // The map is kept in the order of use, so the first batch is the one to drop.
    held.delete(batch);
    held.set(batch, contents);
    if (held.size > MOST_BATCHES_HELD) held.delete([...held.keys()][0] ?? batch);
    return contents.get(id) ?? failWith('EIO');
  };
  const batches = batchesOf(store, blobs);
  // A damaged repository should show now, while the run can still do without the base.
  if (batches[0]) held.set(batches[0], loadBatch(store, batches[0]));
  return new Map(batches.flatMap((batch) => batch.map((id) => [id, () => read(id, batch)])));
}

/** The files that are likely to be read share batches, so that a repository's images and programs stay in git. */
function batchesOf(store: GitObjects, blobs: readonly GitTreeEntry[]): string[][] {
  const likely = blobs.filter(({ mode, path }) => mode === LINK || LIKELY_READ.test(path));
  const ids = [...new Set([...likely, ...blobs].map(({ id }) => id))];
  const sizes = catFile(store, '--batch-check', ids).toString().split('\n');
  const batches: string[][] = [];
  let room = 0;
  for (const [index, id] of ids.entries()) {
    const size = Number(sizes[index]);
    if (Number.isNaN(size)) throw new Error(`the repository lacks the object ${id}`);
    if (size > LARGEST_BLOB) continue;
    if (size < room) batches.at(-1)?.push(id);
    else batches.push([id]);
    room = (size < room ? room : BATCH_BYTES) - size;
  }
  return batches;
}

/** A fault in the base never fails the run, so its files become unreadable. */
function loadOrEmpty(store: GitObjects, batch: readonly string[]): Map<string, Buffer> {
  try {
    return loadBatch(store, batch);
  } catch (error) {
    if (error instanceof TransientError) throw error;
    return new Map();
  }
}

function loadBatch(store: GitObjects, batch: readonly string[]): Map<string, Buffer> {
  const output = catFile(store, '--batch', batch);
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const id of batch) {
    const start = output.indexOf('\n', offset) + 1;
    const end = start + Number(output.toString('latin1', offset, start));
    blobs.set(id, output.subarray(start, end));
    offset = end + 1;
  }
  return blobs;
}

function catFile(store: GitObjects, mode: string, ids: readonly string[]): Buffer {
  return store.read(['cat-file', `${mode}=%(objectsize)`], ids.map((id) => `${id}\n`).join(''));
}
