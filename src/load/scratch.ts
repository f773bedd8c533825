import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../model/usage-error.ts';
import { causeOf } from './files/text.ts';
import { undoneOnInterrupt } from './interrupt.ts';

const NO_ROOM = new Set<unknown>(['ENOSPC', 'EDQUOT', 'EFBIG']);

/** Gives `use` the real path of a new directory in `parent`, and removes it however the run ends. */
export function withScratch<T>(
  parent: string,
  use: (scratch: string) => Promise<T>,
  prefix = 'manifest-gate-',
): Promise<T> {
  let scratch: string | undefined;
  const discard = (): void => remove(scratch);
  return undoneOnInterrupt(discard, async () => {
    try {
      scratch = realpathSync.native(mkdtempSync(join(parent, prefix)));
      return await use(scratch);
    } catch (error) {
      throw scratch === undefined || isFullDisk(error) ? cannotWriteIn(parent, error) : error;
    } finally {
      discard();
    }
  });
}

export function isFullDisk(error: unknown): boolean {
  return error instanceof Error && 'code' in error && NO_ROOM.has(error.code);
}

export function cannotWriteIn(directory: string, error: unknown): UsageError {
  return new UsageError(`cannot write in ${directory}: ${causeOf(error)}`);
}

function remove(directory: string | undefined): void {
  try {
    if (directory !== undefined) rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // On Windows a virus scanner can hold a file open, which must not cost the run its verdict.
  }
}
