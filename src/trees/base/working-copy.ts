import { lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { blobIdsOf, withLineFeeds } from '../git.ts';
import { sha256 } from '../paths.ts';
import { DISK, linkStatOf } from '../storage.ts';
import { LARGEST_FILE } from '../text.ts';
import type { GitTreeEntry } from './snapshot.ts';
import type { GitObjects } from './store.ts';

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize (\d+)\n$/;
const INDEX_ENTRY = /\d+ (\w+) 0\t([^\0]+)\0.*\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+)/g;
const LONGEST_POINTER = 200;

/** A blob as a checkout gives it. No filter is run: the working copy shows what LFS and line endings made of it. */
export function asCheckedOut(blob: Buffer, root: string, path: string): Buffer {
  const size = linkStatOf(join(root, path))?.size ?? 0;
  const [, hash, length] = (blob.length < LONGEST_POINTER && LFS_POINTER.exec(blob.toString())) || [];
  const mayBeConverted = hash ? size === Number(length) : size > blob.length && size <= 2 * blob.length;
  const copy = mayBeConverted ? workingCopy(root, path) : undefined;
  if (hash) return copy && sha256(copy) === hash ? copy : (storedByLfs(hash, root) ?? blob);
  return copy && withLineFeeds(copy).equals(blob) ? copy : blob;
}

/** LFS keeps each version of a file that was ever added or checked out in this clone. */
function storedByLfs(hash: string, root: string): Buffer | undefined {
  const path = join('.git', 'lfs', 'objects', hash.slice(0, 2), hash.slice(2, 4), hash);
  const stored = workingCopy(root, path, LARGEST_FILE);
  return stored && sha256(stored) === hash ? stored : undefined;
}

/** What a filter such as git-crypt made of a blob: the working copy, if the index shows that nothing has touched it since. */
export function untouchedCopies(store: GitObjects): (entry: GitTreeEntry) => Buffer | undefined {
  const listing = store.ask('ls-files', '-z', '--stage', '--debug', '--', ':(exclude,attr:!filter)') ?? '';
  const index = new Map([...listing.matchAll(INDEX_ENTRY)].map(([, id, path, ...stat]) => [`${id} ${path}`, stat]));
  return ({ id, path }) => {
    const [seconds, nanoseconds = '', size] = index.get(`${id} ${path}`) ?? [];
    if (seconds === undefined || Number(size) > LARGEST_FILE) return undefined;
    const stat = lstatSync(join(store.root, path), { bigint: true, throwIfNoEntry: false });
    const isUntouched = `${stat?.mtimeNs} ${stat?.size}` === `${seconds}${nanoseconds.padStart(9, '0')} ${size}`;
    return isUntouched ? workingCopy(store.root, path) : undefined;
  };
}

/** The working copy at a path, if it is that blob. */
export function copyOfBlob(id: string, root: string, path: string): Buffer | undefined {
  const copy = workingCopy(root, path);
  return copy && blobIdsOf(copy, id).includes(id) ? copy : undefined;
}

/** A file's bytes or a link's target. Nothing is read through a link. */
function workingCopy(root: string, path: string, limit: number = Number.MAX_SAFE_INTEGER): Buffer | undefined {
  const place = join(root, path);
  if (DISK.realPathOf(dirname(place)) !== dirname(place)) return undefined;
  const type = DISK.entryAt(place);
  if (type === 'link') return Buffer.from(DISK.linkTarget(place));
  return type === 'file' ? DISK.read(place, limit) : undefined;
}
