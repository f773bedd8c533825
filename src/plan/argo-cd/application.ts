import { posix } from 'node:path';
import { shownSource } from '../../fetch/urls.ts';
import { quote } from '../../model/wording.ts';
import { plainUnit, type Unit } from '../../read/unit.ts';
import { compileGlob, GlobBudget } from '../../trees/patterns.ts';
import type { DeployingObject, Expander, KnownObject } from '../deploying-object.ts';
import { chartPathIn } from '../downloads.ts';
import type { RepositoryView } from '../repository.ts';
import { attempt, madeByPlugin, notReproducible, type SpecField } from '../spec-field.ts';
import { argoChart } from './helm.ts';
import { argoKustomization } from './kustomize.ts';
import { onlyRunsKustomize } from './plugins.ts';
import { filesOfSource } from './sources.ts';

const OWN_CLUSTER = /^(?:in-cluster|https:\/\/kubernetes\.default\.svc(?:\.cluster\.local)?(?::443)?\/?)$/;

export const argoApplication: Expander = {
  expand: async (by) => (await Promise.all(argoSources(by).map((source) => attempt(() => unitOf(source, by))))).flat(),
  referencesOf: () => [],
  destinationOf({ spec }): string | undefined {
    const destination = spec.at('destination', 'name').text ?? spec.at('destination', 'server').text;
    return destination === undefined || OWN_CLUSTER.test(destination) ? undefined : shownSource(destination);
  },
};

/** Argo CD ignores `source` where there are `sources`. */
export function argoSources({ spec }: KnownObject): SpecField[] {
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
  const unit = await build(source, directory, repository, by);
  return {
    ...unit,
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
  const [options, plugin] = [source.at('directory'), source.at('plugin')];
  const isPlain = options.at('recurse').isTrue || options.at('include').text || options.at('exclude').text;
  const chart = !isPlain && repository.chartIn(directory);
  const kustomization = !isPlain && repository.kustomizationIn(directory);
  if (plugin.value) {
    const name = plugin.at('name').text;
    if (kustomization && name && onlyRunsKustomize(name, by.repository)) return kustomization;
    throw madeByPlugin(plugin, directory);
  }
  if (chart && (!kustomization || source.at('helm').object)) return argoChart(source, chart, repository, by);
  if (kustomization) return argoKustomization(source.at('kustomize'), kustomization, repository);

  const [included, excluded] = [matcherOf(options.at('include')), matcherOf(options.at('exclude'))];
  const manifests = repository.contentsOf(directory).manifests.filter(({ file }) => {
    const inner = posix.relative(directory, file);
    return (options.at('recurse').isTrue || !inner.includes('/')) && (included?.(inner) ?? true) && !excluded?.(inner);
  });
  if (manifests.length === 0) {
    const refusal = notReproducible(source.at('path'), `it takes no YAML or JSON manifest from ${quote(directory)}`);
    // Argo CD renders Jsonnet. Without that, the directory is known to give nothing, and hides no object.
    const hasJsonnet = repository.tree.entriesIn(directory).some(({ name }) => name.endsWith('.jsonnet'));
    throw hasJsonnet || options.at('jsonnet').value
      ? refusal
      : Object.assign(refusal, { gap: { ...refusal.gap, type: 'unused' } });
  }
  return plainUnit(directory, '', manifests);
}

/** In Argo CD's globs a `*` matches a slash too. */
function matcherOf(at: SpecField): ((file: string) => boolean) | undefined {
  const { text } = at;
  if (text === undefined) return undefined;
  const flat = (path: string): string => path.replaceAll('/', '\u0001');
  const excess = new GlobBudget().spend(flat(text));
  if (excess) throw notReproducible(at, `the pattern ${quote(text)} ${excess}`);
  const glob = compileGlob(flat(text));
  return (file) => glob.match(flat(file));
}
