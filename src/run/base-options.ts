import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { isUrl } from '../fetch/permission.ts';
import { UsageError } from '../model/usage-error.ts';
import type { TargetDefinition } from '../plan/listed-targets.ts';
import { repositoryRoot } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';
import { isInside } from '../trees/paths.ts';
import { selectFiles } from '../trees/search.ts';
import { Workspace } from '../trees/workspace.ts';
import type { Options } from './options/options.ts';

/** Where the base has what a path names in the user's tree. Undefined for a path outside the repository. */
export function pathInBase(path: string, host: Host): string | undefined {
  const cwd = realpathSync.native(host.cwd);
  const written = resolve(cwd, path);
  const root = repositoryRoot(cwd) ?? cwd;
  const absolute = isInside(written, root) || !existsSync(written) ? written : realpathSync.native(written);
  return path !== '-' && isInside(absolute, root) ? relative(cwd, absolute) || '.' : undefined;
}

/**
 * The base's options, held to what its tree has. No path to manifests may lead back to the user's tree, where every
 * finding would seem older. What the change excludes is left out too, or it would seem removed.
 */
export function optionsForBase(own: Options, counting: Options, host: Host, there: Host): Options {
  const inBase = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => pathInBase(path, host) ?? []).filter(pathExistsIn(there));
  // A source that is not committed, as when the workflow downloads it, serves both trees.
  const source = (entry: string): string => (isUrl(entry) ? entry : (inBase([entry])[0] ?? resolve(host.cwd, entry)));
  const isAtHand = (entry: string): boolean => isUrl(entry) || pathExistsIn(there)(entry);
  const targets = own.targets.flatMap((target) => heldTo(target, inBase) ?? []);
  return {
    ...own,
    base: counting.base,
    allowEmpty: true,
    paths: own.targets.length > 0 && targets.length === 0 ? [] : inBase(own.paths),
    exclude: [...own.exclude, ...counting.exclude],
    targets,
    crds: own.crds.map(source).filter(isAtHand),
    policies: own.policies.map(source).filter(isAtHand),
    openapi: own.openapi.map(source).filter(isAtHand),
    schemaLocations: own.schemaLocations.map((entry) => {
      const [directory = ''] = entry.split(/[^/]*\{\{/, 1);
      const isOnlyHere = !isUrl(entry) && existsSync(resolve(host.cwd, directory)) && inBase([directory]).length === 0;
      return isOnlyHere ? resolve(host.cwd, entry) : entry;
    }),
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

export function pathExistsIn(host: Host): (path: string) => boolean {
  return (path) => {
    if (existsSync(resolve(host.cwd, path))) return true;
    try {
      selectFiles([path], [], new Workspace(host));
      return true;
    } catch (error) {
      if (error instanceof UsageError) return false;
      throw error;
    }
  };
}
