import { posix } from 'node:path';
import { groupBy } from '../model/collections.ts';
import { directoriesOf } from '../trees/paths.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { FileSearch } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';

const HELMFILE = /(?:^|\/)helmfile(?:\.d\/[^/]+|[-._][^/]+)?\.ya?ml(?:\.gotmpl)?$/;
const HELMFILE_KEY = /^(?:releases|helmfiles|bases):/m;
const JSONNET = /\.(?:jsonnet|libsonnet)$/;
/** Jsonnet also makes dashboards and pipelines. */
const FOR_KUBERNETES = /\bapiVersion\b|\b(?:k|kube|kausal)\.libsonnet|k8s-libsonnet|kube-prometheus|\btanka\b/;
const LOCAL_CHART = /\bchart:[ \t]*["']?([\w./-]+)/g;

/** Files from which a program that the gate does not run makes manifests. */
export interface ToolProject {
  readonly tool: 'Helmfile' | 'Jsonnet';
  /** A Helmfile, or the directory of a Jsonnet project. */
  readonly name: string;
  readonly files: readonly [string, ...string[]];
  /** The directories that it may install as charts. */
  readonly charts: readonly string[];
}

/** The Helmfiles and Jsonnet projects below a run's paths. `selected` is the search of those paths. */
export function findToolProjects(
  paths: readonly string[],
  exclude: readonly string[],
  selected: FileSearch,
  tree: FileTree,
): ToolProject[] {
  const isSource = (file: string): boolean => HELMFILE.test(file) || JSONNET.test(file);
  const search = new FileSearch(tree, pathMatcher(exclude));
  for (const path of paths.filter((one) => one !== '-' && tree.typeOf(tree.pathOf(one)) === 'directory')) {
    search.add(tree.pathOf(path), {
      mayHoldMatches: (directory) => posix.basename(directory) !== 'vendor',
      accepts: (file) => isSource(posix.join(path, file)),
    });
  }
  const files = [...new Set([...search.files, ...selected.files])].filter(isSource).sort();
  const textOf = (file: string): string => tree.peek(file) ?? '';

  const helmfiles = files
    .filter((file) => HELMFILE.test(file) && HELMFILE_KEY.test(textOf(file)))
    .map((file): ToolProject => {
      const charts = Array.from(textOf(file).matchAll(LOCAL_CHART), ([, path = '']) =>
        posix.join(posix.dirname(file), path, '.'),
      );
      return { tool: 'Helmfile', name: file, files: [file], charts };
    });
  const projectOf = (file: string): string =>
    directoriesOf(file).find((directory) => tree.typeOf(posix.join(directory, 'jsonnetfile.json'))) ??
    posix.dirname(file);
  const jsonnet = [
    ...groupBy(
      files.filter((file) => JSONNET.test(file)),
      projectOf,
    ),
  ]
    .filter(([, own]) => own.some((file) => FOR_KUBERNETES.test(textOf(file))))
    .map(([name, own]): ToolProject => ({ tool: 'Jsonnet', name, files: own, charts: [] }));
  return [...helmfiles, ...jsonnet];
}
