import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { UsageError } from '../model/usage-error.ts';
import { unlessFailed } from './storage.ts';
import { causeOf } from './text.ts';

const NO_ROOM = new Set<unknown>(['ENOSPC', 'EDQUOT', 'EFBIG']);
/** Windows cannot raise SIGHUP again. */
const SIGNALS: readonly NodeJS.Signals[] =
  process.platform === 'win32' ? ['SIGINT', 'SIGTERM'] : ['SIGINT', 'SIGTERM', 'SIGHUP'];

const pending = new Set<() => void>();

/** Gives `use` the real path of a new directory in `parent`, and removes it however the run ends. */
export function withScratch<T>(
  parent: string,
  use: (scratch: string) => Promise<T>,
  prefix = 'manifest-gate-',
): Promise<T> {
  let scratch: string | undefined;
  const discard = (): void => {
    // On Windows a virus scanner can hold a file open, which must not cost the run its verdict.
    unlessFailed(() => scratch && rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  };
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

/**
 * Calls `undo` if the process ends during `work`. A listener makes a signal wait for synchronous code, so there is one
 * only while there is something to undo.
 */
export async function undoneOnInterrupt<T>(undo: () => void, work: () => Promise<T>): Promise<T> {
  if (pending.size === 0) listen('on');
  pending.add(undo);
  try {
    return await work();
  } finally {
    // A signal that is waiting would be lost with its listener. After an I/O callback, the first comes before any poll.
    await setImmediate();
    await setImmediate();
    pending.delete(undo);
    if (pending.size === 0) listen('off');
  }
}

/** A signal waits until `work` is done, or awaits something. */
export function uninterrupted<T>(work: () => T | Promise<T>): Promise<T> {
  return undoneOnInterrupt(
    () => {},
    async () => work(),
  );
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', undoAll);
  for (const signal of SIGNALS) process[method](signal, endBy);
}

function endBy(signal: NodeJS.Signals): void {
  undoAll();
  listen('off');
  process.kill(process.pid, signal);
}

/** The latest first, so that a program ends before its directory goes. */
function undoAll(): void {
  for (const undo of [...pending].reverse()) undo();
}
