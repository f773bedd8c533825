import { shownSource } from '../../fetch/urls.ts';
import { isSameJson, type Json } from '../../model/json.ts';
import type { Location, Weakening } from '../../model/outcome.ts';
import { listOf, quote } from '../../model/wording.ts';
import type { Configured, Options } from '../options/options.ts';
import { OPTIONS } from '../options/table.ts';
import { STRICTNESS } from '../trust.ts';
import { type Loosening, loweredOverrides, loweredRules } from './levels.ts';
import { alteredGates, alteredServers, loweredRelease } from './server.ts';

type OptionKey = keyof typeof OPTIONS;
/** Compares an option's value at the base with its value in the change. `name` is the option's config key. */
type Comparer<T> = (was: T, is: T, name: string, before: Options, after: Options) => Loosening[];

/** How a change to each option may let more through. */
const LOOSENINGS: { readonly [K in OptionKey]?: Comparer<Options[K]> } = {
  paths: (was, is, name) => (is.includes('.') && !was.some((path) => path.startsWith('..')) ? [] : lost(was, is, name)),
  exclude: gained,
  allowEmpty: laxer(STRICTNESS.allowEmpty),
  minor: (_was, _is, name, before, after) => loweredRelease(before, after, name),
  featureGates: alteredGates,
  deployer: altered,
  crds: gainedOrLost,
  policies: lost,
  openapi: gainedOrLost,
  schemaLocations: gainedOrLost,
  catalogues: laxer(STRICTNESS.catalogues),
  mirrors: alteredByAddress,
  podSecurity: laxer(STRICTNESS.podSecurity),
  base: altered,
  scope: laxer(STRICTNESS.scope),
  failOn: laxer(STRICTNESS.failOn),
  bundleSecrets: laxer(STRICTNESS.bundleSecrets),
  targets: alteredTargets,
  rules: loweredRules,
  overrides: (_was, _is, _name, before, after) => loweredOverrides(before, after),
  variables: alteredVariables,
  clusterServers: (_was, _is, _name, before, after) => alteredServers(before, after),
  argoClusters: alteredClusters,
  ownArtifacts: alteredByAddress,
};

/** What the change's config lets through that the base's does not. A flag or an input holds for both. */
export function configWeakenings(before: Configured, after: Configured): Weakening[] {
  const file = after.file ?? before.file;
  if (file === undefined) return [];
  const whole: Location = { file, line: 1, column: 1, endColumn: 1, precision: 'file' };
  const ofOptions = (Object.keys(LOOSENINGS) as OptionKey[]).flatMap((key) => {
    const { name } = OPTIONS[key];
    return looseningsOf(key, before.options, after.options).map(({ message, within = [] }) => {
      const location = after.config?.at(name).isSet ? after.config.source.locate?.([name, ...within]) : undefined;
      return { kind: name, message, location: location ?? whole };
    });
  });
  if (before.file !== undefined && after.file !== undefined) return ofOptions;
  const message = `the config file is ${after.file === undefined ? 'deleted' : 'new'}`;
  return [{ kind: 'config', message, location: whole }, ...ofOptions];
}

function looseningsOf<K extends OptionKey>(key: K, before: Options, after: Options): Loosening[] {
  return LOOSENINGS[key]?.(before[key], after[key], OPTIONS[key].name, before, after) ?? [];
}

function gained(was: readonly string[], is: readonly string[], name: string): Loosening[] {
  return is.flatMap((entry, index) =>
    was.includes(entry) ? [] : { message: `${name} now has ${quote(shownSource(entry))}`, within: [index] },
  );
}

function lost(was: readonly string[], is: readonly string[], name: string): Loosening[] {
  const gone = was.filter((entry) => !is.includes(entry));
  return gone.map((entry) => ({ message: `${name} no longer has ${quote(shownSource(entry))}` }));
}

/** A new source may hold a laxer schema, and the first that has a kind counts. */
function gainedOrLost(was: readonly string[], is: readonly string[], name: string): Loosening[] {
  const found = [...gained(was, is, name), ...lost(was, is, name)];
  return found.length > 0 || isSameJson(was, is) ? found : [{ message: `${name} is in another order` }];
}

function altered(was: unknown, is: unknown, name: string): Loosening[] {
  const shown = (value: unknown): string => (value === undefined ? 'not set' : quote(String(value)));
  return was === is ? [] : [{ message: `${name} is now ${shown(is)}, and was ${shown(was)}` }];
}

function laxer<T>(strictestFirst: readonly T[]): Comparer<T> {
  return (was, is, name) => (strictestFirst.indexOf(is) > strictestFirst.indexOf(was) ? altered(was, is, name) : []);
}

function alteredTargets(was: Options['targets'], is: Options['targets']): Loosening[] {
  if (was.length === 0) return is.length > 0 ? [{ message: 'only the listed targets are checked now' }] : [];
  const indexes = new Map(is.map(({ name }, index) => [name, index]));
  return was.flatMap((target): Loosening[] => {
    const index = indexes.get(target.name);
    if (index === undefined) return [{ message: `the target ${quote(target.name)} is no longer listed` }];
    const keys = differingKeys(target, is[index] ?? {})
      .filter((key) => key !== 'clusters')
      .map((key) => (key === 'apiVersions' ? 'api-versions' : key));
    const message = `the target ${quote(target.name)} differs in ${listOf(keys, 'and')}`;
    const left = (target.clusters ?? []).filter((cluster) => !is[index]?.clusters?.includes(cluster));
    return [
      ...(keys.length > 0 ? [{ message, within: [index, ...keys.slice(0, 1)] }] : []),
      ...left.map((cluster) => ({
        message: `the target ${quote(target.name)} is no longer in the cluster ${quote(cluster)}`,
        within: [index],
      })),
    ];
  });
}

/** Any edit may take an Application from a set, since a selector can also ask for a label to be absent. */
function alteredClusters(was: Options['argoClusters'], is: Options['argoClusters'], name: string): Loosening[] {
  if (was.length === 0) return is.length > 0 ? [{ message: `${name} now takes the place of the cluster Secrets` }] : [];
  return was
    .filter((cluster) => !is.some((other) => differingKeys(cluster, other).length === 0))
    .map((cluster) => ({ message: `the cluster ${quote(cluster.name)} is altered or no longer listed` }));
}

/** The messages name no value, since it may be secret. */
function alteredVariables(was: Options['variables'], is: Options['variables']): Loosening[] {
  return differingKeys(was, is).map((name) => {
    const change = Object.hasOwn(was, name) ? 'has another value' : 'is new';
    return { message: `the variable ${name} ${Object.hasOwn(is, name) ? change : 'is gone'}`, within: [name] };
  });
}

function alteredByAddress(was: object, is: object, name: string): Loosening[] {
  return differingKeys(was, is).map((url) => ({
    message: `${name} differs for ${quote(shownSource(url))}`,
    within: [url],
  }));
}

function differingKeys(one: object, other: object): string[] {
  const [left, right] = [new Map<string, Json>(Object.entries(one)), new Map<string, Json>(Object.entries(other))];
  return [...new Set([...left.keys(), ...right.keys()])].filter((key) => !isSameJson(left.get(key), right.get(key)));
}
