import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isUrl } from '../fetch/urls.ts';
import { groupBy } from '../model/collections.ts';
import type { Trust, Weakening } from '../model/outcome.ts';
import type { TargetDefinition } from '../plan/listed-targets.ts';
import { directoriesOf } from '../trees/paths.ts';
import { literalPattern, pathMatcher } from '../trees/patterns.ts';
import { leadsToSomething, selectFiles } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { pathsOf } from './base-options.ts';
import type { Options } from './options/options.ts';

/** The values of each option that sets a standard, the strictest first. */
export const STRICTNESS = {
  allowEmpty: [false, true],
  podSecurity: ['restricted', 'baseline', undefined],
  catalogues: ['error', 'warning', 'off'],
  scope: ['all', 'changed'],
  failOn: ['warning', 'error', 'never'],
  bundleSecrets: ['omit', 'committed', 'include'],
} as const;

/** The weakenings that lower a standard. The others alter a fact about the cluster. */
const STANDARDS: ReadonlySet<string> = new Set([
  'allow-empty',
  'bundle-secrets',
  'catalogues',
  'exclude',
  'fail-on',
  'mirrors',
  'overrides',
  'paths',
  'pod-security',
  'policies',
  'rules',
  'scope',
]);

/** The options by which a change is judged, from its own and the base's. Severities are weighed for each finding. */
export function countingOptions(own: Options, base: Options, tree: FileTree, baseTree?: FileTree): Options {
  if (own.trust === 'head') return own;
  return own.trust === 'base' ? trustedOptions(base, own, tree) : withStandardsOf(base, own, tree, baseTree);
}

export function withDeferral(weakening: Weakening, trust: Trust): Weakening {
  const isDeferred = trust === 'base' || (trust === 'facts' && STANDARDS.has(weakening.kind));
  return isDeferred ? { ...weakening, deferred: true } : weakening;
}

function withStandardsOf(base: Options, own: Options, tree: FileTree, baseTree: FileTree | undefined): Options {
  const stricter = <K extends keyof typeof STRICTNESS>(key: K): Options[K] => {
    const values: readonly unknown[] = STRICTNESS[key];
    return values.indexOf(own[key]) < values.indexOf(base[key]) ? own[key] : base[key];
  };
  const heldToBase = (target: TargetDefinition): TargetDefinition => {
    const earlier = base.targets.find(({ name }) => name === target.name);
    if (!('paths' in target) || !earlier || !('paths' in earlier)) return target;
    // Which paths a target has is a fact about the cluster.
    return {
      ...target,
      exclude: selectedByEither({ ...earlier, paths: target.paths }, target, tree, baseTree).exclude,
    };
  };
  return {
    ...own,
    ...selectedByEither(base, own, tree, baseTree),
    targets: own.targets.map(heldToBase),
    // A mirror of the change's own could serve a harmless chart in place of the one that is deployed.
    mirrors: base.mirrors,
    allowEmpty: stricter('allowEmpty'),
    podSecurity: stricter('podSecurity'),
    catalogues: stricter('catalogues'),
    scope: stricter('scope'),
    failOn: stricter('failOn'),
    bundleSecrets: stricter('bundleSecrets'),
  };
}

interface FileChoice {
  readonly paths: readonly string[];
  readonly exclude?: readonly string[];
}

/** Selects each file that either choice selects. A file that moved keeps the base's choice for it. */
function selectedByEither(
  base: FileChoice,
  own: FileChoice,
  tree: FileTree,
  baseTree?: FileTree,
): Required<FileChoice> {
  const [before, after] = [base.exclude ?? [], own.exclude ?? []];
  if (isDeepStrictEqual([base.paths, before], [own.paths, after])) return { paths: own.paths, exclude: after };
  const [wasExcluded, isExcluded] = [pathMatcher(before), pathMatcher(after)];
  const everything = { paths: ['.', ...base.paths, ...own.paths] };
  const files = [...filesChosen(everything, tree)];
  const [byBase, byChange] = [filesChosen(base, tree), filesChosen(own, tree)];

  const earlier = baseTree ? filesChosen(everything, baseTree) : new Set(files);
  const checked = baseTree && filesChosen(base, baseTree);
  const present = new Set(files);
  const gone = groupBy(
    [...earlier].filter((file) => !present.has(file)),
    (file) => posix.basename(file),
  );
  const originsOf = (file: string): string[] => (!earlier.has(file) && gone.get(posix.basename(file))) || [];
  const wasLeftOut = (file: string): boolean =>
    originsOf(file).some((origin) => !checked?.has(origin) && baseTree?.peek(origin) === tree.peek(file));
  const wasChecked = (file: string): boolean => originsOf(file).some((origin) => checked?.has(origin));
  const selected = new Set(
    files.filter((file) => byChange.has(file) || (!wasLeftOut(file) && (byBase.has(file) || wasChecked(file)))),
  );

  const isLeftOut = (file: string): boolean =>
    !selected.has(file) && (wasExcluded(file) || isExcluded(file) || byBase.has(file));
  const inUse = new Set(['.', ...files.filter((file) => !isLeftOut(file)).flatMap(directoriesOf)]);
  const highestUnused = (file: string): string => directoriesOf(file).findLast((one) => !inUse.has(one)) ?? file;
  const escaped = [...selected].filter((file) => !byChange.has(file) && !byBase.has(file) && !wasExcluded(file));
  return {
    paths: [...new Set([...own.paths, ...base.paths.filter(existsIn(tree)), ...escaped])],
    exclude: [
      ...after.filter((pattern) => before.includes(pattern)),
      ...new Set(files.filter(isLeftOut).map((file) => literalPattern(highestUnused(file)))),
    ],
  };
}

function filesChosen({ paths, exclude = [] }: FileChoice, tree: FileTree): ReadonlySet<string> {
  return selectFiles(paths.filter(existsIn(tree)), exclude, tree).files;
}

/** The base's options for the change's tree. Where it moved what they name, or lists another target, that is checked. */
function trustedOptions(trusted: Options, own: Options, tree: FileTree): Options {
  const exists = existsIn(tree);
  const followed = (key: 'paths' | 'crds' | 'openapi' | 'policies'): readonly string[] => {
    const kept = trusted[key].filter((entry) => isUrl(entry) || exists(entry));
    return kept.length === trusted[key].length ? kept : [...new Set([...kept, ...own[key]])];
  };
  const kept = trusted.targets.filter((target) => pathsOf(target).every(exists));
  const others = own.targets.filter(({ name }) => trusted.targets.length > 0 && !kept.some((one) => one.name === name));
  return {
    ...trusted,
    base: own.base,
    paths: followed('paths'),
    crds: followed('crds'),
    policies: followed('policies'),
    openapi: followed('openapi'),
    targets: [...kept, ...others],
  };
}

function existsIn(tree: FileTree): (path: string) => boolean {
  return (path) => leadsToSomething(path, tree);
}
