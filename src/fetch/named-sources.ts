import { join } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../kube/kustomization.ts';
import { type Json, scalarText } from '../model/json.ts';
import { listAt, valueAt } from '../model/path.ts';
import { DEPENDENCY_FILES, repositoriesIn } from '../read/charts.ts';
import { pathReferencesIn } from '../read/kustomization-file.ts';
import { NEVER_SEARCHED } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { readDocuments } from '../yaml/read.ts';
import { gitAddress, isUrl } from './urls.ts';

const FLUX_SOURCES = 'source.toolkit.fluxcd.io/';
const MAY_NAME_SOURCES = /\.(?:ya?ml|json|tpl)$/i;
/** Flux's `${NAME}`, or a template's `{{ .a.name }}`. */
const PARAMETER = /\$\{(\w+)[^}]*\}|\{\{-?\s*[\w.]*?(\w+)\s*(?:\|[^}]*)?\}\}/;
const MOST_PARAMETERS = 3;

/**
 * The addresses that a tree's charts, kustomizations, Flux sources and Argo CD Applications download from. Any other
 * address in it, such as one that a workload calls, is left out.
 */
export function remoteSourcesIn(tree: FileTree): string[] {
  const textsBelow = (directory: string): { name: string; text: string }[] =>
    tree.entriesIn(directory).flatMap(({ name, type }) => {
      if (type === 'directory') return NEVER_SEARCHED.has(name) ? [] : textsBelow(join(directory, name));
      const isRead =
        MAY_NAME_SOURCES.test(name) || DEPENDENCY_FILES.includes(name) || KUSTOMIZATION_NAMES.includes(name);
      return isRead ? { name, text: tree.peek(join(directory, name)) ?? '' } : [];
    });
  const files = textsBelow(tree.root);
  const all = files.map(({ text }) => text);
  return files.flatMap(({ name, text }) => [
    ...addressesIn(name, text).flatMap((address) => filled(address, text, all)),
    // An Application may stand in a template or a patch, so its text is searched. A registry there has no scheme.
    ...valuesOfKey('repoURL', text)
      .flatMap((address) => filled(address, text, all))
      .map((address) => (isUrl(gitAddress(address)) ? address : `oci://${address}`)),
  ]);
}

function addressesIn(name: string, text: string): string[] {
  const documents = (): Json[] => readDocuments('', text).map(({ value = null }) => value);
  if (DEPENDENCY_FILES.includes(name)) return text.includes('://') ? documents().flatMap(repositoriesIn) : [];
  const ofFlux = text.includes(FLUX_SOURCES) ? documents().flatMap(fluxAddressesIn) : [];
  if (!KUSTOMIZATION_NAMES.includes(name) || !/:\/\/|@/.test(text)) return ofFlux;
  const ofKustomize = documents().flatMap((value) => [
    ...pathReferencesIn(value).map(({ written }) => written),
    ...listAt(value, 'helmCharts').map((chart) => scalarText(valueAt(chart, ['repo']))),
    ...listAt(value, 'helmChartInflationGenerator').map((chart) => scalarText(valueAt(chart, ['chartRepoUrl']))),
  ]);
  return [...ofFlux, ...ofKustomize];
}

function fluxAddressesIn(object: Json): string[] {
  if (scalarText(valueAt(object, ['apiVersion'])).startsWith(FLUX_SOURCES))
    return [scalarText(valueAt(object, ['spec', 'url']))];
  return listAt(object, 'items').flatMap(fluxAddressesIn);
}

/** What an address may stand for. Flux's variables are set in any file, and a set's parameters in its own. */
function filled(address: string, own: string, all: readonly string[], left: number = MOST_PARAMETERS): string[] {
  const [written, variable, parameter = ''] = PARAMETER.exec(address) ?? [];
  if (written === undefined || /^\w+:\/\/[\w.:-]+\//.test(address)) return [address];
  const values = variable ? all.flatMap((text) => valuesOfKey(variable, text)) : valuesOfKey(parameter, own);
  const fallback = /^\$\{\w+:?[=-](.*)\}/.exec(written)?.slice(1) ?? [];
  return [...new Set(left > 0 ? [...values, ...fallback] : [])]
    .filter((value) => !PARAMETER.test(value))
    .flatMap((value) =>
      filled(
        address.replace(written, () => value),
        own,
        all,
        left - 1,
      ),
    );
}

function valuesOfKey(key: string, text: string): string[] {
  if (!text.includes(key)) return [];
  const pattern = new RegExp(
    String.raw`(?<![\w.-])${key}["']?:[ \t]*["']?((?:\$?\{\{?[^{}\n]*\}\}?|[^\s"',{}])+)`,
    'g',
  );
  return Array.from(text.replace(/(?<!\S)#.*/g, '').matchAll(pattern), ([, value = '']) => value);
}
