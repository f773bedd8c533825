import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { quote } from '../../../model/wording.ts';
import { type Allowance, ChartFault, type ChartFile, helmError } from './chart-file.ts';

const SUBCHART_ARCHIVE = /^(?:charts\/[^/]+\/)*charts\/[^/_.][^/]*\.tgz$/i;
const DEEPEST = 40;

/** Replaces each archived subchart by its files, so that Helm loads nothing that the gate has not seen. */
export async function unpacked(files: readonly ChartFile[], allowance: Allowance): Promise<ChartFile[]> {
  const parts: ChartFile[][] = [];
  for (const file of files) parts.push(SUBCHART_ARCHIVE.test(file.path) ? await filesIn(file, allowance) : [file]);
  return parts.flat();
}

async function filesIn(file: ChartFile, allowance: Allowance): Promise<ChartFile[]> {
  const refuse = (why: string): never => {
    const message = `the subchart ${quote(posix.basename(file.path))} ${why}`;
    throw new ChartFault(helmError({ file: file.origin }, message, 'Replace it with one that `helm package` made.'));
  };
  const tar = inflated(file.bytes, allowance.bytesLeft) ?? refuse('is not a gzip archive, or is too large');
  allowance.spend(tar.length);
  const members = (await regularFilesOf(tar, allowance)) ?? refuse('is not a whole tar archive');
  const own = members.flatMap(({ name, bytes }) => {
    const steps = name.split(/[\\/]/).slice(1);
    if (steps.includes('..')) refuse('holds a path that leads out of it');
    const path = posix.join(`${file.path}.d`, steps.join('/'));
    if (path.split('/').length > DEEPEST) refuse('is nested too deeply');
    return steps.length > 0 ? [{ path, bytes, origin: file.origin, isPacked: true }] : [];
  });
  const entries = await unpacked(own, allowance);
  return entries.some(({ path }) => path === `${file.path}.d/Chart.yaml`) ? entries : refuse('holds no Chart.yaml');
}

function inflated(bytes: Buffer, limit: number): Buffer | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: limit });
  } catch {
    return undefined;
  }
}

async function regularFilesOf(
  tar: Buffer,
  allowance: Allowance,
): Promise<{ name: string; bytes: Buffer }[] | undefined> {
  const entries = (await import('tar-stream')).default.extract();
  entries.end(tar);
  const files = [];
  try {
    for await (const entry of entries) {
      allowance.spend(0);
      // The library waits for ever for the content of a directory that claims to have some.
      if (entry.header.type === 'directory') continue;
      const bytes = await buffer(entry);
      if (entry.header.type === 'file') files.push({ name: entry.header.name, bytes });
    }
    return files;
  } catch (error) {
    if (error instanceof ChartFault) throw error;
    return undefined;
  }
}
