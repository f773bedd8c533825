import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { causeOf } from '../load/files/text.ts';
import { uninterrupted } from '../load/interrupt.ts';
import type { Fix } from '../model/outcome.ts';
import { editBytes } from './edit-bytes.ts';

/** Makes all of one file's fixes, or none and returns why. */
export async function writeFixes(path: string, fixes: readonly Fix[]): Promise<string | undefined> {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return 'it is not a regular file';
    if (stats.nlink > 1) return 'it has other hard links, which would keep the old text';
    const real = realpathSync.native(path);
    // A rename would replace a read-only file too.
    accessSync(real, constants.W_OK);
    // A signal would otherwise leave the temporary file behind.
    return await uninterrupted(() => {
      const edited = editBytes(readFileSync(real), fixes);
      if (!edited) return 'it changed during the check';
      replaceFile(real, edited, stats);
      return undefined;
    });
  } catch (error) {
    return causeOf(error);
  }
}

/** Whenever the run is cut short, the file has either all of its old bytes or all of the new. */
function replaceFile(path: string, bytes: Uint8Array, { mode, uid, gid }: Stats): void {
  const temporary = join(dirname(path), `.manifest-gate-${randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, bytes, { flag: 'wx', mode: 0o600, flush: true });
    const made = statSync(temporary);
    if (made.uid !== uid || made.gid !== gid) chownSync(temporary, uid, gid);
    chmodSync(temporary, mode & 0o7777);
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
