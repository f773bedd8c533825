import { mkdir, mkdtemp, readdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Bundle } from '../model/bundle.ts';
import { isJsonArray, type Json } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { UsageError } from '../model/usage-error.ts';

/** Writes a bundle whole or not at all, to a directory that is absent, empty or holds only an earlier bundle. */
export async function writeBundle(bundle: Bundle, directory: string): Promise<void> {
  try {
    const destination = await realpath(directory).catch(() => directory);
    const stranger = await findStranger(destination);
    if (stranger) {
      throw new UsageError(
        `${directory} holds ${stranger}, which is not part of an earlier bundle. Choose a new or empty directory.`,
      );
    }
    await replaceDirectory(destination, bundle.files);
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    throw new UsageError(`cannot write the bundle to ${directory}: ${error.message}`);
  }
}

async function replaceDirectory(directory: string, files: Bundle['files']): Promise<void> {
  await mkdir(dirname(directory), { recursive: true });
  // Beside the destination, because a rename is atomic only within one file system.
  const scratch = await mkdtemp(join(dirname(directory), `.${basename(directory)}-`));
  try {
    for (const [path, text] of files) {
      await mkdir(dirname(join(scratch, 'new', path)), { recursive: true });
      await writeFile(join(scratch, 'new', path), text);
    }
    await rename(directory, join(scratch, 'old')).catch(unlessAbsent);
    await rename(join(scratch, 'new'), directory);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** The first entry that replacing the directory would take from the user. */
async function findStranger(directory: string): Promise<string | undefined> {
  const entries = await readdir(directory, { recursive: true }).catch(unlessAbsent);
  if (!entries?.length) return undefined;
  const ours = await pathsOfEarlierBundle(directory);
  return entries.map((entry) => entry.replaceAll('\\', '/')).find((entry) => !ours.has(entry));
}

async function pathsOfEarlierBundle(directory: string): Promise<ReadonlySet<string>> {
  const index: Json = await readFile(join(directory, 'index.json'), 'utf8')
    .then(JSON.parse)
    .catch(() => null);
  const targets = valueAt(index, ['targets']);
  if (valueAt(index, ['generator']) !== 'manifest-gate' || !isJsonArray(targets)) return new Set();
  const files = targets.map((target) => valueAt(target, ['bundle'])).filter((file) => typeof file === 'string');
  return new Set(['index.json', ...files, ...files.map((file) => dirname(file))]);
}

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}
