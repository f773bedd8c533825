import { isUrl } from '../fetch/permission.ts';
import type { Trust, Weakening } from '../model/outcome.ts';
import type { TargetDefinition } from '../plan/listed-targets.ts';
import type { Host } from '../trees/host.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { pathExistsIn, pathsOf } from './base-options.ts';
import type { Options } from './options/options.ts';

/** The values of each option that sets a standard, the strictest first. */
export const STRICTNESS = {
  allowEmpty: [false, true],
  podSecurity: ['restricted', 'baseline', undefined],
  scope: ['all', 'changed'],
  failOn: ['warning', 'error', 'never'],
  bundleSecrets: ['omit', 'committed', 'include'],
} as const;

/** The weakenings that lower a standard. The others alter a fact about the cluster. */
const STANDARDS: ReadonlySet<string> = new Set([
  'allow-empty',
  'bundle-secrets',
  'exclude',
  'fail-on',
  'overrides',
  'paths',
  'pod-security',
  'policies',
  'rules',
  'scope',
]);

/** The options by which a change is judged, from its own and the base's. Severities are weighed for each finding. */
export function countingOptions(own: Options, base: Options, host: Host): Options {
  if (own.trust === 'head') return own;
  return own.trust === 'base' ? trustedOptions(base, own, host) : withStandardsOf(base, own, host);
}

export function withDeferral(weakening: Weakening, trust: Trust): Weakening {
  const isDeferred = trust === 'base' || (trust === 'facts' && STANDARDS.has(weakening.kind));
  return isDeferred ? { ...weakening, deferred: true } : weakening;
}

function withStandardsOf(base: Options, own: Options, host: Host): Options {
  const stricter = <K extends keyof typeof STRICTNESS>(key: K): Options[K] => {
    const values: readonly unknown[] = STRICTNESS[key];
    return values.indexOf(own[key]) < values.indexOf(base[key]) ? own[key] : base[key];
  };
  const heldToBase = (target: TargetDefinition): TargetDefinition => {
    const earlier = base.targets.find(({ name }) => name === target.name);
    if (!('paths' in target) || !earlier || !('paths' in earlier)) return target;
    return { ...target, exclude: excludedByBoth(earlier.exclude ?? [], target.exclude ?? []) };
  };
  return {
    ...own,
    paths: [...new Set([...own.paths, ...base.paths.filter(pathExistsIn(host))])],
    exclude: excludedByBoth(base.exclude, own.exclude),
    targets: own.targets.map(heldToBase),
    allowEmpty: stricter('allowEmpty'),
    podSecurity: stricter('podSecurity'),
    scope: stricter('scope'),
    failOn: stricter('failOn'),
    bundleSecrets: stricter('bundleSecrets'),
  };
}

/** The patterns that both lists have, and those of one that lie in a directory which the other excludes whole. */
function excludedByBoth(one: readonly string[], other: readonly string[]): string[] {
  const within = (patterns: readonly string[], wider: readonly string[]): string[] => {
    const isExcluded = pathMatcher(wider);
    return patterns.filter((pattern) => {
      const [, directory] = /^(?:\.\/)?([^*?[{(]+)\/./.exec(pattern) ?? [];
      const isInside = directory !== undefined && !pattern.includes('..') && isExcluded(`${directory}/\0/\0`);
      return isInside || wider.includes(pattern);
    });
  };
  return [...new Set([...within(one, other), ...within(other, one)])];
}

/** The base's options for the change's tree. Where it moved what they name, or lists another target, that is checked. */
function trustedOptions(trusted: Options, own: Options, host: Host): Options {
  const exists = pathExistsIn(host);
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
