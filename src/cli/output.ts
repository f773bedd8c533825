import type { Writable } from 'node:stream';
import type { Host } from '../load/host.ts';
import { UsageError } from '../model/usage-error.ts';

export interface Output {
  readonly colour: boolean;
  write(text: string): Promise<void>;
}

export function outputTo(stream: Writable & { readonly isTTY?: boolean }, env: Host['env']): Output {
  // Each write's callback handles its error, but an event with no listener would crash the process.
  stream.on('error', () => {});
  return { colour: wantsColour(stream.isTTY === true, env), write: (text) => write(stream, text) };
}

function wantsColour(isTerminal: boolean, { FORCE_COLOR, NO_COLOR, TERM }: Host['env']): boolean {
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return isTerminal && TERM !== 'dumb';
}

/** A reader that has seen enough, as `head` has, is no failure and does not change the verdict. */
const READER_LEFT = new Set<unknown>(['EPIPE', 'ECONNRESET', 'ERR_STREAM_DESTROYED']);

async function write(stream: Writable, text: string): Promise<void> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((settle) => stream.write(text, settle));
  if (error && !READER_LEFT.has(error.code)) throw new UsageError(`cannot write the output: ${error.message}`);
}
