import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { leftOutOfCheckout } from '../checkout.ts';
import { realPathOf } from '../workspace.ts';
import { type GitTreeEntry, LINK, type Snapshot, type SnapshotFile, SUBMODULE } from './snapshot.ts';
import { GitObjects } from './store.ts';
import { asCheckedOut, type CopyOfEntry, untouchedCopies } from './working-copy.ts';

const BATCH_BYTES = 32 * 2 ** 20;
/** No manifest or chart is so large. */
const LARGEST_BLOB = 128 * 2 ** 20;

/** Reads blobs and checks nothing out, so no hook or filter runs. All fetching is done when it returns. */
export function snapshotFromGit(store: GitObjects, commit: string): Snapshot {
  store.obtain(commit);
  const entries = entriesOf(store, commit);
  const blobs = entries.filter(({ mode }) => mode !== SUBMODULE);
  store.obtainBlobs(
    commit,
    blobs.map(({ id }) => id),
  );
  const batches = inBatches(store, blobs);
  const checkedOut = untouchedCopies(store);
  const submodules = entries
    .filter(({ mode }) => mode === SUBMODULE)
    .map((entry) => ({ entry, inner: submoduleAt(entry, store) }));

  async function* files(): AsyncGenerator<SnapshotFile> {
    for (const batch of batches) yield* read(store, batch, checkedOut);
    for (const { entry, inner } of submodules) {
      yield { ...entry, content: new Uint8Array() };
      for await (const file of inner?.files ?? []) yield { ...file, path: `${entry.path}/${file.path}` };
    }
  }
  return { commit, root: store.root, files: files() };
}

function entriesOf(store: GitObjects, commit: string): GitTreeEntry[] {
  const index = (store.ask('ls-files', '-t', '-z') ?? '').split('\0').filter(Boolean);
  const paths = (lines: readonly string[]): string[] => lines.map((line) => line.slice('S '.length));
  const isLeftOut = leftOutOfCheckout(store.root, paths(index), paths(index.filter((line) => line.startsWith('S'))));
  const listing = store.read(['ls-tree', '-r', '-z', '--full-tree', commit]).toString();
  return [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)]
    .map(([, mode = '', id = '', path = '']) => ({ mode, id, path }))
    .filter(({ path }) => !isLeftOut(path));
}

/** A submodule that is not checked out is empty in both trees. */
function submoduleAt({ path, id }: GitTreeEntry, { root, access }: GitObjects): Snapshot | undefined {
  const place = join(root, path);
  const isCheckedOut = realPathOf(place) === place && existsSync(join(place, '.git'));
  if (!isCheckedOut) return undefined;
  // A git hook's environment names the repository around it.
  const env = { ...access.host.env, GIT_DIR: undefined, GIT_INDEX_FILE: undefined, GIT_WORK_TREE: undefined };
  return snapshotFromGit(new GitObjects(place, { ...access, host: { ...access.host, env } }), id);
}

function inBatches(store: GitObjects, blobs: readonly GitTreeEntry[]): GitTreeEntry[][] {
  const sizes = store.read(['cat-file', '--batch-check=%(objectsize)'], idsOf(blobs)).toString().split('\n');
  const batches: GitTreeEntry[][] = [];
  let room = 0;
  for (const [index, blob] of blobs.entries()) {
    const size = Number(sizes[index]);
    if (Number.isNaN(size)) throw new Error(`the repository lacks the object ${blob.id}`);
    if (size > LARGEST_BLOB) continue;
    if (size >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(blob);
    room -= size;
  }
  return batches;
}

function* read(store: GitObjects, batch: readonly GitTreeEntry[], checkedOut: CopyOfEntry): Generator<SnapshotFile> {
  const output = store.read(['cat-file', '--batch=%(objectsize)'], idsOf(batch));
  let offset = 0;
  for (const entry of batch) {
    const { path, mode } = entry;
    const start = output.indexOf('\n', offset) + 1;
    const blob = output.subarray(start, start + Number(output.toString('latin1', offset, start)));
    offset = start + blob.length + 1;
    yield { ...entry, content: mode === LINK ? blob : (checkedOut(entry) ?? asCheckedOut(blob, store.root, path)) };
  }
}

function idsOf(entries: readonly GitTreeEntry[]): string {
  return entries.map(({ id }) => `${id}\n`).join('');
}
