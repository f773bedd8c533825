import type { VersionSuffix } from '../../model/chart-release.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { quote } from '../../model/wording.ts';
import type { Unit } from '../../read/unit.ts';
import { LONGEST_RELEASE_NAME } from '../../render/helm/release-name.ts';
import { sha256 } from '../../trees/paths.ts';
import type { DeployingObject, Expander, KnownObject } from '../deploying-object.ts';
import { chartPathIn, download } from '../downloads.ts';
import { attempt, notReproducible, refusedSetting, requireText, type SpecField } from '../spec-field.ts';
import { hookStrategyOf, postRenderersOf } from './post-renderers.ts';
import { releaseValuesOf } from './release-values.ts';
import { hasCredentials, placeIn, remoteClusterOf, type SourcePlace, unknownSource } from './sources.ts';

export const fluxHelmRelease: Expander = {
  expand: (by) => attempt(() => unitOf(by)),
  referencesOf: ({ spec }) => [
    spec.at('chartRef'),
    spec.at('chart', 'spec', 'sourceRef'),
    ...spec.at('valuesFrom').items,
  ],
  destinationOf: remoteClusterOf,
};

/** A release's chart, and the field that names it. */
interface ChartPlace extends SourcePlace {
  readonly at: SpecField;
  /** The files that take the place of the chart's own values. */
  readonly valuesFiles: readonly string[];
  readonly versionSuffix: VersionSuffix | undefined;
}

async function unitOf(by: DeployingObject): Promise<Unit | undefined> {
  const { spec } = by;
  const { repository, path, remotes, at, valuesFiles, versionSuffix } = await chartOf(by);
  const directory = repository.directory(path, at);
  if (directory === undefined) return undefined;
  const chart = repository.chartIn(directory);
  if (!chart) throw repository.lacks(at, `the path ${quote(path)} holds no Chart.yaml`);
  const { files, ...given } = releaseValuesOf(by);
  const values = [...valuesFiles, ...files];
  const namespace = spec.at('targetNamespace').text ?? (by.resource.id.namespace || undefined);
  const schemaSwitches = ['install', 'upgrade'].filter((action) => spec.at(action, 'disableSchemaValidation').isTrue);
  return {
    ...chart,
    ...given,
    values,
    remotes,
    release: releaseName(by),
    isHelmRelease: true,
    versionSuffix,
    skipsDefaults: valuesFiles.length > 0,
    skipsSchema: schemaSwitches.length === 2,
    maySkipSchema: schemaSwitches.length === 1,
    skipsCrds: skipsCrds(spec),
    skipsTests: !spec.at('test', 'enable').isTrue,
    postRenderers: postRenderersOf(spec),
    hookStrategy: hookStrategyOf(spec),
    files: [chart.file, ...values],
    namespace,
    defaultNamespace: namespace,
  };
}

async function chartOf(by: DeployingObject): Promise<ChartPlace> {
  const reference = by.spec.at('chartRef');
  const kind = reference.at('kind').text;
  if (kind === undefined) return chartAsked(by.spec.at('chart', 'spec'), by, by.spec.at('chart', 'spec', 'chart'), by);
  if (kind === 'HelmChart') {
    const chart = by.objects.find(reference, by);
    if (!chart) throw unknownSource(reference);
    return chartAsked(chart.spec, chart, reference, by);
  }
  const place = await placeIn({ reference, from: by, path: './' }, reference, by);
  return {
    ...place,
    path: place.remotes && place.path === './' ? chartPathIn(place.repository) : place.path,
    at: reference,
    valuesFiles: [],
    versionSuffix: kind === 'OCIRepository' ? 'digest' : undefined,
  };
}

/** `options` are a HelmChart's spec, which `from` holds. */
async function chartAsked(
  options: SpecField,
  from: KnownObject,
  at: SpecField,
  by: DeployingObject,
): Promise<ChartPlace> {
  const [reference, name] = [options.at('sourceRef'), options.at('chart').text];
  if (name === undefined) throw notReproducible(at.orParent, 'it names no chart');
  const isPackaged = reference.at('kind').text === 'HelmRepository';
  const place = isPackaged
    ? await packagedChart(name, options, from, by)
    : await placeIn({ reference, from, path: name }, at, by);
  const valuesFiles: string[] = [];
  for (const item of options.at('valuesFiles').items) {
    if (item.text === undefined) continue;
    // In a package a path starts at the chart, and in any other source at its top.
    const { repository, path } = isPackaged
      ? { ...place, path: item.text }
      : await placeIn({ reference, from, path: item.text }, at, by);
    const file = options.at('ignoreMissingValuesFiles').isTrue
      ? repository.find(repository.root, path)
      : repository.require(repository.root, path, item);
    if (file !== undefined) valuesFiles.push(file);
  }
  const followsCommits = !isPackaged && options.at('reconcileStrategy').text === 'Revision';
  const forValues = options.at('valuesFiles').items.length > 0 ? 'generation' : undefined;
  return { ...place, at, valuesFiles, versionSuffix: followsCommits ? 'commit' : forValues };
}

async function packagedChart(
  name: string,
  options: SpecField,
  from: KnownObject,
  by: DeployingObject,
): Promise<SourcePlace> {
  const repository = by.objects.find(options.at('sourceRef'), from)?.spec;
  const url = repository?.at('url');
  if (!repository || url?.text === undefined) throw unknownSource(options.at('sourceRef'));
  const version = options.at('version');
  const isRegistry = repository.at('type').text === 'oci';
  if (isRegistry !== url.text.startsWith('oci://') && !mayHoldPlaceholder(url.text)) {
    const help = isRegistry ? 'Start it with oci://, or remove type.' : 'Set type to oci.';
    throw refusedSetting(
      url,
      `Flux refuses this address in a HelmRepository ${isRegistry ? 'of' : 'without'} the type oci`,
      help,
    );
  }
  const isInsecure = repository.at('insecure').isTrue;
  const source = { type: 'chart', url: url.text, name, version: requireText(version) ?? '*', isInsecure } as const;
  const request = {
    source,
    url,
    version: version.text ? version : options.at('chart'),
    isPrivate: hasCredentials(repository),
  };
  return { ...(await download(request, by)), path: '.' };
}

/** By default an install creates them, and an upgrade skips them. */
function skipsCrds(spec: SpecField): boolean {
  const isSkippedAtFirst = spec.at('install', 'crds').text === 'Skip' || spec.at('install', 'skipCRDs').isTrue;
  return isSkippedAtFirst && (spec.at('upgrade', 'crds').text ?? 'Skip') === 'Skip';
}

function releaseName({ spec, resource }: DeployingObject): string | undefined {
  const parts = [spec.at('targetNamespace').text, resource.id.name];
  const name = spec.at('releaseName').text ?? parts.filter(Boolean).join('-');
  // Flux shortens the name only once its variables have values.
  if (name.length <= LONGEST_RELEASE_NAME || mayHoldPlaceholder(name)) return name || undefined;
  return `${name.slice(0, 40)}-${sha256(name).slice(0, 12)}`;
}
