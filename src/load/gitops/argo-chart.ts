import { type JsonObject, scalarText } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import type { Package } from '../packages/package.ts';
import { withBuildVariables } from './argo-variables.ts';
import type { Built, Deployer } from './delivery.ts';
import { fromElsewhere, notReproducible } from './refusal.ts';
import { whereaboutsOf } from './repository.ts';
import type { Setting } from './setting.ts';
import { mergeValues, parseValues, pathOf, setValue, typedValue } from './values.ts';

const REFERENCE = /^\$([^/]+)(\/.*)$/;

export function argoChart(source: Setting, of: Package, by: Deployer): Built {
  const helm = source.at('helm');
  const values = helm.at('valueFiles').items.flatMap((at) => {
    return fileAt(at, of.directory, helm.at('ignoreMissingValueFiles').isTrue, by) ?? [];
  });
  const build = {
    type: 'helm',
    of,
    values,
    set: inlineValues(helm, of.directory, values, by),
    release: helm.at('releaseName').text ?? (by.resource.id.name || undefined),
    namespace: helm.at('namespace').text ?? by.spec.at('destination', 'namespace').text,
    apiVersions: helm.at('apiVersions').texts,
  } as const;
  const inline = [
    { under: [], at: helm.at(helm.at('valuesObject').object ? 'valuesObject' : 'values') },
    ...helm.at('parameters').items.map((one) => ({ under: pathOf(one.at('name')), at: one.at('value') })),
    ...helm.at('fileParameters').items.map((one) => ({ under: pathOf(one.at('name')), at: one.at('path') })),
  ].filter(({ at }) => at.value !== undefined);
  return { build, inline, files: [of.file, ...values], replaces: [of.file] };
}

function inlineValues(helm: Setting, chart: string, files: readonly string[], by: Deployer): JsonObject {
  const textOf = (file: string | undefined): string => (file && by.tree.reader.peek(file)) ?? '';
  const fromFiles = (): JsonObject => files.map((file) => parseValues(textOf(file), helm)).reduce(mergeValues, {});
  // Argo CD ignores `values` where there is a `valuesObject`.
  let values = helm.at('valuesObject').object ?? parseValues(helm.at('values').text ?? '', helm.at('values'));
  for (const parameter of helm.at('parameters').items) {
    const text = withBuildVariables(scalarText(parameter.at('value').value), by);
    values = setValue(values, parameter.at('name'), typedValue(text, parameter.at('forceString').isTrue), fromFiles);
  }
  for (const parameter of helm.at('fileParameters').items) {
    values = setValue(values, parameter.at('name'), textOf(fileAt(parameter.at('path'), chart, false, by)), fromFiles);
  }
  return values;
}

/** A path from the chart, from the repository's top after a slash, or from another source's top after `$NAME`. */
function fileAt(at: Setting, chart: string, mayBeMissing: boolean, by: Deployer): string | undefined {
  const { tree, spec, ownNames } = by;
  const written = withBuildVariables(at.text ?? '', by);
  if (written === '') return undefined;
  if (written.includes('://')) throw fromElsewhere(at, 'a values file');
  if (written.includes('*')) throw notReproducible(at, `the values file ${quote(written)} is a pattern`);
  const [, name, inner = ''] = REFERENCE.exec(written) ?? [];
  const lender = spec.at('sources').items.find((source) => name !== undefined && source.at('ref').text === name);
  const path = lender ? inner : written;
  const whereabouts = lender
    ? whereaboutsOf(lender.at('repoURL').text, ownNames, lender.at('targetRevision').text)
    : 'here';
  const found = tree.find(chart, path);
  if (whereabouts === 'elsewhere' || (whereabouts === 'perhaps' && found === undefined)) {
    throw fromElsewhere(at, `the values file ${quote(written)}`);
  }
  return mayBeMissing ? found : tree.require(chart, path, at);
}
