import { fstatSync, writeFileSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { harmless } from '../format/escape.ts';
import { UsageError } from '../model/usage-error.ts';
import type { Host } from '../trees/host.ts';

export interface Output {
  readonly colour: boolean;
  write(text: string): Promise<void>;
}

type Stream = Writable & { readonly isTTY?: boolean; readonly fd?: number; readonly columns?: number };

/** A reader that has seen enough, as `head` has, is no failure and does not change the verdict. */
const READER_LEFT = new Set<unknown>(['EPIPE', 'ECONNRESET', 'ERR_STREAM_DESTROYED']);
const CLEAR_LINE = '\r\u001b[K';

export function outputTo(stream: Stream, env: Host['env']): Output {
  // Each write's callback handles its error, but an event with no listener would crash the process.
  stream.on('error', () => {});
  return { colour: wantsColour(stream.isTTY === true, env), write: (text) => write(stream, text) };
}

function wantsColour(isTerminal: boolean, { FORCE_COLOR, NO_COLOR, TERM }: Host['env']): boolean {
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return isTerminal && TERM !== 'dumb';
}

async function write(stream: Stream, text: string): Promise<void> {
  await writeWhole(stream, text).catch((error: NodeJS.ErrnoException) => {
    if (!READER_LEFT.has(error.code)) throw new UsageError(`cannot write the output: ${error.message}`);
  });
}

async function writeWhole(stream: Stream, text: string): Promise<void> {
  // Node's stream for a file reports success for a write that a filling disk has cut short.
  if (stream.fd !== undefined && fstatSync(stream.fd).isFile()) return writeFileSync(stream.fd, text);
  return new Promise((resolve, reject) => stream.write(text, (error) => (error ? reject(error) : resolve())));
}

/** Shows progress in one line that rewrites itself. A log or a pipe cannot. */
export function progressOn(stream: Stream, { TERM }: Host['env']): Host['showProgress'] {
  if (!stream.isTTY || TERM === 'dumb') return undefined;
  return (text) => stream.write(CLEAR_LINE + harmless(text).slice(0, (stream.columns || 80) - 1));
}

/** Whether two streams lead to one place, as after `2>&1`. In doubt they do. */
export function isSamePlace(left: Stream, right: Stream): boolean {
  try {
    const [one, other] = [left, right].map(({ fd = -1 }) => fstatSync(fd));
    return one?.dev === other?.dev && one?.ino === other?.ino;
  } catch {
    return true;
  }
}
