import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import type { Json } from '../../src/model/json.ts';

// What the rounds that install whole projects share: their files on disk, and trying several at a time.

/** More than the cores, since the programs also wait for the server. */
const CONCURRENT_CASES = Math.min(availableParallelism() * 2, 8);

/** The seeds' namespace. Each installation puts its own name in its place, so that none meets another. */
export const TENANT = 'shop0000';

/** A key with this ending is written without it, since an object cannot hold one key twice. */
export const AGAIN = '__again';

export type Files = Readonly<Record<string, string>>;

export async function writeFiles(directory: string, files: Files, tenant = TENANT): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), text.replaceAll(TENANT, tenant));
  }
}

export function yamlOf(value: Json): string {
  return stringify(value, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 }).replaceAll(AGAIN, '');
}

export async function withDirectory<T>(use: (directory: string) => Promise<T>): Promise<T> {
  const directory = await realpath(await mkdtemp(join(tmpdir(), 'manifest-gate-trial-')));
  try {
    return await use(directory);
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

export async function mapConcurrently<T, R>(items: readonly T[], map: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await map(item);
  };
  await Promise.all(Array.from({ length: CONCURRENT_CASES }, work));
  return results;
}
