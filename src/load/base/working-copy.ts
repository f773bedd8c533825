import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sha256 } from '../digest.ts';
import { linkStatOf, realPathOf } from '../files/workspace.ts';

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize (\d+)\n$/;
const LONGEST_POINTER = 200;

/** A blob as a checkout gives it. No filter is run: the working copy shows what LFS and line endings made of it. */
export function asCheckedOut(blob: Buffer, root: string, path: string): Buffer {
  const size = linkStatOf(join(root, path))?.size ?? 0;
  const [, hash, length] = (blob.length < LONGEST_POINTER && LFS_POINTER.exec(blob.toString())) || [];
  const mayBeConverted = hash ? size === Number(length) : size > blob.length && size <= 2 * blob.length;
  const copy = mayBeConverted ? workingCopy(root, path) : undefined;
  if (!copy) return blob;
  const isSame = hash ? sha256(copy) === hash : withLineFeeds(copy).equals(blob);
  return isSame ? copy : blob;
}

/** The working copy at a path, if it is that blob. */
export function copyOfBlob(id: string, root: string, path: string): Buffer | undefined {
  const copy = workingCopy(root, path);
  return copy && (blobId(copy) === id || blobId(withLineFeeds(copy)) === id) ? copy : undefined;
}

/** A file's bytes or a link's target. Nothing is read through a link. */
function workingCopy(root: string, path: string): Buffer | undefined {
  const place = join(root, path);
  if (realPathOf(dirname(place)) !== dirname(place)) return undefined;
  const stat = linkStatOf(place);
  if (stat?.isSymbolicLink()) return readlinkSync(place, 'buffer');
  return stat?.isFile() ? readFileSync(place) : undefined;
}

function withLineFeeds(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

function blobId(bytes: Buffer): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}
