import type { JsonObject } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import type { Unit } from '../../read/unit.ts';
import { sha256 } from '../../trees/paths.ts';
import { mergeValues, parseValues, setValue, typedSetValue, valuesPathOf } from '../chart-values.ts';
import type { DeployingObject, Expander } from '../deploying-object.ts';
import { attempt, fromElsewhere, missingPath, notReproducible, SpecField } from '../spec-field.ts';
import { postRenderersOf } from './post-renderers.ts';
import { placeIn, remoteClusterOf } from './sources.ts';

const LONGEST_RELEASE_NAME = 53;

export const fluxHelmRelease: Expander = {
  expand: (by) => attempt(() => unitOf(by)),
  referencesOf: ({ spec }) => [
    spec.at('chartRef'),
    spec.at('chart', 'spec', 'sourceRef'),
    ...spec.at('valuesFrom').items,
  ],
  destinationOf: remoteClusterOf,
};

function unitOf(by: DeployingObject): Unit | undefined {
  const { spec, repository } = by;
  const { source, path, at, options } = chartOf(by);
  const place = placeIn(source, path, at, by);
  const directory = repository.directory(place.path, place.sourceMatch, at);
  if (directory === undefined) return undefined;
  const chart = repository.chartIn(directory);
  if (!chart) throw missingPath(at, `the path ${quote(path)} holds no Chart.yaml`);

  const values = options.at('valuesFiles').items.flatMap((item) => {
    if (item.text === undefined) return [];
    const file = placeIn(source, item.text, at, by).path;
    if (options.at('ignoreMissingValuesFiles').isTrue) return repository.find(repository.root, file) ?? [];
    return repository.require(repository.root, file, item);
  });
  const from = spec.at('valuesFrom').items;
  const namespace = spec.at('targetNamespace').text ?? (by.resource.id.namespace || undefined);
  return {
    ...chart,
    values,
    set: valuesOf(by),
    release: releaseName(by),
    postRenderers: postRenderersOf(spec),
    inline: [
      ...from.filter((at) => !at.at('targetPath').text).map((at) => ({ under: [], at: at.at('name') })),
      ...(spec.at('values').object ? [{ under: [], at: spec.at('values') }] : []),
      ...from
        .filter((at) => at.at('targetPath').text)
        .map((at) => ({ under: valuesPathOf(at.at('targetPath')), at: at.at('name') })),
    ],
    files: [chart.file, ...values],
    namespace,
    defaultNamespace: namespace,
    // Its `upgrade.force` only replaces, which the server refuses for an immutable field all the same.
    recreates: false,
  };
}

function chartOf(by: DeployingObject): { source: SpecField; path: string; at: SpecField; options: SpecField } {
  const reference = by.spec.at('chartRef');
  const [kind, name = ''] = [reference.at('kind').text, reference.at('name').text];
  if (kind === 'ExternalArtifact') return { source: reference, path: './', at: reference, options: reference };
  const options = kind === 'HelmChart' ? by.objects.find(reference, by)?.spec : by.spec.at('chart', 'spec');
  const at = kind ? reference : by.spec.at('chart', 'spec', 'chart');
  const path = options?.at('chart').text;
  if (!options || !path || options.at('sourceRef', 'kind').text === 'HelmRepository') {
    throw fromElsewhere(at, `the chart ${quote(path ?? name)}`);
  }
  return { source: options.at('sourceRef'), path, at, options };
}

/** Rendering with only some of the values could show faults that the release does not have. */
function valuesOf(by: DeployingObject): JsonObject {
  const inline = by.spec.at('values').object ?? {};
  let values: JsonObject = {};
  const targeted: [SpecField, string][] = [];
  for (const from of by.spec.at('valuesFrom').items) {
    const map = by.objects.find(from, by);
    const text = map && new SpecField(map.resource, ['data', from.at('valuesKey').text ?? 'values.yaml']).value;
    if (typeof text !== 'string') {
      if (from.at('optional').isTrue) continue;
      const holder = `${from.at('kind').text === 'Secret' ? 'Secret' : 'ConfigMap'} ${quote(from.at('name').text ?? '')}`;
      throw notReproducible(from, `its values from the ${holder} are not known`);
    }
    if (from.at('targetPath').text) targeted.push([from.at('targetPath'), text]);
    else values = mergeValues(values, parseValues(text, from));
  }
  return targeted.reduce(
    (all, [name, text]) => setValue(all, name, typedSetValue(text, false), () => ({})),
    mergeValues(values, inline),
  );
}

function releaseName({ spec, resource }: DeployingObject): string | undefined {
  const parts = [spec.at('targetNamespace').text, resource.id.name];
  const name = spec.at('releaseName').text ?? parts.filter(Boolean).join('-');
  if (name.length <= LONGEST_RELEASE_NAME) return name || undefined;
  return `${name.slice(0, 40)}-${sha256(name).slice(0, 12)}`;
}
