import { getSystemErrorMap } from 'node:util';
import type { Finding } from '../model/finding.ts';

const LARGEST_MIB = 64;
export const LARGEST_FILE: number = LARGEST_MIB * 2 ** 20;

/** Why a file or directory gave nothing. */
export interface ReadFailure {
  /** A clause, for a message of the caller's own. */
  readonly cause: string;
  readonly finding: Omit<Finding, 'at'>;
}

const TOO_LARGE_CAUSE = `the file is larger than ${LARGEST_MIB} MiB and was not read`;

export const TOO_LARGE: ReadFailure = {
  cause: TOO_LARGE_CAUSE,
  finding: {
    rule: 'gate/file-too-large',
    reason: 'tooLong',
    message: TOO_LARGE_CAUSE,
    help: 'Split it into smaller files, or exclude it if it is no manifest.',
  },
};

export function readFailure(what: 'file' | 'directory', error: unknown): ReadFailure {
  const cause = causeOf(error);
  const wording = {
    message: `the ${what} cannot be read: ${cause}`,
    help: `Make the ${what} readable, or exclude it.`,
  };
  return { cause, finding: { rule: 'gate/unreadable-file', reason: 'invalid', ...wording } };
}

/** The system's own words, without the absolute path that Node adds to them. Any other error is thrown again. */
export function causeOf(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  const known = new Map<unknown, string>(getSystemErrorMap().values()).get(code);
  if (!known) throw error;
  return known;
}

/** A stream may never end, so this stops just past the limit, and the caller then refuses the bytes. */
export async function readStream(
  stream: AsyncIterable<Uint8Array>,
  limit: number = LARGEST_FILE,
  onChunk?: () => void,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  for await (const chunk of stream) {
    onChunk?.();
    chunks.push(chunk);
    total += chunk.length;
    if (total > limit) break;
  }
  return Buffer.concat(chunks);
}
