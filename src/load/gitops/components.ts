import { quote } from '../../model/wording.ts';
import type { Package } from '../packages/package.ts';
import type { ListItem } from './overrides.ts';
import { fromElsewhere, missingPath } from './refusal.ts';
import type { Setting } from './setting.ts';
import type { Tree } from './tree.ts';

interface Components {
  /** Their paths, from the kustomization's directory. */
  readonly items: readonly ListItem[];
  readonly packages: readonly Package[];
}

/** The components that Flux or Argo CD adds to a kustomization. Both spell the two fields alike. */
export function componentsOf(options: Setting, directory: string, tree: Tree): Components {
  const mayBeMissing = options.at('ignoreMissingComponents').isTrue;
  const found = options.at('components').items.flatMap((at) => {
    const path = at.text;
    if (path === undefined) return [];
    if (path.includes(':')) throw fromElsewhere(at, 'a component');
    if (path.startsWith('/')) throw missingPath(at, `the component ${quote(path)} is not a relative path`);
    if (mayBeMissing && tree.find(directory, path) === undefined) return [];
    return [{ item: { value: path, at }, component: tree.kustomizationIn(tree.require(directory, path, at)) }];
  });
  return { items: found.map(({ item }) => item), packages: found.flatMap(({ component }) => component ?? []) };
}

export function filesOf(packages: readonly Package[]): string[] {
  return [...new Set(packages.flatMap(({ file, files }) => files ?? [file]))];
}
