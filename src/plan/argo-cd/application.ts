import { posix } from 'node:path';
import { shownSource } from '../../fetch/urls.ts';
import { isRemoteFile } from '../../model/remote.ts';
import { quote } from '../../model/wording.ts';
import type { Unit } from '../../read/unit.ts';
import type { DeployingObject, Expander, KnownObject } from '../deploying-object.ts';
import { chartPathIn } from '../downloads.ts';
import type { RepositoryView } from '../repository.ts';
import { attempt, madeByPlugin, refusedSetting, type SpecField } from '../spec-field.ts';
import { buildVariablesOf } from './build-variables.ts';
import { argoDirectory } from './directory.ts';
import { argoChart } from './helm.ts';
import { argoKustomization } from './kustomize.ts';
import { onlyRunsKustomize } from './plugins.ts';
import { withSourceFiles } from './source-files.ts';
import { filesOfSource } from './sources.ts';

const OWN_CLUSTER = /^(?:in-cluster|https:\/\/kubernetes\.default\.svc(?:\.cluster\.local)?(?::443)?\/?)$/;

const SOURCE_TYPES = ['helm', 'kustomize', 'directory', 'plugin'] as const;

export const argoApplication: Expander = {
  expand: async (by) => (await Promise.all(argoSources(by).map((source) => attempt(() => unitOf(source, by))))).flat(),
  referencesOf: () => [],
  destinationOf({ spec }): string | undefined {
    const destination = spec.at('destination', 'name').text ?? spec.at('destination', 'server').text;
    return destination === undefined || OWN_CLUSTER.test(destination) ? undefined : shownSource(destination);
  },
};

/** Argo CD ignores `source` where there are `sources`. */
export function argoSources({ spec }: Pick<KnownObject, 'spec'>): SpecField[] {
  const several = spec.at('sources').items;
  return several.length > 0 ? several : [spec.at('source')];
}

async function unitOf(source: SpecField, by: DeployingObject): Promise<Unit | undefined> {
  const isChart = source.at('chart').text !== undefined;
  const at = source.at(isChart ? 'chart' : 'path');
  // With no path, a source only lends its files to another.
  if (at.text === undefined) return undefined;
  const path = isChart ? '.' : at.text;
  const { repository, remotes = [] } = await filesOfSource(source, path, by);
  const packed = source.at('repoURL').text?.startsWith('oci://') && posix.join(chartPathIn(repository), path);
  const isPacked =
    packed && remotes.length > 0 && repository.chartIn(posix.join(repository.root, chartPathIn(repository)));
  const directory = repository.directory(isPacked ? packed : path, at);
  if (directory === undefined) return undefined;
  const merged = withSourceFiles(source, directory, repository, by);
  const unit = await build(merged.source, directory, repository, by);
  const index = source.path.at(-1);
  return {
    ...unit,
    settingsFrom: [...(unit.settingsFrom ?? []), ...merged.files],
    sourceIndex: typeof index === 'number' ? index : undefined,
    remotes: [...remotes, ...(unit.remotes ?? [])],
    defaultNamespace: by.spec.at('destination', 'namespace').text,
  };
}

async function build(
  source: SpecField,
  directory: string,
  repository: RepositoryView,
  by: DeployingObject,
): Promise<Unit> {
  const type = namedTypeOf(source);
  const [chart, kustomization] = [repository.chartIn(directory), repository.kustomizationIn(directory)];
  if (type === 'plugin') {
    const name = source.at('plugin', 'name').text;
    if (kustomization && name && onlyRunsKustomize(name, by.repository)) return { ...kustomization, isForPlugin: true };
    throw madeByPlugin(source.at('plugin'), directory);
  }
  const variables = buildVariablesOf(by, source);
  if (chart && (type === 'helm' || (!type && !kustomization))) return argoChart(source, chart, repository, by);
  if (kustomization && (type === 'kustomize' || !type))
    return argoKustomization(source.at('kustomize'), kustomization, repository, variables);
  if (type === 'directory' || !type) return argoDirectory(source, directory, repository);
  const [program, file] = type === 'helm' ? ['Helm', 'Chart.yaml'] : ['Kustomize', 'kustomization.yaml'];
  const message = `these options make Argo CD run ${program}, and ${quote(directory)} has no ${file}`;
  const refusal = refusedSetting(source.at(type), message, `Remove ${type} from the source, or correct its path.`);
  // The checked-out files may not be those that the source names.
  throw Object.assign(refusal, { isProved: isRemoteFile(directory) });
}

/** The type that a source's options give it. Argo CD first drops the options that say nothing. Throws a `Refusal`. */
function namedTypeOf(source: SpecField): (typeof SOURCE_TYPES)[number] | undefined {
  const [first, second] = SOURCE_TYPES.filter((type) => {
    const options = source.at(type);
    if (type === 'plugin') return options.value !== undefined;
    return Object.keys(options.object ?? {}).some((key) => {
      const { value, text, items, object } = options.at(key);
      if (key === 'jsonnet') return Object.keys(object ?? {}).some((list) => options.at(key, list).items.length > 0);
      if (value === true) return type !== 'kustomize' || key === 'ignoreMissingComponents';
      return text !== undefined || object !== undefined || items.length > 0;
    });
  });
  if (!second) return first;
  const message = `this source has options for both ${first} and ${second}, and Argo CD refuses a source of two types`;
  throw refusedSetting(source.at(second), message, `Remove ${first} or ${second}.`);
}
