import { isUrl } from '../fetch/urls.ts';
import type { TargetDefinition } from '../plan/listed-targets.ts';
import { leadsToSomething } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import type { Options } from './options/options.ts';
import { Bounds } from './options/setting.ts';

/** The base's options, held to what its tree has. What the change excludes is left out too, or it would seem removed. */
export function optionsForBase(own: Options, counting: Options, checkout: FileTree, base: FileTree): Options {
  const bounds = new Bounds(checkout);
  const inBase = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => bounds.nameWithin(path) ?? []).filter((name) => leadsToSomething(name, base));
  // A source that only the checkout has is read from there.
  const sources = (entries: readonly string[]): string[] =>
    entries.flatMap((entry) => {
      if (isUrl(entry)) return entry;
      return inBase([entry])[0] ?? (leadsToSomething(entry, checkout) ? entry : []);
    });
  const targets = own.targets.flatMap((target) => heldTo(target, inBase) ?? []);
  return {
    ...own,
    base: counting.base,
    allowEmpty: true,
    paths: own.targets.length > 0 && targets.length === 0 ? [] : inBase(own.paths),
    exclude: [...own.exclude, ...counting.exclude],
    targets,
    crds: sources(own.crds),
    policies: sources(own.policies),
    openapi: sources(own.openapi),
  };
}

export function pathsOf(target: TargetDefinition): readonly string[] {
  if ('paths' in target) return target.paths;
  return 'chart' in target ? [target.chart, ...target.values] : [target.kustomization];
}

function heldTo(
  target: TargetDefinition,
  inBase: (paths: readonly string[]) => string[],
): TargetDefinition | undefined {
  const paths = inBase(pathsOf(target));
  const [first = '', ...values] = paths;
  if ('paths' in target) return paths.length > 0 ? { ...target, paths } : undefined;
  if (paths.length < pathsOf(target).length) return undefined;
  return 'chart' in target ? { ...target, chart: first, values } : { ...target, kustomization: first };
}
