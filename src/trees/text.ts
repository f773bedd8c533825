import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import type { Finding } from '../model/finding.ts';
import { decodeChunks, decodeText } from '../yaml/encoding.ts';

const LARGEST_MIB = 64;
const LARGEST_BYTES = LARGEST_MIB * 2 ** 20;
const PIPE_CHUNK_BYTES = 2 ** 16;
const SCANNED_BYTES = 8 * LARGEST_BYTES;

/** Why a file or directory gave nothing. */
export type ReadFailure = Omit<Finding, 'at'>;

export const TOO_LARGE: ReadFailure = {
  rule: 'gate/file-too-large',
  reason: 'tooLong',
  message: `the file is larger than ${LARGEST_MIB} MiB and was not read`,
  help: 'Split it into smaller files, or exclude it if it is no manifest.',
};

export function readText(path: string): string | ReadFailure {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const { size } = fstatSync(descriptor);
    return size > LARGEST_BYTES ? TOO_LARGE : decodeText(readUpToLimit(descriptor, size));
  } catch (error) {
    return readFailure('file', error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A file's text, a piece at a time. It ends early, so that gigabytes of data do not hold up the run. */
export function readChunks(path: string): Iterable<string> {
  return decodeChunks(bytesOf(path));
}

function* bytesOf(path: string): Generator<Uint8Array> {
  const descriptor = openSync(path, 'r');
  try {
    for (let total = 0; total < SCANNED_BYTES; total += PIPE_CHUNK_BYTES) {
      const chunk = Buffer.allocUnsafe(PIPE_CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function textWithinLimit(bytes: Uint8Array): string | ReadFailure {
  return bytes.length > LARGEST_BYTES ? TOO_LARGE : decodeText(bytes);
}

/** Stops just past the limit, where `textOf` refuses the bytes: a stream may never end. */
export async function readStream(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    total += chunk.length;
    if (total > LARGEST_BYTES) break;
  }
  return Buffer.concat(chunks);
}

/** A pipe, such as the shell's `<(...)`, reports no size and may never end. */
function readUpToLimit(descriptor: number, size: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  let total = 0;
  while (size === 0 ? total <= LARGEST_BYTES : total < size) {
    const chunk = Buffer.allocUnsafe(size || PIPE_CHUNK_BYTES);
    const length = readSync(descriptor, chunk);
    if (length === 0) break;
    chunks.push(chunk.subarray(0, length));
    total += length;
  }
  return (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);
}

export function readFailure(what: 'file' | 'directory', error: unknown): ReadFailure {
  return {
    rule: 'gate/unreadable-file',
    reason: 'invalid',
    message: `the ${what} cannot be read: ${causeOf(error)}`,
    help: `Make the ${what} readable, or exclude it.`,
  };
}

/** The system's own words, without the absolute path that Node adds to them. */
export function causeOf(error: unknown): string {
  const errno = error instanceof Error && 'errno' in error ? error.errno : undefined;
  const known = typeof errno === 'number' ? getSystemErrorMap().get(errno) : undefined;
  if (!known) throw error;
  return known[1];
}
