import { remembered } from '../../model/collections.ts';
import { workspaceFiles } from '../../trees/search.ts';
import type { FileTree } from '../../trees/tree.ts';

const KEYS = {
  buildOptions: /kustomize(?:\.b|B)uildOptions[\w.]*/,
  globalProjects: /globalProjects/,
  exclusions: /resource(?:\.e|E)xclusions/,
  inclusions: /resource(?:\.i|I)nclusions/,
  /** A plugin with this takes over each source that it recognises, unless the source names its type. */
  pluginDiscovery: /discover/,
};
const ANY_KEY = new RegExp(
  Object.values(KEYS)
    .map(({ source }) => `\\b${source}["']?[:=]`)
    .join('|'),
);
const ABOUT_PLUGINS = /ConfigManagementPlugin|^\s*cmp:/m;

/** The text of each value that the repository gives a setting of Argo CD. */
export type ArgoSettings = Readonly<Record<keyof typeof KEYS, readonly string[]>>;

const settingsByTree = new WeakMap<FileTree, ArgoSettings>();

/** Read as text, since a setting may stand in argocd-cm, in a patch, in a generator's literal or in a chart's values. */
export function argoSettingsIn(tree: FileTree): ArgoSettings {
  return remembered(settingsByTree, tree, () => {
    const texts = workspaceFiles(tree, [])
      .map((file) => tree.peek(file) ?? '')
      .filter((text) => ANY_KEY.test(text) && !/^kind: *CustomResourceDefinition/m.test(text));
    const valuesOf = (key: RegExp, among: readonly string[] = texts): string[] => {
      // A value goes on over the lines that are indented further, and over a list that is not.
      const entry = new RegExp(
        String.raw`^( *)[^#\n]*?\b${key.source}["']?[:=](.*(?:\r?\n(?:\1[ -].*)?(?=\r?\n|$))*)`,
        'gm',
      );
      return among.flatMap((text) => Array.from(text.matchAll(entry), ([, , value = '']) => value.replace(/#.*/g, '')));
    };
    return {
      buildOptions: valuesOf(KEYS.buildOptions),
      globalProjects: valuesOf(KEYS.globalProjects).filter((value) => /\w/.test(value)),
      exclusions: valuesOf(KEYS.exclusions),
      inclusions: valuesOf(KEYS.inclusions).filter((value) => /\w/.test(value)),
      pluginDiscovery: valuesOf(
        KEYS.pluginDiscovery,
        texts.filter((text) => ABOUT_PLUGINS.test(text)),
      ),
    };
  });
}
