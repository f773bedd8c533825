import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from './figures.ts';
import {
  type ChartRepository,
  changeImageTag,
  type FluxCluster,
  publishCharts,
  writeFluxCluster,
} from './flux-cluster.ts';
import { type Command, interleave, type Measured, measure } from './measure.ts';
import { objectsCheckedBy, type Setup } from './scenarios.ts';

const APPS = 50;
/** Two cores that never wait would give 0.5. */
const BOTH_CORES_BUSY = 0.65;
/** The public catalogues are the only hosts that a generated cluster would lead to. */
const ONLY_LOOPBACK = ['--catalogues', 'off'];
/** Nothing listens at this proxy, so a run reaches only loopback. */
const NO_NETWORK = Object.fromEntries(
  Object.entries({
    HTTP_PROXY: 'http://127.0.0.1:1',
    HTTPS_PROXY: 'http://127.0.0.1:1',
    NO_PROXY: '127.0.0.1',
  }).flatMap(([name, value]) => [name, name.toLowerCase()].map((spelling) => [spelling, value])),
);

/** A cold audit beside the renderers alone, and beside one of ten times the apps. */
export function timeFluxAudit(setup: Setup): Promise<Results> {
  return withCharts(setup, 'audit', 10 * APPS, (charts) => {
    const clusterOf = (apps: number): FluxCluster =>
      writeFluxCluster(join(setup.scratch, `flux-${apps}`), apps, charts);
    const [small, large] = [clusterOf(APPS), clusterOf(10 * APPS)];
    const cache = join(setup.scratch, 'cold-cache');
    const audit = (cwd: string): Command => ({
      program: process.execPath,
      args: [setup.cli, 'check', ...ONLY_LOOPBACK],
      cwd,
      env: { ...NO_NETWORK, XDG_CACHE_HOME: cache },
      prepare: () => rmSync(cache, { recursive: true, force: true }),
    });
    const renderers = { program: 'sh', args: ['-c', small.renderAll, 'sh', charts.folder], cwd: small.directory };
    const [gate, alone] = interleave([audit(small.directory), renderers], setup.rounds);
    if (!gate || !alone) throw new Error('the audit was not measured');
    // It takes so long that one run evens out the noise.
    const grown = measure(audit(large.directory));
    return {
      costs: [
        [`gate, cold audit of ${APPS} Flux apps, ${objectsOfAllCharts(gate)} objects`, gate],
        ['Helm or Kustomize once for each of their targets', alone],
        [`gate, cold audit of ${10 * APPS} Flux apps, ${objectsOfAllCharts(grown)} objects`, grown],
      ],
      figures: [
        { name: "Cold audit: times the renderers' CPU time", value: gate.cpu / alone.cpu, bar: 1.5 },
        { name: 'Cold audit: wall time for a second of CPU', value: gate.wall / gate.cpu, bar: BOTH_CORES_BUSY },
        { name: 'Cold audit: peak MiB', value: gate.mebibytes, bar: 400 },
        { name: 'Ten times the apps: times the CPU time', value: grown.cpu / gate.cpu, bar: 11 },
      ],
    };
  });
}

/** An uncommitted edit with a warm cache, in `repository` or else in a generated cluster, beside an earlier build. */
export async function timeFluxChange(setup: Setup, repository: string | undefined): Promise<Results> {
  if (repository) return compareBuilds(setup, repository, ['--offline']);
  return withCharts(setup, 'change', APPS, (charts) => {
    const cluster = writeFluxCluster(join(setup.scratch, 'flux-changed'), APPS, charts);
    changeImageTag(cluster, APPS);
    return compareBuilds(setup, cluster.directory, ONLY_LOOPBACK, {
      XDG_CACHE_HOME: join(setup.scratch, 'warm-cache'),
    });
  });
}

/** The round that does not count fills the cache of renders. */
function compareBuilds(setup: Setup, cwd: string, flags: readonly string[], env?: Command['env']): Results {
  const check = (cli: string, ...more: readonly string[]): Command => ({
    program: process.execPath,
    args: [cli, 'check', '--base', 'HEAD', '--fail-on', 'never', ...more],
    cwd,
    env: { ...NO_NETWORK, ...env },
  });
  const builds = [check(setup.cli, ...flags), ...(setup.oldCli ? [check(setup.oldCli)] : [])];
  const [gate, old] = interleave(builds, setup.rounds);
  if (!gate) throw new Error('the change was not measured');
  return {
    costs: [
      [`gate, one changed line, ${objectsCheckedBy(gate)} objects`, gate],
      ...(old ? [[`release 1.0, the same change, ${objectsCheckedBy(old)} objects`, old] as const] : []),
    ],
    figures: [
      { name: "One changed line: share of release 1.0's CPU time", value: old && gate.cpu / old.cpu, bar: 0.1 },
    ],
  };
}

async function withCharts<T>(
  setup: Setup,
  name: string,
  apps: number,
  use: (charts: ChartRepository) => T,
): Promise<T> {
  const folder = join(setup.scratch, `charts-for-${name}`);
  mkdirSync(folder);
  const server = fork(new URL('file-server.ts', import.meta.url), [folder]);
  try {
    const [{ port }] = await once(server, 'message');
    const charts = { folder, url: `http://127.0.0.1:${port}` };
    publishCharts(charts, apps);
    return use(charts);
  } finally {
    server.kill();
  }
}

/** A run that could not download or render a chart would look fast. */
function objectsOfAllCharts(run: Measured): number {
  if (/could not be (?:downloaded|rendered)/.test(run.output)) throw new Error(`a chart is missing:\n${run.output}`);
  return objectsCheckedBy(run);
}
