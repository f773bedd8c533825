import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { ChartDownloader, ChartReference } from '../../fetch/charts.ts';
import type { FetchFailure } from '../../fetch/failure.ts';
import { remembered } from '../../model/collections.ts';
import { parseJson } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import type { Programs } from '../programs.ts';
import { runHelm, writeInto } from './command.ts';
import type { ChartContext } from './directory.ts';

interface Downloads {
  readonly downloader: Promise<ChartDownloader>;
  readonly archives: Map<string, Promise<Buffer | FetchFailure>>;
}

const downloads = new WeakMap<Programs, Downloads>();

/** A dependency's archive, or why there is none. The targets of a run share one download. */
export function download(
  { name, version, repository }: ChartReference,
  context: ChartContext,
): Promise<Buffer | FetchFailure> {
  const { downloader, archives } = remembered(downloads, context.programs, () => ({
    downloader: import('../../fetch/charts.ts').then(({ ChartDownloader }) => new ChartDownloader(context.host)),
    archives: new Map(),
  }));
  const wanted = { name, version: version || '*', repository };
  return remembered(archives, JSON.stringify(wanted), async () =>
    (await downloader).archiveOf(wanted, (versions) => newestIn(wanted.version, versions, context)),
  );
}

export async function satisfies(version: string, range: string, context: ChartContext): Promise<boolean> {
  return range === '' || range === '*' || typeof (await newestIn(range, [version], context)) === 'string';
}

/** Asks Helm, whose dialect of version ranges is its own. It searches an index on the disk, and contacts nothing. */
async function newestIn(
  range: string,
  versions: readonly string[],
  context: ChartContext,
): Promise<string | FetchFailure> {
  // "1.2" is a range too, and may ask for 1.2.3.
  if (/^v?\d+\.\d+\.\d/.test(range) && versions.includes(range)) return range;
  const directory = await mkdtemp(join(context.scratch, 'versions-'));
  const chart = versions.map((version) => ({ apiVersion: 'v2', name: 'chart', version }));
  await writeInto(directory, 'local-index.yaml', JSON.stringify({ apiVersion: 'v1', entries: { chart } }));
  await writeInto(directory, 'repositories.yaml', JSON.stringify({ repositories: [{ name: 'local' }] }));
  const places = ['--repository-config=repositories.yaml', '--repository-cache=.'];
  const ran = await runHelm(['search', 'repo', `--version=${range}`, '--output=json', ...places], directory, context);
  if (ran.status === 'stopped') return { cause: `Helm was stopped: ${ran.why}` };
  if (ran.status === 'failed') return { cause: 'the version is not a valid range' };
  const found = valueAt(parseJson(ran.stdout) ?? null, [0, 'version']);
  return typeof found === 'string' ? found : { cause: 'it has no such chart or version' };
}
