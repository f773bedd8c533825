import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Bundle } from '../model/bundle.ts';
import { isJsonArray, type Json } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { UsageError } from '../model/usage-error.ts';

const INDEX = 'index.json';

/** Writes a bundle to a directory that is absent, empty or holds only an earlier bundle. */
export async function writeBundle(bundle: Bundle, directory: string): Promise<void> {
  try {
    await mkdir(directory, { recursive: true });
    const stranger = await findStranger(directory);
    if (stranger) {
      throw new UsageError(
        `${directory} holds ${stranger}, which is not part of an earlier bundle. Choose a new or empty directory.`,
      );
    }
    await replaceContents(directory, bundle.files);
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    throw new UsageError(`cannot write the bundle to ${directory}: ${error.message}`);
  }
}

/**
 * Nothing changes until every file is written, and the index arrives last. The directory itself stays, because it may
 * have permissions of its own, or be a mount point or the working directory.
 */
async function replaceContents(directory: string, files: Bundle['files']): Promise<void> {
  const earlier = await foldersIn(directory);
  const scratch = await mkdtemp(join(directory, '.writing-'));
  try {
    for (const [path, text] of files) {
      await mkdir(dirname(join(scratch, path)), { recursive: true });
      await writeFile(join(scratch, path), text);
    }
    for (const folder of earlier) await rm(join(directory, folder), { recursive: true });
    for (const entry of [...(await foldersIn(scratch)), INDEX])
      await rename(join(scratch, entry), join(directory, entry));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function foldersIn(directory: string): Promise<string[]> {
  return (await readdir(directory)).filter((entry) => entry !== INDEX);
}

/** The first entry that replacing the directory would take from the user. */
async function findStranger(directory: string): Promise<string | undefined> {
  const entries = await readdir(directory, { recursive: true });
  const ours = await pathsOfEarlierBundle(directory);
  return entries.map((entry) => entry.replaceAll('\\', '/')).find((entry) => !ours.has(entry));
}

async function pathsOfEarlierBundle(directory: string): Promise<ReadonlySet<string>> {
  const index: Json = await readFile(join(directory, INDEX), 'utf8')
    .then(JSON.parse)
    .catch(() => null);
  const targets = valueAt(index, ['targets']);
  if (valueAt(index, ['generator']) !== 'manifest-gate' || !isJsonArray(targets)) return new Set();
  const files = targets.map((target) => valueAt(target, ['bundle'])).filter((file) => typeof file === 'string');
  return new Set([INDEX, ...files, ...files.map((file) => dirname(file))]);
}
