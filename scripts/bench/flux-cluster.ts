import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { appChart, CHART_VERSION, type ChartFiles, operatorChart } from './charts.ts';
import { commitAll, write } from './projects.ts';

/** One app in so many is an operator, and the others each have an object of its kind. */
const APPS_PER_TEAM = 10;
const SHARED_CHART = 'app';

export interface FluxCluster {
  /** A repository with one commit. */
  readonly directory: string;
  /** A shell script that runs Helm or Kustomize once for each target. */
  readonly renderAll: string;
}

/** A Helm repository: the folder that is served, and its address. */
export interface ChartRepository {
  readonly folder: string;
  readonly url: string;
}

interface App {
  readonly name: string;
  readonly team: string;
  readonly chart: string;
  readonly tag: string;
}

/** Packages the charts of a cluster of up to that many apps. */
export function publishCharts({ folder }: ChartRepository, apps: number): void {
  const names = [...new Set(appsOf(apps).map(({ chart }) => chart))];
  for (const name of names) {
    const files: ChartFiles = name === SHARED_CHART ? appChart(name) : operatorChart(name);
    for (const [path, text] of Object.entries(files)) write(join(folder, name, path), text);
  }
  execFileSync('helm', ['package', ...names], { cwd: folder });
  execFileSync('helm', ['repo', 'index', '.'], { cwd: folder });
}

/** Each app has a Flux Kustomization, a kustomization and a HelmRelease of a remote chart. */
export function writeFluxCluster(directory: string, apps: number, charts: ChartRepository): FluxCluster {
  const all = appsOf(apps);
  const teams = [...new Set(all.map(({ team }) => team))];
  const source = {
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind: 'HelmRepository',
    metadata: { name: 'charts', namespace: 'flux-system' },
    spec: { interval: '1h', url: charts.url },
  };
  const namespaces = teams.map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }));
  writeObjects(join(directory, 'cluster', 'setup.yaml'), source, ...namespaces);
  for (const app of all) {
    writeObjects(join(directory, 'cluster', `${app.name}.yaml`), fluxKustomization(app));
    writeApp(directory, app);
    // Flux has these in the HelmRelease, and `helm template` needs a file.
    writeObjects(join(charts.folder, 'values', `${app.name}.yaml`), valuesOf(app));
  }
  commitAll(directory);
  const commands = all.flatMap(({ name, team, chart }) => [
    `kustomize build apps/${name}`,
    `helm template ${name} "$1/${chart}-${CHART_VERSION}.tgz" -n ${team} --include-crds -f "$1/values/${name}.yaml"`,
  ]);
  return { directory, renderAll: ['set -e', 'exec > /dev/null', ...commands].join('\n') };
}

/** Changes one line: the image tag in the last app's HelmRelease. */
export function changeImageTag({ directory }: FluxCluster, apps: number): void {
  for (const app of appsOf(apps).slice(-1)) writeApp(directory, { ...app, tag: '2.0.0' });
}

function appsOf(count: number): App[] {
  return Array.from({ length: count }, (_, index) => {
    const team = `team-${Math.floor(index / APPS_PER_TEAM)}`;
    const operator = index % APPS_PER_TEAM === 0 ? `${team}-operator` : undefined;
    return { name: operator ?? `app-${index}`, team, chart: operator ?? SHARED_CHART, tag: `1.${index}.0` };
  });
}

function fluxKustomization({ name, team, chart }: App): object {
  return {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name, namespace: 'flux-system' },
    spec: {
      interval: '1h',
      path: `./apps/${name}`,
      prune: true,
      wait: true,
      sourceRef: { kind: 'GitRepository', name: 'flux-system' },
      targetNamespace: team,
      dependsOn: chart === SHARED_CHART ? [{ name: `${team}-operator` }] : [],
    },
  };
}

function writeApp(directory: string, app: App): void {
  const { name, team, chart } = app;
  const sourceRef = { kind: 'HelmRepository', name: 'charts', namespace: 'flux-system' };
  const release = {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name },
    spec: { interval: '1h', chart: { spec: { chart, version: CHART_VERSION, sourceRef } }, values: valuesOf(app) },
  };
  const database = {
    apiVersion: `${team}-operator.example.com/v1`,
    kind: 'Database',
    metadata: { name },
    spec: { section0: { field0: name, field1: team } },
  };
  const files = { 'release.yaml': release, ...(chart === SHARED_CHART && { 'database.yaml': database }) };
  for (const [file, object] of Object.entries({ ...files, 'kustomization.yaml': { resources: Object.keys(files) } }))
    writeObjects(join(directory, 'apps', name, file), object);
}

function valuesOf({ name, tag }: App): object {
  return {
    image: { repository: `registry.example.com/${name}`, tag },
    env: { LOG_LEVEL: 'info', NAME: name },
    host: `${name}.example.com`,
    storage: '1Gi',
  };
}

function writeObjects(file: string, ...objects: readonly object[]): void {
  write(file, objects.map((object) => stringify(object)).join('---\n'));
}
