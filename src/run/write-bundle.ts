import { existsSync, renameSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Bundle } from '../model/bundle.ts';
import { isJsonArray, type Json } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { UsageError } from '../model/usage-error.ts';
import { sha256 } from '../trees/paths.ts';
import { withScratch } from '../trees/scratch.ts';

const INDEX = 'index.json';
const DRAFT_PREFIX = '.writing-';
/** What a run that was killed has left of its draft. */
const IN_DRAFT = /^\.writing-[A-Za-z0-9]{6}(?:$|\/(?:new|old)(?:$|\/))/;

/** Writes a bundle to a directory that is absent, empty or holds only an earlier bundle, unedited. */
export async function writeBundle(bundle: Bundle, directory: string): Promise<void> {
  try {
    if (!existsSync(directory)) return await createWhole(directory, bundle.files);
    await refuseToOverwrite(directory, bundle.files);
    await replaceContents(directory, bundle.files);
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    throw new UsageError(`cannot write the bundle to ${directory}: ${error.message}`);
  }
}

/** One rename makes all of it appear. */
async function createWhole(directory: string, files: Bundle['files']): Promise<void> {
  await mkdir(dirname(directory), { recursive: true });
  await withDraft(dirname(directory), files, (draft) => rename(draft, directory));
}

/**
 * No rename replaces a directory that has entries, and this one may have permissions of its own, or be a mount point or
 * the working directory. So its entries are swapped, and swapped back on a failure. The index leaves first and arrives
 * last: where there is one, the bundle is whole.
 */
async function replaceContents(directory: string, files: Bundle['files']): Promise<void> {
  const earlier = [...(existsSync(join(directory, INDEX)) ? [INDEX] : []), ...(await foldersIn(directory))];
  await withDraft(directory, files, async (draft) => {
    const retired = join(draft, '../old');
    await mkdir(retired);
    renameAll([
      ...earlier.map((entry) => ({ from: join(directory, entry), to: join(retired, entry) })),
      ...[...(await foldersIn(draft)), INDEX].map((entry) => ({
        from: join(draft, entry),
        to: join(directory, entry),
      })),
    ]);
  });
}

/** This is synchronous, so that an interrupt waits until all are done. */
function renameAll(moves: readonly { from: string; to: string }[]): void {
  for (const [done, move] of moves.entries()) {
    try {
      renameSync(move.from, move.to);
    } catch (error) {
      for (const { from, to } of moves.slice(0, done).reverse()) renameSync(to, from);
      throw error;
    }
  }
}

/** Writes every file under `parent`, so that a rename stays on one file system. */
async function withDraft(parent: string, files: Bundle['files'], use: (draft: string) => Promise<void>): Promise<void> {
  const write = async (scratch: string): Promise<void> => {
    const draft = join(scratch, 'new');
    for (const [path, text] of files) {
      await mkdir(dirname(join(draft, path)), { recursive: true });
      await writeFile(join(draft, path), text, { mode: path.endsWith('.sh') ? 0o777 : 0o666 });
    }
    await use(draft);
  };
  await withScratch(parent, write, DRAFT_PREFIX);
}

async function foldersIn(directory: string): Promise<string[]> {
  return (await readdir(directory)).filter((entry) => entry !== INDEX);
}

/** Throws where replacing the directory would take something from the user. */
async function refuseToOverwrite(directory: string, files: Bundle['files']): Promise<void> {
  const entries = (await readdir(directory, { recursive: true })).map((entry) => entry.replaceAll('\\', '/'));
  const hashes = await hashesOfEarlierBundle(directory);
  const ours = new Set(hashes && [INDEX, ...[...hashes.keys()].flatMap((file) => [file, dirname(file)])]);
  const foreign = entries.find((entry) => !ours.has(entry) && !IN_DRAFT.test(entry));
  if (foreign) {
    throw new UsageError(
      `${directory} holds ${foreign}, which is not part of an earlier bundle. Choose a new or empty directory.`,
    );
  }
  for (const file of entries.filter((entry) => hashes?.has(entry))) {
    const bytes = await readFile(join(directory, file));
    if (sha256(bytes) === hashes?.get(file) || bytes.toString() === files.get(file)) continue;
    throw new UsageError(
      `${join(directory, file)} was edited after it was bundled, and a new bundle would overwrite it. Move or delete it, or choose another directory.`,
    );
  }
}

/** The hash of each file in the directory's index, or undefined where it has no index of ours. */
async function hashesOfEarlierBundle(directory: string): Promise<Map<string, Json | undefined> | undefined> {
  const index: Json = await readFile(join(directory, INDEX), 'utf8')
    .then(JSON.parse)
    .catch(() => null);
  const targets = valueAt(index, ['targets']);
  if (valueAt(index, ['generator']) !== 'manifest-gate' || !isJsonArray(targets)) return undefined;
  const hashes = new Map<string, Json | undefined>();
  for (const target of targets) {
    const stages = valueAt(target, ['stages']);
    for (const entry of [target, valueAt(target, ['script']) ?? null, ...(isJsonArray(stages) ? stages : [])]) {
      const file = valueAt(entry, [entry === target ? 'bundle' : 'file']);
      if (typeof file === 'string') hashes.set(file, valueAt(entry, ['sha256']));
    }
  }
  return hashes;
}
