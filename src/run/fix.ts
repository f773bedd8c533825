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
import { LineIndex } from '../locate/lines.ts';
import { groupBy } from '../model/collections.ts';
import type { Fix, Outcome } from '../model/outcome.ts';
import { UsageError } from '../model/usage-error.ts';
import { compareText } from '../model/wording.ts';
import { nodeCrypto } from '../trees/crypto.ts';
import type { Host } from '../trees/host.ts';
import { uninterrupted } from '../trees/scratch.ts';
import { causeOf } from '../trees/text.ts';
import { diskTree } from '../trees/tree.ts';
import { decodeText } from '../yaml/encoding.ts';
import type { Options } from './options/options.ts';
import { run } from './run.ts';

/** A round uncovers what is under a misspelt key, so this is about the depth of a CronJob. */
const MOST_ROUNDS = 12;

/** Checks and fixes until no fix is left. The outcome is that of the files as they then are. */
export async function runAndFix(options: Options, host: Host): Promise<Outcome> {
  if (options.paths.includes('-')) throw new UsageError('--fix edits files, so it cannot take standard input');
  const tree = diskTree(host);
  const made: Fix[][] = [];
  const refused = new Map<string, string>();
  let { outcome } = await run(options, host, { maySkipUnchanged: true });
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = made.length;
    // One listener for all the files, since a signal that comes just as a listener is taken away is lost.
    await uninterrupted(async () => {
      for (const [file, fixes] of fixesByFile(outcome)) {
        const reason = refused.get(file) ?? (await writeFixes(tree.pathOf(file), fixes));
        if (reason === undefined) made.push(fixes);
        else refused.set(file, reason);
      }
    });
    if (made.length === before) break;
    ({ outcome } = await run(options, host, { maySkipUnchanged: true }));
  }
  return {
    ...outcome,
    fixed: made.flat().sort((left, right) => compareText(left.file, right.file) || left.line - right.line),
    unwritten: [...refused].map(([file, reason]) => ({ file, reason })),
  };
}

function fixesByFile({ diagnostics }: Outcome): Map<string, Fix[]> {
  const fixes = diagnostics.flatMap(({ fix }) => fix ?? []);
  return groupBy(fixes, ({ file }) => file);
}

/** Makes all of one file's fixes, or none and returns why. */
async function writeFixes(path: string, fixes: readonly Fix[]): Promise<string | undefined> {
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
  const temporary = join(dirname(path), `.manifest-gate-${nodeCrypto().randomUUID()}.tmp`);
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

/** How a file's bytes stand for its text. */
interface Encoding {
  encode(text: string): Uint8Array;
  /** The byte at an offset of the text. Offsets must not fall from one call to the next. */
  byteAt(offset: number): number;
}

/** A file's bytes with the fixes made and all else as it was. Undefined if it is not the text that they were made for. */
export function editBytes(bytes: Uint8Array, fixes: readonly Fix[]): Uint8Array | undefined {
  const text = decodeText(bytes);
  const lines = new LineIndex(text);
  if (fixes.some(({ line, lineText }) => lines.textOf(line) !== lineText)) return undefined;
  const { encode, byteAt } = encodingOf(bytes);
  const parts: Uint8Array[] = [];
  let kept = 0;
  for (const fix of fixes.toSorted((left, right) => left.line - right.line || left.column - right.column)) {
    const before = lines.spanOf(fix.line).start - 1;
    parts.push(bytes.subarray(kept, byteAt(before + fix.column)), encode(fix.replacement));
    kept = byteAt(before + fix.endColumn);
  }
  return Buffer.concat([...parts, bytes.subarray(kept)]);
}

function encodingOf(bytes: Uint8Array): Encoding {
  const byteAt = (offset: number): number => 2 + 2 * offset;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { byteAt, encode: (text) => Buffer.from(text, 'utf16le') };
  if (bytes[0] === 0xfe && bytes[1] === 0xff)
    return { byteAt, encode: (text) => Buffer.from(text, 'utf16le').swap16() };
  return utf8(bytes);
}

/** Invalid bytes cannot be encoded back, so runs beyond ASCII are measured by decoding. A scalar never ends inside one. */
function utf8(bytes: Uint8Array): Encoding {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let byte = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  let reached = 0;
  return {
    encode: (text) => Buffer.from(text),
    byteAt(offset: number): number {
      while (reached < offset) {
        const start = byte;
        while ((bytes[byte] ?? 0) >= 0x80) byte++;
        if (byte > start) reached += decoder.decode(bytes.subarray(start, byte)).length;
        else [byte, reached] = [byte + 1, reached + 1];
      }
      return byte;
    },
  };
}
