import type { Writable } from 'node:stream';
import { harmless } from '../format/harmless.ts';
import type { Host } from '../load/host.ts';

type Terminal = Writable & { readonly isTTY?: boolean; readonly columns?: number };

const CLEAR_LINE = '\r\u001b[K';

/** One line that rewrites itself. A log or a pipe gets none. */
export function progressOn(stream: Terminal, { TERM }: Host['env']): Host['showProgress'] {
  if (!stream.isTTY || TERM === 'dumb') return undefined;
  return (text) => stream.write(CLEAR_LINE + harmless(text).slice(0, (stream.columns || 80) - 1));
}
