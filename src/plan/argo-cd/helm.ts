import { isUrl, isWebUrl } from '../../fetch/urls.ts';
import { type JsonObject, mergeValues, scalarText } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { parseValues, setValue, typedSetValue, valuesPathOf } from '../chart-values.ts';
import type { DeployingObject } from '../deploying-object.ts';
import { download, type SourceFiles } from '../downloads.ts';
import type { RepositoryView } from '../repository.ts';
import { fromElsewhere, notReproducible, type SpecField } from '../spec-field.ts';
import { type BuildVariables, buildVariablesOf } from './build-variables.ts';
import { layersOf } from './source-files.ts';
import { filesOfSource } from './sources.ts';

const REFERENCE = /^\$(?!\{|ARGOCD_)([^/]+)(\/.*)$/;

/** A values file, and the download that holds it. */
interface ValuesFile extends Pick<SourceFiles, 'remotes'> {
  readonly file: string | undefined;
}

/** `repository` holds the chart. */
export async function argoChart(
  source: SpecField,
  chart: HelmUnit,
  repository: RepositoryView,
  by: DeployingObject,
): Promise<HelmUnit> {
  const helm = source.at('helm');
  const variables = buildVariablesOf(by, source);
  const find = async (fields: readonly SpecField[], mayBeMissing: boolean): Promise<ValuesFile[]> => {
    const files: ValuesFile[] = [];
    for (const at of fields)
      files.push(await fileAt(at, { chart: chart.directory, repository, mayBeMissing }, by, variables));
    return files;
  };
  const valueFiles = await find(helm.at('valueFiles').items, helm.at('ignoreMissingValueFiles').isTrue);
  const parameterFiles = await find(
    helm.at('fileParameters').items.map((one) => one.at('path')),
    false,
  );
  const values = valueFiles.flatMap(({ file }) => file ?? []);
  const settings = {
    values,
    set: inlineValues(helm, values, parameterFiles, by, variables),
    release: helm.at('releaseName').text ?? (by.resource.id.name || undefined),
    namespace: helm.at('namespace').text ?? by.spec.at('destination', 'namespace').text,
    apiVersions: helm.at('apiVersions').texts,
    skipsCrds: helm.at('skipCrds').isTrue,
    // Argo CD ignores a test hook, whatever `skipTests` says.
    skipsTests: true,
    skipsSchema: helm.at('skipSchemaValidation').isTrue,
  };
  const inline = [
    ...layersOf(helm.at(helm.at('valuesObject').object ? 'valuesObject' : 'values')).map((at) => ({ under: [], at })),
    ...helm.at('parameters').items.map((one) => ({ under: valuesPathOf(one.at('name')), at: one.at('value') })),
    ...helm.at('fileParameters').items.map((one) => ({ under: valuesPathOf(one.at('name')), at: one.at('path') })),
  ].filter(({ at }) => at.value !== undefined);
  const settingsFrom = parameterFiles.flatMap(({ file }) => file ?? []);
  const remotes = valueFiles.flatMap((one) => one.remotes ?? []);
  return { ...chart, ...settings, inline, settingsFrom, remotes, files: [chart.file, ...values] };
}

function inlineValues(
  helm: SpecField,
  files: readonly string[],
  parameterFiles: readonly ValuesFile[],
  by: DeployingObject,
  variables: BuildVariables,
): JsonObject {
  const textOf = (file: string | undefined): string => (file && by.repository.tree.peek(file)) ?? '';
  const fromFiles = (): JsonObject => files.map((file) => parseValues(textOf(file), helm)).reduce(mergeValues, {});
  // Argo CD ignores `values` where there is a `valuesObject`.
  let values = helm.at('valuesObject').object ?? parseValues(helm.at('values').text ?? '', helm.at('values'));
  for (const parameter of helm.at('parameters').items) {
    const text = variables(scalarText(parameter.at('value').value));
    values = setValue(values, parameter.at('name'), typedSetValue(text, parameter.at('forceString').isTrue), fromFiles);
  }
  for (const [index, parameter] of helm.at('fileParameters').items.entries()) {
    values = setValue(values, parameter.at('name'), textOf(parameterFiles[index]?.file), fromFiles);
  }
  return values;
}

/** A URL, or a path: from the chart, from its source's top after a slash, or from another source's top after `$NAME`. */
async function fileAt(
  at: SpecField,
  { chart, repository, mayBeMissing }: { chart: string; repository: RepositoryView; mayBeMissing: boolean },
  by: DeployingObject,
  variables: BuildVariables,
): Promise<ValuesFile> {
  const sources = by.spec.at('sources').items;
  const [, name, rest = ''] = (sources.length > 0 && REFERENCE.exec(at.text ?? '')) || [];
  const inner = variables(rest);
  const written = name === undefined ? variables(at.text ?? '') : `$${name}${inner}`;
  if (written === '') return { file: undefined };
  if (isWebUrl(written)) {
    const fetched = await download({ source: { type: 'file', url: written }, url: at, version: at }, by);
    return { file: fetched.repository.root, remotes: fetched.remotes };
  }
  if (isUrl(written)) throw fromElsewhere(at, 'a values file', 'a plugin of Helm');
  if (written.includes('*')) throw notReproducible(at, `the values file ${quote(written)} is a pattern`);
  const lender = sources.find((source) => name !== undefined && source.at('ref').text === name);
  const path = lender ? inner : written;
  const { repository: holder, remotes } = lender ? await filesOfSource(lender, path, by) : { repository, remotes: [] };
  return { file: mayBeMissing ? holder.find(chart, path) : holder.require(chart, path, at), remotes };
}
