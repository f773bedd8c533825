import { posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { quote } from '../../../model/wording.ts';
import { type Allowance, ChartFault, type ChartFile, helmError } from './chart-file.ts';

const SUBCHART_ARCHIVE = /^(?:charts\/[^/]+\/)*charts\/[^/_.][^/]*\.tgz$/i;
const BLOCK = 512;
const DEEPEST = 40;

/** Replaces each archived subchart by its files, so that Helm loads nothing that the gate has not seen. */
export function unpacked(file: ChartFile, allowance: Allowance): ChartFile[] {
  if (!SUBCHART_ARCHIVE.test(file.path)) return [file];
  const refuse = (why: string): never => {
    const message = `the subchart ${quote(posix.basename(file.path))} ${why}`;
    throw new ChartFault(helmError({ file: file.origin }, message, 'Replace it with one that `helm package` made.'));
  };
  const tar = inflated(file.bytes, allowance.bytesLeft) ?? refuse('is not a gzip archive, or is too large');
  allowance.spend(tar.length);
  const entries = [...entriesOf(tar)].flatMap(({ name, bytes }) => {
    allowance.spend(0);
    const steps = name.split(/[\\/]/).slice(1);
    if (steps.includes('..')) refuse('holds a path that leads out of it');
    const path = posix.join(`${file.path}.d`, steps.join('/'));
    if (path.split('/').length > DEEPEST) refuse('is nested too deeply');
    return steps.length > 0 ? unpacked({ path, bytes, origin: file.origin, isPacked: true }, allowance) : [];
  });
  return entries.some(({ path }) => path === `${file.path}.d/Chart.yaml`) ? entries : refuse('holds no Chart.yaml');
}

function inflated(bytes: Buffer, limit: number): Buffer | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: limit });
  } catch {
    return undefined;
  }
}

/** The regular files of a tar archive. A long name comes in an entry of its own, ahead of its file. */
function* entriesOf(tar: Buffer): Generator<{ name: string; bytes: Buffer }> {
  let longName: string | undefined;
  for (let at = 0; at + BLOCK <= tar.length && tar[at] !== 0; ) {
    const field = (start: number, length: number): string => upToNul(tar.subarray(at + start, at + start + length));
    const size = Math.max(0, Number.parseInt(field(124, 12), 8) || 0);
    const bytes = tar.subarray(at + BLOCK, at + BLOCK + size);
    const type = field(156, 1);
    const prefix = field(257, 6) === 'ustar' ? field(345, 155) : '';
    if (type === '0' || type === '') yield { name: longName ?? `${prefix && `${prefix}/`}${field(0, 100)}`, bytes };
    if (type === 'x') longName = /^\d+ path=(.*)$/m.exec(upToNul(bytes))?.[1];
    else longName = type === 'L' ? upToNul(bytes) : undefined;
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}

function upToNul(bytes: Buffer): string {
  return bytes.toString().split('\0', 1)[0] ?? '';
}
