import { type JsonObject, scalarText } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { mergeValues, parseValues, setValue, typedSetValue, valuesPathOf } from '../chart-values.ts';
import type { DeployingObject } from '../deploying-object.ts';
import { sourceMatchOf } from '../repository.ts';
import { fromElsewhere, notReproducible, SpecField } from '../spec-field.ts';

const REFERENCE = /^\$([^/]+)(\/.*)$/;

export function argoChart(source: SpecField, chart: HelmUnit, by: DeployingObject): HelmUnit {
  const helm = source.at('helm');
  const values = helm.at('valueFiles').items.flatMap((at) => {
    return fileAt(at, chart.directory, helm.at('ignoreMissingValueFiles').isTrue, by) ?? [];
  });
  const settings = {
    values,
    set: inlineValues(helm, chart.directory, values, by),
    release: helm.at('releaseName').text ?? (by.resource.id.name || undefined),
    namespace: helm.at('namespace').text ?? by.spec.at('destination', 'namespace').text,
    apiVersions: helm.at('apiVersions').texts,
  };
  const inline = [
    { under: [], at: helm.at(helm.at('valuesObject').object ? 'valuesObject' : 'values') },
    ...helm.at('parameters').items.map((one) => ({ under: valuesPathOf(one.at('name')), at: one.at('value') })),
    ...helm.at('fileParameters').items.map((one) => ({ under: valuesPathOf(one.at('name')), at: one.at('path') })),
  ].filter(({ at }) => at.value !== undefined);
  const settingsFrom = helm
    .at('fileParameters')
    .items.flatMap((one) => fileAt(one.at('path'), chart.directory, false, by) ?? []);
  return { ...chart, ...settings, inline, settingsFrom, files: [chart.file, ...values] };
}

function inlineValues(helm: SpecField, chart: string, files: readonly string[], by: DeployingObject): JsonObject {
  const textOf = (file: string | undefined): string => (file && by.repository.tree.peek(file)) ?? '';
  const fromFiles = (): JsonObject => files.map((file) => parseValues(textOf(file), helm)).reduce(mergeValues, {});
  // Argo CD ignores `values` where there is a `valuesObject`.
  let values = helm.at('valuesObject').object ?? parseValues(helm.at('values').text ?? '', helm.at('values'));
  for (const parameter of helm.at('parameters').items) {
    const text = withBuildVariables(scalarText(parameter.at('value').value), by);
    values = setValue(values, parameter.at('name'), typedSetValue(text, parameter.at('forceString').isTrue), fromFiles);
  }
  for (const parameter of helm.at('fileParameters').items) {
    values = setValue(values, parameter.at('name'), textOf(fileAt(parameter.at('path'), chart, false, by)), fromFiles);
  }
  return values;
}

/** A path from the chart, from the repository's top after a slash, or from another source's top after `$NAME`. */
function fileAt(at: SpecField, chart: string, mayBeMissing: boolean, by: DeployingObject): string | undefined {
  const { repository, spec, ownNames } = by;
  const written = withBuildVariables(at.text ?? '', by);
  if (written === '') return undefined;
  if (written.includes('://')) throw fromElsewhere(at, 'a values file');
  if (written.includes('*')) throw notReproducible(at, `the values file ${quote(written)} is a pattern`);
  const [, name, inner = ''] = REFERENCE.exec(written) ?? [];
  const lender = spec.at('sources').items.find((source) => name !== undefined && source.at('ref').text === name);
  const path = lender ? inner : written;
  const sourceMatch = lender
    ? sourceMatchOf(lender.at('repoURL').text, ownNames, lender.at('targetRevision').text)
    : 'here';
  const found = repository.find(chart, path);
  if (sourceMatch === 'elsewhere' || (sourceMatch === 'perhaps' && found === undefined)) {
    throw fromElsewhere(at, `the values file ${quote(written)}`);
  }
  return mayBeMissing ? found : repository.require(chart, path, at);
}

const BUILD_VARIABLE = /\$(?:\{(ARGOCD_\w+)\}|(ARGOCD_\w+))/g;

/** Fills in an Application's build environment. What only a sync knows, such as the revision, stays as a placeholder. */
export function withBuildVariables(text: string, { resource }: Pick<SpecField, 'resource'>): string {
  const known = new Map([
    ['ARGOCD_APP_NAME', resource.id.name],
    ['ARGOCD_APP_NAMESPACE', new SpecField(resource).at('spec', 'destination', 'namespace').text],
  ]);
  return text.replace(BUILD_VARIABLE, (_, braced, bare) => known.get(braced ?? bare) ?? `\${${braced ?? bare}}`);
}
