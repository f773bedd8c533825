import { shownSource } from '../../fetch/urls.ts';
import { isSameJson, type Json } from '../../model/json.ts';
import type { Location, Weakening } from '../../model/outcome.ts';
import { listOf, quote } from '../../model/wording.ts';
import type { Configured, Options } from '../options/options.ts';
import { OPTIONS } from '../options/table.ts';
import { STRICTNESS } from '../trust.ts';
import type { Loosening } from './levels.ts';
import { loweredOverrides, loweredRules } from './levels.ts';

type OptionKey = keyof typeof OPTIONS;
type Comparer<K extends OptionKey> = (was: Options[K], is: Options[K], before: Options, after: Options) => Loosening[];

/** How a change to each option may let more through. */
const LOOSENINGS: { readonly [K in OptionKey]?: Comparer<K> } = {
  paths: (was, is) => (is.includes('.') && !was.some((path) => path.startsWith('..')) ? [] : lost('paths')(was, is)),
  exclude: gained('exclude'),
  allowEmpty: laxer('allow-empty', STRICTNESS.allowEmpty),
  minor: (was, is) => altered('kubernetes-version')(`1.${was}`, `1.${is}`),
  crds: gainedOrLost('crds'),
  policies: lost('policies'),
  openapi: gainedOrLost('openapi'),
  schemaLocations: gainedOrLost('schema-location'),
  podSecurity: laxer('pod-security', STRICTNESS.podSecurity),
  base: altered('base'),
  scope: laxer('scope', STRICTNESS.scope),
  failOn: laxer('fail-on', STRICTNESS.failOn),
  bundleSecrets: laxer('bundle-secrets', STRICTNESS.bundleSecrets),
  targets: alteredTargets,
  rules: (_was, _is, before, after) => loweredRules(before, after),
  overrides: (_was, _is, before, after) => loweredOverrides(before, after),
  variables: alteredVariables,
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
  return LOOSENINGS[key]?.(before[key], after[key], before, after) ?? [];
}

type ListComparer = (was: readonly string[], is: readonly string[]) => Loosening[];

function gained(name: string): ListComparer {
  return (was, is) =>
    is.flatMap((entry, index) =>
      was.includes(entry) ? [] : [{ message: `${name} now has ${quote(shownSource(entry))}`, within: [index] }],
    );
}

function lost(name: string): ListComparer {
  return (was, is) =>
    was.flatMap((entry) =>
      is.includes(entry) ? [] : [{ message: `${name} no longer has ${quote(shownSource(entry))}` }],
    );
}

/** A new source may hold a laxer schema, and the first that has a kind counts. */
function gainedOrLost(name: string): ListComparer {
  return (was, is) => {
    const found = [...gained(name)(was, is), ...lost(name)(was, is)];
    return found.length > 0 || isSameJson(was, is) ? found : [{ message: `${name} is in another order` }];
  };
}

function altered(name: string): (was: unknown, is: unknown) => Loosening[] {
  const shown = (value: unknown): string => (value === undefined ? 'not set' : quote(String(value)));
  return (was, is) => (was === is ? [] : [{ message: `${name} is now ${shown(is)}, and was ${shown(was)}` }]);
}

function laxer<T>(name: string, strictestFirst: readonly T[]): (was: T, is: T) => Loosening[] {
  return (was, is) => (strictestFirst.indexOf(is) > strictestFirst.indexOf(was) ? altered(name)(was, is) : []);
}

function alteredTargets(was: Options['targets'], is: Options['targets']): Loosening[] {
  if (was.length === 0) return is.length > 0 ? [{ message: 'only the listed targets are checked now' }] : [];
  const indexes = new Map(is.map(({ name }, index) => [name, index]));
  return was.flatMap((target): Loosening[] => {
    const index = indexes.get(target.name);
    if (index === undefined) return [{ message: `the target ${quote(target.name)} is no longer listed` }];
    const keys = differingKeys(target, is[index] ?? {}).map((key) => (key === 'apiVersions' ? 'api-versions' : key));
    const message = `the target ${quote(target.name)} differs in ${listOf(keys, 'and')}`;
    return keys.length > 0 ? [{ message, within: [index, ...keys.slice(0, 1)] }] : [];
  });
}

/** The values may be secret. */
function alteredVariables(was: Options['variables'], is: Options['variables']): Loosening[] {
  return differingKeys(was, is).map((name) => {
    const fate = Object.hasOwn(was, name) ? 'has another value' : 'is new';
    return { message: `the variable ${name} ${Object.hasOwn(is, name) ? fate : 'is gone'}`, within: [name] };
  });
}

function differingKeys(one: object, other: object): string[] {
  const [left, right] = [new Map<string, Json>(Object.entries(one)), new Map<string, Json>(Object.entries(other))];
  return [...new Set([...left.keys(), ...right.keys()])].filter((key) => !isSameJson(left.get(key), right.get(key)));
}
