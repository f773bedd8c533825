import { tmpdir } from 'node:os';
import type { FetchFailure } from '../../fetch/connection.ts';
import { isWholeVersion } from '../../fetch/versions.ts';
import { parseJson } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { quote } from '../../model/wording.ts';
import { withScratch } from '../../trees/scratch.ts';
import type { Programs } from '../programs.ts';
import { runHelm, writeInto } from './command.ts';

/**
 * Asks Helm, whose dialect of version ranges Flux and Argo CD share. It searches an index on the disk, and contacts
 * nothing.
 */
export async function newestIn(
  range: string,
  versions: readonly string[],
  programs: Programs,
): Promise<string | FetchFailure> {
  // "1.2" is a range too, and may ask for 1.2.3.
  if (isWholeVersion(range) && versions.includes(range)) return range;
  const helm = programs.find('helm');
  if (!helm) return { cause: 'it takes helm to choose from a range', help: 'Put helm on PATH.' };
  return withScratch(tmpdir(), async (scratch) => {
    const chart = versions.map((version) => ({ apiVersion: 'v2', name: 'chart', version }));
    writeInto(scratch, 'local-index.yaml', JSON.stringify({ apiVersion: 'v1', entries: { chart } }));
    writeInto(scratch, 'repositories.yaml', JSON.stringify({ repositories: [{ name: 'local' }] }));
    const places = ['--repository-config=repositories.yaml', '--repository-cache=.'];
    const args = ['search', 'repo', `--version=${range}`, '--output=json', ...places];
    const ran = await runHelm(args, scratch, { helm, programs, scratch });
    if (ran.status === 'stopped') return { cause: `Helm was stopped: ${ran.why}` };
    if (ran.status === 'failed') {
      return /constraint/.test(ran.stderr)
        ? { cause: `${quote(range)} is not a valid range`, fault: 'content' }
        : { cause: `helm failed to choose from the range ${quote(range)}`, help: 'Put a working helm on PATH.' };
    }
    const found = valueAt(parseJson(ran.stdout) ?? null, [0, 'version']);
    return typeof found === 'string' ? found : { cause: `it has no version in ${quote(range)}`, fault: 'version' };
  });
}
