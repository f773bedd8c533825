import { posix } from 'node:path';
import { shownSource } from '../../fetch/urls.ts';
import { quote } from '../../model/wording.ts';
import { plainUnit, type Unit } from '../../read/unit.ts';
import { compileGlob, GlobBudget } from '../../trees/patterns.ts';
import type { DeployingObject, Expander, KnownObject } from '../deploying-object.ts';
import { sourceMatchOf } from '../repository.ts';
import { attempt, fromElsewhere, madeByPlugin, notReproducible, type SpecField } from '../spec-field.ts';
import { argoChart } from './helm.ts';
import { argoKustomization } from './kustomize.ts';

const OWN_CLUSTER = /^(?:in-cluster|https:\/\/kubernetes\.default\.svc(?:\.cluster\.local)?(?::443)?\/?)$/;

export const argoApplication: Expander = {
  expand: (by) => argoSources(by).flatMap((source) => attempt(() => unitOf(source, by))),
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

function unitOf(source: SpecField, by: DeployingObject): Unit | undefined {
  const chart = source.at('chart');
  if (chart.text) throw fromElsewhere(chart, `the chart ${quote(chart.text)}`);
  const at = source.at('path');
  // With no path, a source only lends its files to another.
  if (at.text === undefined) return undefined;
  const url = source.at('repoURL').text;
  const sourceMatch = url?.startsWith('oci://')
    ? 'elsewhere'
    : sourceMatchOf(url, by.ownNames, source.at('targetRevision').text);
  const directory = by.repository.directory(at.text, sourceMatch, at);
  if (directory === undefined) return undefined;
  if (source.at('plugin').value) throw madeByPlugin(source.at('plugin'), directory);
  const options = by.spec.at('syncPolicy', 'syncOptions').texts;
  return {
    ...build(source, directory, by),
    defaultNamespace: by.spec.at('destination', 'namespace').text,
    recreates: options.includes('Replace=true') || options.includes('Force=true'),
  };
}

function build(source: SpecField, directory: string, by: DeployingObject): Unit {
  const options = source.at('directory');
  const isPlain = options.at('recurse').isTrue || options.at('include').text || options.at('exclude').text;
  const chart = !isPlain && by.repository.chartIn(directory);
  const kustomization = !isPlain && by.repository.kustomizationIn(directory);
  if (chart && (!kustomization || source.at('helm').object)) return argoChart(source, chart, by);
  if (kustomization) return argoKustomization(source.at('kustomize'), kustomization, by.repository);

  const [included, excluded] = [matcherOf(options.at('include')), matcherOf(options.at('exclude'))];
  const manifests = by.repository.contentsOf(directory).manifests.filter(({ file }) => {
    const inner = posix.relative(directory, file);
    return (options.at('recurse').isTrue || !inner.includes('/')) && (included?.(inner) ?? true) && !excluded?.(inner);
  });
  if (manifests.length === 0) {
    const refusal = notReproducible(source.at('path'), `it takes no YAML or JSON manifest from ${quote(directory)}`);
    // Argo CD renders Jsonnet. Without that, the directory is known to give nothing, and hides no object.
    const hasJsonnet = by.repository.tree.entriesIn(directory).some(({ name }) => name.endsWith('.jsonnet'));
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
