import { mkdtemp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { remembered } from '../../../model/maps.ts';
import type { Programs } from '../programs.ts';
import type { Assembly } from './directory.ts';
import { errorIn, runHelm, writeInto } from './program.ts';
import type { Dependency } from './tree.ts';

type Wanted = Pick<Dependency, 'name' | 'version' | 'repository'>;

/** Helm's own words may quote what a server sent, so only their meaning is passed on. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/\b40[13] (?:Unauthorized|Forbidden)|status code 40[13]|unauthorized|denied|credential/, 'it asks for credentials'],
  [/x509|tls: /, 'its certificate is not trusted'],
  [/dial tcp|proxyconnect|timeout|connection re|: EOF|\b50\d [A-Z]/, 'it cannot be reached'],
  [/not a valid chart repository|Unable to get an update/, 'it has no readable index.yaml'],
  [/constraint/, 'the version is not a valid range'],
  [/valid version|not found|404 Not Found/, 'it has no such chart or version'],
];

const downloads = new WeakMap<Programs, Map<string, Promise<Buffer | string>>>();

/** A dependency's archive, or why there is none. The targets of a run share one download. */
export function download({ name, version, repository }: Wanted, assembly: Assembly): Promise<Buffer | string> {
  const known = remembered(downloads, assembly.programs, () => new Map<string, Promise<Buffer | string>>());
  const wanted = { name, version: version || '*', repository };
  return remembered(known, JSON.stringify(wanted), () => update(wanted, assembly));
}

/** Asks Helm, whose dialect of version ranges is its own. */
export async function satisfies(version: string, range: string, assembly: Assembly): Promise<boolean> {
  if (range === version || range === '' || range === '*') return true;
  const directory = await mkdtemp(join(assembly.scratch, 'version-'));
  await writeInto(directory, 'Chart.yaml', JSON.stringify({ apiVersion: 'v2', name: 'probe', version }));
  return (
    typeof (await update({ name: 'probe', version: range, repository: `file://${directory}` }, assembly)) !== 'string'
  );
}

/** Has Helm update a chart that holds nothing but this one dependency. */
async function update(wanted: Wanted, assembly: Assembly): Promise<Buffer | string> {
  const directory = await mkdtemp(join(assembly.scratch, 'dependency-'));
  const chart = { apiVersion: 'v2', name: 'parent', version: '1.0.0', dependencies: [wanted] };
  await writeInto(directory, 'Chart.yaml', JSON.stringify(chart));
  const ran = await runHelm(['dependency', 'update', '.'], directory, assembly);
  if (ran.status === 'stopped') return ran.why;
  const [archive] = ran.status === 'succeeded' ? await readdir(join(directory, 'charts')) : [];
  if (archive) return readFile(join(directory, 'charts', archive));
  const said = `${ran.stdout}\n${errorIn(ran.stderr)}`;
  return CAUSES.find(([pattern]) => pattern.test(said))?.[1] ?? 'Helm could not download it';
}
