import { setImmediate } from 'node:timers/promises';

/** Windows cannot raise SIGHUP again. */
const SIGNALS: readonly NodeJS.Signals[] =
  process.platform === 'win32' ? ['SIGINT', 'SIGTERM'] : ['SIGINT', 'SIGTERM', 'SIGHUP'];

const pending = new Set<() => void>();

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
