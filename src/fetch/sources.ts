import { join } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../kube/kustomization.ts';
import { DEPENDENCY_FILES, repositoriesIn } from '../read/charts.ts';
import { pathReferencesIn } from '../read/kustomization-file.ts';
import { NEVER_SEARCHED } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { readDocuments } from '../yaml/read.ts';

/** The addresses that a tree's charts name, and with `remoteBases` those that its kustomizations name. */
export function remoteSourcesIn(tree: FileTree, remoteBases: boolean): string[] {
  const addressesIn = (path: string, name: string): string[] => {
    const isChart = DEPENDENCY_FILES.includes(name);
    const text = isChart || (remoteBases && KUSTOMIZATION_NAMES.includes(name)) ? tree.peek(path) : undefined;
    if (!text?.includes('://')) return [];
    return readDocuments('', text).flatMap(({ value = null }) =>
      isChart ? repositoriesIn(value) : pathReferencesIn(value).map(({ written }) => written),
    );
  };
  const addressesBelow = (directory: string): string[] =>
    tree.entriesIn(directory).flatMap(({ name, type }) => {
      if (type !== 'directory') return addressesIn(join(directory, name), name);
      return NEVER_SEARCHED.has(name) ? [] : addressesBelow(join(directory, name));
    });
  return addressesBelow(tree.root);
}
